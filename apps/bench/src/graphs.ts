import { buildGraph, type Graph, rewrite, walk } from "@sardonyx/core";
import type { Report } from "./report.ts";
import { costPerNode } from "./stages.ts";

/** Every value is read twice, so a traversal that forgot where it has been would never end. */
function ladder(nodes: number): Graph {
  return buildGraph((g) => {
    let y = g.input("x", "float32", ["batch", 8]);
    for (let i = 0; i < nodes / 2; i++) y = g.add(g.relu(y), y);
    return { y };
  });
}

export function graphs(sizes: readonly number[]): Promise<Report> {
  return costPerNode(sizes, async (nodes, stage) => {
    const graph = await stage("build", () => ladder(nodes));
    await stage("compose", () => buildGraph((g) => g.compose(graph)));
    await stage("rewrite", () =>
      rewrite(graph, (node, g) => (node.is("Relu") ? g.leakyRelu(node.inputs[0]) : undefined)),
    );
    await stage("walk", () => walk(graph.outputs[0]));
  });
}
