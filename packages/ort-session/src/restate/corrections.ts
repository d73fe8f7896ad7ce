import {
  type Draft,
  type Graph,
  type GraphValue,
  type Limits,
  lowerNodes,
  type Node,
  tensorOf,
  transformGraph,
} from "@sardonyx/core/internal";
import { cast } from "../boundary/glue.ts";
import { normalizeInBlocks } from "./instance-norm.ts";
import { widenNode } from "./widen.ts";

type Correction = (node: Node, draft: Draft) => readonly (GraphValue | undefined)[] | undefined;

/** The sequence, and the two initial states. */
const BATCHED_RECURRENT_INPUTS = [0, 5, 6];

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

/** The engines' recurrent operators take only the layout that has time first. */
const putTimeFirst: Correction = (node, draft) => {
  if (!node.is("RNN", "GRU", "LSTM") || !node.attributes.flag("layout")) return undefined;
  const swap = (value: GraphValue): GraphValue => draft.op("Transpose", [value], { perm: [1, 0, 2] });
  const inputs = node.inputs.map((input, i) => (input && BATCHED_RECURRENT_INPUTS.includes(i) ? swap(input) : input));
  const [y, ...states] = draft.node(
    node.op,
    inputs,
    node.attributes.with([["layout", undefined]]),
    node.outputs.length,
  ).outputs;
  return [draft.op("Transpose", [y], { perm: [2, 0, 1, 3] }), ...states.map(swap)];
};

/** In float32, the engines' Fourier transforms are off by more than ONNX's tolerance where terms cancel. */
const widenFourier: Correction = (node, draft) =>
  node.is("DFT", "STFT") && node.inputs[0]?.dtype === "float32" ? widenNode(node, draft) : undefined;

/** The engines take one zero point for all of ConvInteger's filters. Each filter's own takes a multiple of its window's sum. */
const splitZeroPoints: Correction = (node, draft) => {
  const [x, w, xZero, wZero] = node.inputs;
  if (!node.is("ConvInteger") || !w?.dtype || !w.dims || wZero?.dims?.length !== 1 || wZero.dims[0] === 1)
    return undefined;
  const convolve = (filters: GraphValue): GraphValue => draft.op("ConvInteger", [x, filters, xZero], node.attributes);
  const ones = draft.op("ConstantOfShape", [draft.op("Shape", [w])], { value: tensorOf(w.dtype, [1], [1]) });
  const zeros = draft.op("Reshape", [cast(draft, wZero, "int32"), draft.ints([-1, ...w.dims.slice(2).map(() => 1)])]);
  return [draft.op("Sub", [convolve(w), draft.op("Mul", [convolve(ones), zeros])])];
};

const corrections = [splitZeroPoints, countSplit, guardDivision, putTimeFirst, widenFourier, normalizeInBlocks];

/** The engines refuse a mask that is shorter than the keys, and show a masked score as finite. */
function isOddAttention({ inputs: [, , , mask, , , validLengths], outputNames, attributes }: Node): boolean {
  return Boolean(mask && validLengths) || Boolean(outputNames[3] && attributes.flag("is_causal"));
}

/** Whether the engine lacks this node's domain, or builds it only to fail in the run or to give an answer that is not ONNX's. */
function needsLowering(node: Node): boolean {
  if (node.domain === "ai.onnx.preview.training") return true;
  if (node.is("Attention")) return isOddAttention(node);
  return node.is("MaxUnpool") && node.inputs[2] !== undefined;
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
  return transformGraph(lowerNodes(graph, needsLowering, { limits }), { limits, visit }).pruned();
}
