import type { Node, NodeSpec } from "../graph/index.ts";
import { dtypeInfo, isFloat, isInteger } from "../tensor/index.ts";

/** The opset that revised an operator, and whether a node of that opset or a later one relies on the revision. */
type Revision = readonly [opset: number, isUsedBy: (node: Node) => boolean];

export function mayCountOverhang({ attributes }: Node): boolean {
  const isSame = attributes.string("auto_pad", "").startsWith("SAME");
  return attributes.flag("ceil_mode") && attributes.flag("count_include_pad") && !isSame;
}

const takesMean = ({ attributes }: Node): boolean => attributes.string("reduction", "") === "mean";
const hasNarrowIndices = ({ inputs }: Node): boolean => inputs[1]?.dtype === "int32";

function truncatesToSubByte({ inputs: [x], outputs: [{ dtype }] }: Node): boolean {
  return isFloat(x?.dtype ?? null) && dtype !== null && isInteger(dtype) && dtypeInfo[dtype].bits < 8;
}

/** Every change since opset 21 that code written for the older operator would misread. */
const revisions: ReadonlyMap<string, Revision> = new Map<string, Revision>([
  ["Cast", [21, truncatesToSubByte]],
  ["CastLike", [21, truncatesToSubByte]],
  ["AveragePool", [22, mayCountOverhang]],
  ["Attention", [25, ({ attributes }) => attributes.has("left_window_size") || attributes.has("right_window_size")]],
  ["BitShift", [28, ({ outputs }) => outputs[0].dtype?.startsWith("int") === true]],
  ["Mod", [28, ({ outputs, attributes }) => isFloat(outputs[0].dtype) && !attributes.flag("fmod")]],
  ["SpaceToDepth", [28, ({ attributes }) => attributes.has("mode")]],
  ["CausalConvWithState", [29, ({ attributes }) => attributes.has("dilation")]],
  ["GatherND", [29, hasNarrowIndices]],
  ["Gemm", [29, ({ inputs }) => inputs[0]?.dims?.length !== 2]],
  ["HammingWindow", [29, () => true]],
  ["LinearAttention", [29, ({ attributes, outputs }) => attributes.has("v_num_heads") || outputs.length > 2]],
  ["MeanVarianceNormalization", [29, () => true]],
  ["ScatterElements", [29, takesMean]],
  ["ScatterND", [29, (node) => takesMean(node) || hasNarrowIndices(node)]],
]);

/** What can be told before a node's inputs have types, as in the body of a function. */
export function mayBeRevised({ op, domain, opset, definition }: NodeSpec): boolean {
  return !domain && definition === undefined && opset >= (revisions.get(op)?.[0] ?? Infinity);
}

/** Whether a node relies on a revision to its operator since opset 21. Lowering restates such a node without it. */
export function isRevised(node: Node): boolean {
  return mayBeRevised(node) && node.fault === undefined && revisions.get(node.op)?.[1](node) === true;
}
