import type { Graph, Node } from "../graph/index.ts";
import { multiplyAdds, traitsOf } from "../ops/index.ts";
import { loadLowerings, lowerNode } from "../passes/index.ts";
import { isFixed } from "../tensor/index.ts";
import type { RunCost } from "./index.ts";

const hidesProducts = (node: Node): boolean => traitsOf(node).hidesProducts === true;

/** The cost of one run of an inferred graph. */
export async function costOf(graph: Graph): Promise<Omit<RunCost, "assumesBatchOfOne">> {
  await loadLowerings(graph.nodes.filter(hidesProducts));
  const nodes = graph.nodes.flatMap((node) => (hidesProducts(node) ? lowerNode(node) : [node]));
  const isSized = (node: Node): boolean =>
    [...node.inputs, node.outputs[0]].every((value) => !value?.name || isFixed(value.dims));
  const products = nodes.filter((node) => multiplyAdds(node) !== undefined);
  const plan = graph.applyPasses(["InferShape", "InferType", "PlanMemory"]).attributes.get("memory_plan");
  const { peakBytes, unplanned } = plan as { peakBytes: number; unplanned: readonly string[] };
  const isOpaque = (node: Node): boolean => hidesProducts(node) || node.attributes.subgraphs().length > 0;
  return {
    flops: 2 * products.filter(isSized).reduce((sum, node) => sum + (multiplyAdds(node) ?? 0), 0),
    peakBytes,
    isComplete: unplanned.length === 0 && products.every(isSized) && !nodes.some(isOpaque),
  };
}
