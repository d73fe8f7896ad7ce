import { makeModel, makeModelData, makeModelDataFromONNX, makeVariableProfileTable } from "@sardonyx/core";
import { node } from "./latency/index.ts";
import { CHAIN_WIDTH, chain } from "./made-models.ts";
import { formatNumber, type Report, table } from "./report.ts";

/** The microseconds that each stage takes for one node. */
async function measureStages(nodes: number, backends: readonly string[]): Promise<Record<string, number>> {
  const stages: Record<string, number> = {};
  async function stage<Result>(name: string, work: () => Result): Promise<Awaited<Result>> {
    const start = performance.now();
    const result = await work();
    stages[name] = (1000 * (performance.now() - start)) / nodes;
    return result;
  }
  const graph = await stage("make", () => chain(nodes));
  const bytes = await stage("write", () => makeModelData(graph).toONNX());
  const data = await stage("read", () => makeModelDataFromONNX(bytes));
  const vpt = await stage("profile table", () => makeVariableProfileTable([], [data.outputs[0].name], data));
  for (const backend of backends) {
    const model = await stage(`build on ${backend}`, () => makeModel(vpt, data, backend));
    await stage(`run on ${backend}`, () => model.infer({ x: new Float32Array(CHAIN_WIDTH) }));
    await model.dispose();
  }
  return stages;
}

/** The cost of each stage for a node, as graphs grow. It stays level where a stage takes linear time. */
export async function scaling(sizes: readonly number[], backends: readonly string[]): Promise<Report> {
  for (const backend of backends) await node.backends[backend]?.();
  // Thrown away: it pays for compiling our own code.
  await measureStages(Math.min(...sizes), backends);
  const results = [];
  for (const nodes of sizes) results.push({ nodes, microsecondsPerNode: await measureStages(nodes, backends) });
  const columns = results.map(({ microsecondsPerNode }) => microsecondsPerNode);
  const rows = Object.keys(columns[0]).map((stage) => [stage, ...columns.map((column) => formatNumber(column[stage]))]);
  return { text: table(["µs for a node", ...sizes.map((nodes) => `${nodes} nodes`)], rows), results };
}
