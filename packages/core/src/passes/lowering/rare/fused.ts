import { Attributes, type GraphValue, type Node } from "../../../graph/index.ts";
import { operatorNamed } from "../../../ops/index.ts";
import { operandAxes } from "../../../ops/microsoft/fused.ts";
import { type Composer, dtypeOf, fixedDim, need, rankOf } from "../../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";

/** Those of the node's stated attributes that have these names. */
export function attributesNamed({ attributes }: Node, names: string): Attributes {
  const wanted = names.split(" ");
  return new Attributes(new Map([...attributes].filter(([name]) => wanted.includes(name))));
}

function activated(g: Composer, x: GraphValue, node: Node, parameters: readonly (number | undefined)[]): GraphValue {
  const op = node.attributes.string("activation", "");
  const [alpha, beta, gamma] = parameters;
  if (op === "") return x;
  if (op === "Clip") return g.math(op, x, need(alpha), need(beta));
  if (op === "ScaledTanh" || op === "ParametricSoftplus")
    return g.times(g.math(op === "ScaledTanh" ? "Tanh" : "Softplus", g.times(x, need(beta))), need(alpha));
  need(
    /^(Relu|Tanh|Sigmoid|LeakyRelu|HardSigmoid|HardSwish|Celu|Elu|Selu|Gelu|Mish|Softplus|Softsign|ThresholdedRelu)$/.test(
      op,
    ),
  );
  const taken = operatorNamed({ op })?.signatures.at(-1)?.attributes;
  return g.op(op, [x], Object.fromEntries(Object.entries({ alpha, beta, gamma }).filter(([name]) => taken?.has(name))));
}

/** One over the root mean square along the last axis. */
export function inverseRms(g: Composer, x: GraphValue, epsilon: number): GraphValue {
  return g.math("Reciprocal", g.math("Sqrt", g.plus(g.reduce("Mean", g.times(x, x), [-1]), epsilon)));
}

function layerNorm(g: Composer, x: GraphValue, scale: GraphValue, bias: GraphValue, node: Node): readonly GraphValue[] {
  return g.node("LayerNormalization", [x, scale, bias], { epsilon: node.attributes.float("epsilon") }, 3).outputs;
}

/** The embeddings of words, positions and segments, summed and normalised. `real` dequantizes the input at an index. */
export function embedLayerNorm(
  g: Composer,
  inputs: readonly GraphValue[],
  node: Node,
  positions: GraphValue | undefined,
  real: (value: GraphValue, index: number) => GraphValue,
): GraphValue[] {
  const [words, segments, mask] = [inputs[0], inputs[1], inputs[7]];
  const embedded = (index: number, ids: GraphValue): GraphValue =>
    real(g.gather(inputs[index], g.fromStartOnly(ids, g.size(inputs[index], 0))), index);
  const placed = g.plus(embedded(2, words), embedded(3, positions ?? g.iota(g.size(words, 1))));
  const sum = g.plus(placed, segments && embedded(4, segments));
  const counts = mask
    ? g.reduce("Sum", g.cast(g.math("Equal", mask, 1), "int32"), [1], false)
    : g.expand(g.scalar("int32", 0), [g.size(words, 0)]);
  return [layerNorm(g, sum, real(inputs[5], 5), real(inputs[6], 6), node)[0], counts, sum];
}

const fusedMatMul: Expansion = (g, inputs, node) => {
  const [a, b] = inputs.map((x, side) => g.transpose(x, operandAxes(node, side, rankOf(x))));
  return g.times(g.matMul(a, b), node.attributes.float("alpha"));
};

export const fused: Expansions = inFloat32({
  Gelu: (g, [x]) => g.op("Gelu", [x]),
  BiasGelu: (g, [x, bias]) => g.op("Gelu", [g.plus(x, bias)]),
  FastGelu: (g, [x, bias]) => g.op("Gelu", [g.plus(x, bias)], { approximate: "tanh" }),
  QuickGelu: (g, [x], { attributes }) => g.times(x, g.math("Sigmoid", g.times(x, attributes.float("alpha")))),
  BiasAdd: (g, [x, bias, skip]) => g.plus(g.plus(x, bias), skip),
  FusedMatMul: fusedMatMul,
  EmbedLayerNormalization: (g, inputs, node) => embedLayerNorm(g, inputs, node, inputs[8], (value) => value),

  BiasSplitGelu(g, [x, bias]) {
    const [sum, half] = [g.plus(x, bias), fixedDim(bias, 0) / 2];
    return g.times(g.slice(sum, -1, 0, half), g.op("Gelu", [g.slice(sum, -1, half)]));
  },

  FusedConv(g, [x, weights, bias, skip], node) {
    const y = g.op(
      "Conv",
      [x, weights, bias],
      attributesNamed(node, "auto_pad dilations group kernel_shape pads strides"),
    );
    return activated(g, g.plus(y, skip), node, node.attributes.floats("activation_params", []));
  },

  FusedGemm(g, inputs, node) {
    const parameters = ["alpha", "beta", "gamma"].map((name) =>
      node.attributes.optional(`activation_${name}`, "float"),
    );
    return activated(g, g.op("Gemm", inputs, attributesNamed(node, "alpha beta transA transB")), node, parameters);
  },

  SkipLayerNormalization(g, [x, skip, scale, shift, bias], node) {
    const sum = g.plus(g.plus(x, skip), bias);
    return [...layerNorm(g, sum, scale, shift, node), sum];
  },

  SkipSimplifiedLayerNormalization(g, [x, skip, scale, bias], node) {
    const sum = g.plus(g.plus(x, skip), bias);
    const factor = inverseRms(g, sum, node.attributes.float("epsilon"));
    const mean = g.op("Expand", [g.scalar(dtypeOf(sum), 0), g.op("Shape", [factor])]);
    return [g.times(g.times(sum, factor), scale), mean, factor, sum];
  },
});
