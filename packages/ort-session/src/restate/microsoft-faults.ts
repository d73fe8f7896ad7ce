import { type GraphValue, isFixed, type Node } from "@sardonyx/core/kit";

type Fault = readonly [ops: RegExp, description: string, applies: (node: Node) => boolean];

const isVector = (value: GraphValue | undefined): boolean => value?.dims?.length === 1;
const isSingle = (value: GraphValue | undefined): boolean => value?.dims?.every((dim) => dim === 1) ?? false;
const isOpen = (value: GraphValue | undefined): boolean => value !== undefined && !isFixed(value.dims);
const isFed = (value: GraphValue | undefined): boolean => value !== undefined && value.constant === undefined;

/** Of a Softmax or a QLinearSoftmax. The engine's integer kernel overflows on a lone class. */
export function mayHaveOneClass({ inputs: [x], attributes, opset }: Node): boolean {
  const axis = attributes.int("axis");
  const dims = attributes.int("opset", opset) < 13 ? x?.dims?.slice(axis) : [x?.dims?.at(axis)];
  return dims?.every((dim) => typeof dim !== "number" || dim === 1) ?? true;
}

function forgetsPast({ op, inputs, outputNames }: Node): boolean {
  return inputs[op === "MultiHeadAttention" ? 6 : 3] !== undefined && !(outputNames[1] && outputNames[2]);
}

function hasNewerOperands({ inputs, attributes }: Node): boolean {
  return inputs.slice(14).some(Boolean) || attributes.has("q_norm_epsilon") || attributes.has("k_norm_epsilon");
}

function isOddlyPacked({ inputs: [, , , zeros, groups], attributes }: Node): boolean {
  const hasRealZeros = zeros !== undefined && zeros.dtype !== "uint8";
  return attributes.int("bits") !== 4 && (hasRealZeros || groups !== undefined);
}

/** The engine answers some of these wrongly, fails on some, and dies of the rest. */
// biome-ignore format: a table
const FAULTS: readonly Fault[] = [
  [/^Attention$/, "a missing bias", ({ inputs }) => inputs[2] === undefined],
  [/^Q?Attention$/, "a past without the present", ({ op, inputs, outputNames }) => Boolean(inputs[op === "Attention" ? 4 : 8]) && !outputNames[1]],
  [/^MultiHeadAttention$/, "packed operands", ({ inputs }) => inputs[2] === undefined],
  [/^(MultiHead|GroupQuery)Attention$/, "a past without the present", forgetsPast],
  [/^GroupQueryAttention$/, "the scores of a batch of sequences", ({ inputs, attributes }) => attributes.flag("qk_output") && inputs[0]?.dims?.[0] !== 1],
  [/^GroupQueryAttention$/, "the norms of heads and query_seqlens", hasNewerOperands],
  [/^EmbedLayerNormalization$/, "a lone output", ({ outputNames }) => outputNames.length < 2],
  [/EmbedLayerNormalization$/, "tables with open dims", ({ inputs }) => inputs.slice(2, 7).some(isOpen)],
  [/^FusedMatMul$/, "a transposed matrix times a vector", ({ inputs, attributes }) => isVector(inputs[1]) && attributes.flag("transA")],
  [/^QLinear/, "a missing zero point", ({ inputs }) => inputs.includes(undefined) || [4, 7].includes(inputs.length)],
  [/^QLinearWhere$/, "a parameter that is not constant", ({ inputs }) => [2, 3, 5, 6, 7, 8].some((i) => isFed(inputs[i]))],
  [/^QLinearSoftmax$/, "a lone class", mayHaveOneClass],
  [/^MatMulIntegerToFloat$/, "a bias beside scales for rows", ({ inputs }) => Boolean(inputs[6]) && !isSingle(inputs[2])],
  [/^GatherBlockQuantized$/, "scales with open dims", ({ inputs }) => isOpen(inputs[2])],
  [/^MatMulNBits$/, "groups or real zero points, but for four bits", isOddlyPacked],
  [/^MatMulNBits$/, "fed parameters in integer arithmetic", ({ inputs, attributes }) => attributes.int("accuracy_level") === 4 && inputs.slice(2, 4).some(isFed)],
];

/** What in a valid node of com.microsoft onnxruntime cannot be trusted with, if anything. Lowering avoids each. */
export function microsoftFaultOf(node: Node): string | undefined {
  if (node.domain !== "com.microsoft" || node.definition !== undefined) return undefined;
  return FAULTS.find(([ops, , applies]) => ops.test(node.op) && applies(node))?.[1];
}
