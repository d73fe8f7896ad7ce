import {
  type Graph,
  isRevised,
  type Limits,
  lowerNodes,
  type Node,
  operatorOf,
  signatureAt,
  transformGraph,
} from "@sardonyx/core/kit";

/** From this opset on, a node that `isRevised` does not single out means the same in every version. */
const FIRST_STABLE_OPSET = 21;

function fitsOpset(node: Node, opset: number): boolean {
  if (node.domain !== "" || node.opset <= opset) return true;
  if (isRevised(node)) return false;
  const operator = operatorOf(node);
  const signature = operator && signatureAt(operator, opset);
  if (signature === undefined || !Array.from(node.attributes).every(([name]) => signature.attributes.has(name)))
    return false;
  return node.inputs.length <= signature.inputs.length || signature.inputs.some(({ variadic }) => variadic);
}

/** The graph in an older opset, with the operators that came later lowered. The very same graph when that cannot be. */
export function capOpset(graph: Graph, opset: number, limits: Limits): Graph {
  if (opset < FIRST_STABLE_OPSET) return graph;
  const lowered = lowerNodes(graph, (node) => !fitsOpset(node, opset), { limits });
  if (!lowered.allNodes().every((node) => fitsOpset(node, opset))) return graph;
  return transformGraph(lowered, {
    limits,
    respecify: (spec) => (spec.domain || spec.opset <= opset ? spec : { ...spec, opset }),
  });
}
