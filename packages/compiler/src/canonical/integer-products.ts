import {
  type Draft,
  dtypeInfo,
  elementCount,
  type Graph,
  type GraphValue,
  isFixed,
  type Limits,
  type Node,
  transformGraph,
} from "@sardonyx/core/kit";

/** An int32 holds every sum of this many products of 9-bit differences. */
const MOST_EXACT_TERMS = 33000;

interface Quantized {
  readonly stored: GraphValue;
  readonly scale: GraphValue;
  readonly zeroPoint: GraphValue | undefined;
}

/** The 8-bit tensor behind a value, if it has one scale in all, or one for each position of `axis`. */
function quantizedForm(value: GraphValue | undefined, axis?: number): Quantized | undefined {
  const node = value?.producer;
  if (!node?.is("DequantizeLinear")) return undefined;
  const [stored, scale, zeroPoint] = node.inputs;
  if (
    !(stored?.dtype === "int8" || stored?.dtype === "uint8") ||
    scale?.dtype !== "float32" ||
    stored.dims === null ||
    !isFixed(scale.dims)
  )
    return undefined;
  const rank = stored.dims.length;
  const isAlongAxis =
    scale.dims.length === 1 &&
    !node.attributes.flag("block_size") &&
    (node.attributes.int("axis", 1) + rank) % rank === axis;
  return isAlongAxis || (elementCount(scale.dims) === 1 && scale.dims.length <= 1)
    ? { stored, scale, zeroPoint }
    : undefined;
}

function toIntegerProduct(node: Node, draft: Draft): GraphValue[] | undefined {
  const [x, w, bias] = node.inputs;
  const { attributes } = node;
  const isConv = node.is("Conv");
  const isPlainGemm =
    node.is("Gemm") && !attributes.flag("transA") && attributes.float("alpha") === 1 && attributes.float("beta") === 1;
  if (
    !(isConv || isPlainGemm || node.is("MatMul")) ||
    node.outputs[0].dtype !== "float32" ||
    !w ||
    !isFixed(w.dims) ||
    w.dims.length < 2
  )
    return undefined;
  const isTransposed = isPlainGemm && attributes.flag("transB");
  const columnAxis = isConv || isTransposed ? 0 : w.dims.length - 1;
  const [input, weights] = [quantizedForm(x), quantizedForm(w, columnAxis)];
  if (!input || !weights?.stored.constant || elementCount(w.dims) / w.dims[columnAxis] > MOST_EXACT_TERMS)
    return undefined;

  const trailing = isConv ? w.dims.slice(2).map(() => 1) : [];
  const perColumn = (value: GraphValue): GraphValue => draft.op("Reshape", [value, draft.ints([-1, ...trailing])]);
  const stored = isTransposed ? draft.op("Transpose", [weights.stored]) : weights.stored;
  const operands = [input.stored, stored, input.zeroPoint, weights.zeroPoint];
  const sums = isConv
    ? draft.op("ConvInteger", operands, Object.fromEntries(attributes))
    : draft.op("MatMulInteger", operands);
  const scaled = draft.op("Mul", [
    draft.op("Cast", [sums], { to: dtypeInfo.float32.code }),
    perColumn(draft.op("Mul", [input.scale, weights.scale])),
  ]);
  return [bias === undefined ? scaled : draft.op("Add", [scaled, isConv ? perColumn(bias) : bias])];
}

/** A product of two dequantized tensors becomes a product of their integers, scaled afterwards. */
export function withIntegerProducts(graph: Graph, limits: Limits): Graph {
  if (!graph.allNodes().some((node) => node.is("DequantizeLinear"))) return graph;
  return transformGraph(graph, { limits, visit: toIntegerProduct }).pruned();
}
