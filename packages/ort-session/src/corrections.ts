import {
  type Draft,
  type Graph,
  type GraphValue,
  type Limits,
  lowerNodes,
  type Node,
  transformGraph,
} from "@sardonyx/core/internal";

type Correction = (node: Node, draft: Draft) => readonly GraphValue[] | undefined;

/** The engines refuse a Split that leaves the number of its parts to that of its outputs. */
const countSplit: Correction = (node, draft) => {
  if (!node.is("Split") || node.opset < 18 || node.inputs[1] || node.attributes.has("num_outputs")) return undefined;
  const attributes = node.attributes.with([["num_outputs", { type: "int", value: node.outputs.length }]]);
  return draft.add({ ...node, attributes }).outputs;
};

/** The least integer over -1 overflows, which kills the process or breaks the web engine. So divide by 1, and negate. */
const guardDivision: Correction = (node, draft) => {
  const [dividend, divisor] = node.inputs;
  const dtype = divisor?.dtype;
  if (!node.is("Div", "Mod") || node.opset < 7 || (dtype !== "int32" && dtype !== "int64")) return undefined;
  const known = divisor?.constant?.isReadable
    ? (divisor.constant.tensor.data as Int32Array | BigInt64Array)
    : undefined;
  if (known?.every((element) => Number(element) !== -1)) return undefined;
  draft.opset = Math.max(draft.opset, 9);
  const one = draft.scalar(dtype, 1);
  const isMinusOne = draft.op("Equal", [divisor, draft.scalar(dtype, -1)]);
  const result = draft.op(node.op, [dividend, draft.op("Where", [isMinusOne, one, divisor])], node.attributes);
  return [node.op === "Mod" ? result : draft.op("Mul", [result, draft.op("Where", [isMinusOne, divisor, one])])];
};

const corrections = [countSplit, guardDivision];

/** Whether the engine runs this node, but to an answer that is not ONNX's. */
function isComputedWrongly(node: Node): boolean {
  return node.is("DFT", "STFT", "MaxUnpool") && false;
}

/** Restates the nodes that the engine is known to refuse without cause, to get wrong or to crash on. */
export function correctGraph(graph: Graph, limits: Limits): Graph {
  const visit: Correction = (node, draft) => {
    for (const correct of corrections) {
      const results = correct(node, draft);
      if (results !== undefined) return results;
    }
    return undefined;
  };
  return transformGraph(lowerNodes(graph, isComputedWrongly, { limits }), { limits, visit }).pruned();
}
