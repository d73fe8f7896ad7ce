import type { GraphValue, Node } from "../../../graph/index.ts";
import { range } from "../../../ops/index.ts";
import { type Composer, dtypeOf, fixedDim, rankOf } from "../../composer.ts";
import type { Expansion, Expansions } from "../../expansion.ts";
import { attributesNamed, embedLayerNorm } from "./fused.ts";
import { asFloats, dynamicallyQuantized, requantized } from "./quantized.ts";

/** The real values of the input at `index`, which its scale and zero point follow. */
function realInput(g: Composer, inputs: readonly GraphValue[], index: number): GraphValue {
  return g.op("DequantizeLinear", inputs.slice(index, index + 3));
}

/** Quantizes `values` by the node's inputs from `index`. */
function quantized(g: Composer, values: GraphValue, { inputs, outputs }: Node, index: number): GraphValue {
  const zero = inputs[index + 1] ?? g.scalar(dtypeOf(outputs[0]), 0);
  return g.op("QuantizeLinear", [values, inputs[index], zero]);
}

const unary =
  (compute: (g: Composer, x: GraphValue, node: Node) => GraphValue): Expansion =>
  (g, inputs, node) =>
    quantized(g, compute(g, realInput(g, inputs, 0), node), node, 3);

const binary =
  (op: string): Expansion =>
  (g, inputs, node) =>
    quantized(g, g.math(op, realInput(g, inputs, 0), realInput(g, inputs, 3)), node, 6);

/** With `count_include_pad` every window counts in full, as AveragePool's do from this opset. */
const WHOLE_WINDOWS_OPSET = 22;

const pool = (op: string): Expansion =>
  unary((g, x, node) => {
    if (node.attributes.flag("ceil_mode")) g.opset = Math.max(g.opset, WHOLE_WINDOWS_OPSET);
    const window = attributesNamed(node, "auto_pad ceil_mode count_include_pad kernel_shape pads strides");
    if (!node.attributes.flag("channels_last")) return g.op(op, [x], window);
    return g.moveAxis(g.op(op, [g.moveAxis(x, -1, 1)], window), 1, -1);
  });

const softmax = unary((g, x, { attributes }) => {
  const axis = attributes.int("axis");
  if (attributes.int("opset") >= 13 || axis === -1) return g.op("Softmax", [x], { axis });
  return g.reshapeLike(g.op("Softmax", [g.op("Flatten", [x], { axis })]), x);
});

type Quantized = readonly [codes: GraphValue, scale: GraphValue, zero: GraphValue];

/** The product of two quantized matrices in float32, summed in integers. */
export function realProduct(g: Composer, [a, aScale, aZero]: Quantized, [b, bScale, bZero]: Quantized): GraphValue {
  const sums = g.cast(g.op("MatMulInteger", [a, b, aZero, bZero]), "float32");
  const [left, right] = [aScale, bScale].map((scale) => asFloats(g, scale));
  // onnxruntime would fuse a product of scales with the bias that follows, and apply those of the rows to that too.
  return rankOf(left) === 0 ? g.times(sums, g.times(left, right)) : g.times(g.times(sums, right), left);
}

const qGemm: Expansion = (g, [a, aScale, aZero, b, bScale, bZero, bias, yScale, yZero], { attributes }) => {
  const oriented = (x: GraphValue, flag: string): GraphValue => (attributes.flag(flag) ? g.transpose(x, [1, 0]) : x);
  const sums = g.plus(g.op("MatMulInteger", [oriented(a, "transA"), oriented(b, "transB"), aZero, bZero]), bias);
  const scale = g.times(g.times(aScale, bScale), attributes.float("alpha"));
  return yZero ? requantized(g, sums, scale, yScale, yZero) : g.times(g.cast(sums, "float32"), scale);
};

/** Only the weights are quantized, as in `reference`. */
const dynamicQuantizeLstm: Expansion = (g, inputs, node) => {
  const weights = (index: number): GraphValue => {
    const [scale, zero] = [6 + 2 * index, 7 + 2 * index].map((i) =>
      g.reshape(g.cast(inputs[i], "float32"), [fixedDim(inputs[i], 0), 1, -1]),
    );
    return g.transpose(g.times(g.minus(g.cast(inputs[index], "float32"), zero), scale), [0, 2, 1]);
  };
  const given = range(8).map((i) => (i === 1 || i === 2 ? weights(i) : inputs[i]));
  return g.node("LSTM", given, node.attributes, node.outputs.length).outputs;
};

const standardForm: Expansion = (g, inputs, { op, attributes }) =>
  g.op(op, inputs, { axis: rankOf(inputs[1]) === 0 ? undefined : attributes.int("axis", 1) });

export const qlinear: Expansions = {
  QuantizeLinear: standardForm,
  DequantizeLinear: standardForm,
  QLinearAdd: binary("Add"),
  QLinearMul: binary("Mul"),
  QLinearSigmoid: unary((g, x) => g.math("Sigmoid", x)),
  QLinearLeakyRelu: unary((g, x, { attributes }) => g.op("LeakyRelu", [x], { alpha: attributes.float("alpha") })),
  QLinearSoftmax: softmax,
  QLinearAveragePool: pool("AveragePool"),
  QLinearGlobalAveragePool: pool("GlobalAveragePool"),
  QGemm: qGemm,
  DynamicQuantizeLSTM: dynamicQuantizeLstm,

  QLinearWhere: (g, inputs, node) =>
    quantized(g, g.where(inputs[0], realInput(g, inputs, 1), realInput(g, inputs, 4)), node, 7),

  QLinearConcat(g, inputs, node) {
    const parts = range((inputs.length - 2) / 3).map((i) => realInput(g, inputs, 2 + 3 * i));
    return quantized(g, g.concat(parts, node.attributes.int("axis")), node, 0);
  },

  MatMulIntegerToFloat: (g, [a, b, aScale, bScale, aZero, bZero, bias]) =>
    g.cast(
      g.plus(realProduct(g, [a, aScale, aZero], [b, bScale, bZero]), bias && g.cast(bias, "float32")),
      dtypeOf(aScale),
    ),

  DynamicQuantizeMatMul(g, [x, b, bScale, bZero, bias]) {
    const [a, aScale, aZero] = dynamicallyQuantized(g, x);
    return g.plus(realProduct(g, [a, aScale, aZero], [b, bScale, bZero]), bias);
  },

  QEmbedLayerNormalization: (g, inputs, node) =>
    embedLayerNorm(g, inputs, node, undefined, (codes, index) =>
      g.op("DequantizeLinear", [codes, inputs[index + 6], inputs[index + 11]]),
    ),
};
