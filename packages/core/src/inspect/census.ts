import { constantsOf } from "../files/weights.ts";
import { type Graph, qualifiedOp } from "../graph/index.ts";

export interface Census {
  /** Those of subgraphs too. */
  readonly nodes: number;
  /** How many nodes each operator has, the commonest first. */
  readonly operators: ReadonlyMap<string, number>;
  /** The elements of all weights, and of the tensors in attributes, such as a Constant's. */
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
