import { microsoftFaultOf } from "../../../ort-session/src/restate/microsoft-faults.ts";

/**
 * What plain onnxruntime gets wrong or fails on in a valid file, so that it cannot judge a graph that has it. Each is
 * asked of every node, with the generated case that the graph came from.
 */
const faults = {
  "a form of a com.microsoft operator that the backends lower": microsoftFaultOf,
  "MatMulNBits with groups misreads packed zero points": ({ op, inputs }) =>
    op === "MatMulNBits" && inputs[4] !== undefined && inputs[3]?.dtype === "uint8",
  "ConvInteger takes one zero point for all filters": (node) =>
    node.is("ConvInteger") && node.inputs[3]?.dims.some((dim) => dim !== 1),
};

/** The first known fault that the graph would meet. */
export function engineFaultIn(graph, testCase) {
  const nodes = graph.allNodes();
  return Object.keys(faults).find((fault) => nodes.some((node) => faults[fault](node, testCase)));
}
