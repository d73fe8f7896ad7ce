import type { Graph, Node } from "@sardonyx/core";
import { constantsOf, isFixed, loadLowerings, lowerNode, qualifiedOp } from "@sardonyx/core/kit";
import { multiplyAdds, traitsOf } from "@sardonyx/core/tooling";

export interface Census {
  readonly nodes: number;
  /** The commonest first. */
  readonly operators: ReadonlyMap<string, number>;
  readonly parameters: number;
  readonly weightBytes: number;
}

/** Counts what a graph holds, its subgraphs included. */
export function censusOf(graph: Graph): Census {
  const nodes = graph.allNodes();
  const counts = new Map<string, number>();
  for (const op of nodes.map(qualifiedOp)) counts.set(op, (counts.get(op) ?? 0) + 1);
  const constants = [...constantsOf(graph)];
  return {
    nodes: nodes.length,
    operators: new Map([...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1))),
    parameters: constants.reduce((sum, { elementCount }) => sum + elementCount, 0),
    weightBytes: constants.reduce((sum, { byteLength }) => sum + byteLength, 0),
  };
}

export interface Cost {
  /** Two for each multiply-add of the convolutions, matrix products and recurrent layers. */
  readonly flops: number;
  /** The most bytes of nodes' outputs that are alive at one moment. */
  readonly peakBytes: number;
  /** False when a branch, a loop or a size that only a run can tell is left out. */
  readonly isComplete: boolean;
}

const hidesProducts = (node: Node): boolean => traitsOf(node).hidesProducts === true;

/** The cost of one run of an inferred graph. */
export async function costOf(graph: Graph): Promise<Cost> {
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
