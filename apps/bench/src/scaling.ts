import { makeModel, makeModelData, makeModelDataFromONNX, makeVariableProfileTable } from "@sardonyx/core";
import { CHAIN_WIDTH, chain } from "./made-models.ts";
import { node } from "./node-platform.ts";
import type { Report } from "./report.ts";
import { costPerNode } from "./stages.ts";

export async function scaling(sizes: readonly number[], backends: readonly string[]): Promise<Report> {
  for (const backend of backends) await node.backends[backend]?.();
  return costPerNode(sizes, async (nodes, stage) => {
    const graph = await stage("make", () => chain(nodes));
    const bytes = await stage("write", () => makeModelData(graph).toONNX());
    const data = await stage("read", () => makeModelDataFromONNX(bytes));
    const vpt = await stage("profile table", () => makeVariableProfileTable([], [data.outputs[0].name], data));
    for (const backend of backends) {
      const model = await stage(`build on ${backend}`, () => makeModel(vpt, data, backend));
      await stage(`run on ${backend}`, () => model.infer({ x: new Float32Array(CHAIN_WIDTH) }));
      await model.dispose();
    }
  });
}
