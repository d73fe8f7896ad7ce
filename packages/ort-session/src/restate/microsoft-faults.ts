import { type GraphValue, isFixed, type Node } from "@sardonyx/core/internal";

type Fault = readonly [ops: RegExp, description: string, applies: (node: Node) => boolean];

const isVector = (value: GraphValue | undefined): boolean => value?.dims?.length === 1;
const isSingle = (value: GraphValue | undefined): boolean => value?.dims?.every((dim) => dim === 1) ?? false;
const isFed = (value: GraphValue | undefined): boolean => value !== undefined && value.constant === undefined;

function mayHaveOneClass({ inputs: [x], attributes }: Node): boolean {
  const axis = attributes.int("axis");
  const dims = attributes.int("opset") < 13 ? x?.dims?.slice(axis) : [x?.dims?.at(axis)];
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

// biome-ignore format: a table
const FAULTS: readonly Fault[] = [
  [/^Attention$/, "without a bias it kills the process", ({ inputs }) => inputs[2] === undefined],
  [/^Q?Attention$/, "a past needs the present", ({ op, inputs, outputNames }) => Boolean(inputs[op === "Attention" ? 4 : 8]) && !outputNames[1]],
  [/^MultiHeadAttention$/, "packed operands fail in the run", ({ inputs }) => inputs[2] === undefined],
  [/^(MultiHead|GroupQuery)Attention$/, "without the present it forgets the past", forgetsPast],
  [/^GroupQueryAttention$/, "the scores of a shorter sequence are not cleared", ({ inputs, attributes }) => attributes.flag("qk_output") && inputs[0]?.dims?.[0] !== 1],
  [/^GroupQueryAttention$/, "it lacks the norms of heads and query_seqlens", hasNewerOperands],
  [/^EmbedLayerNormalization$/, "one output alone fails to load", ({ outputNames }) => outputNames.length < 2],
  [/^FusedMatMul$/, "a transposed matrix times a vector is misread", ({ inputs, attributes }) => isVector(inputs[1]) && attributes.flag("transA")],
  [/^QLinear/, "a missing zero point fails to load, or kills the process", ({ inputs }) => inputs.includes(undefined) || [4, 7].includes(inputs.length)],
  [/^QLinearWhere$/, "a parameter that is not constant kills the process", ({ inputs }) => [2, 3, 5, 6, 7, 8].some((i) => isFed(inputs[i]))],
  [/^QLinearSoftmax$/, "a lone class overflows", mayHaveOneClass],
  [/^MatMulIntegerToFloat$/, "a scale for each row also scales the bias", ({ inputs }) => Boolean(inputs[6]) && !isSingle(inputs[2])],
  [/^GatherBlockQuantized$/, "scales with open dims fail to load", ({ inputs }) => !isFixed(inputs[2]?.dims ?? null)],
  [/^MatMulNBits$/, "groups misread packed zero points", ({ inputs }) => Boolean(inputs[4]) && inputs[3]?.dtype === "uint8"],
  [/^MatMulNBits$/, "groups and real zero points need four bits", isOddlyPacked],
  [/^MatMulNBits$/, "integer arithmetic needs constant parameters", ({ inputs, attributes }) => attributes.int("accuracy_level") === 4 && inputs.slice(2, 4).some(isFed)],
];

/** Why onnxruntime would get a valid node of com.microsoft wrong, or fail on it, if it would. Lowering avoids each. */
export function microsoftFaultOf(node: Node): string | undefined {
  if (node.domain !== "com.microsoft") return undefined;
  const fault = FAULTS.find(([ops, , applies]) => ops.test(node.op) && applies(node));
  return fault && `${node.op}: ${fault[1]}`;
}
