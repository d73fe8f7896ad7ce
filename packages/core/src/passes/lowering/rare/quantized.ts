import type { GraphValue } from "../../../graph/index.ts";
import type { Composer } from "../../composer.ts";
import type { Expansions } from "../../expansion.ts";

/** Rounds integer sums, each worth `scale`, to steps of `outputScale`. The scales are combined first, as engines do. */
export function requantized(
  g: Composer,
  sums: GraphValue,
  scale: GraphValue,
  outputScale: GraphValue,
  zero: GraphValue,
): GraphValue {
  const steps = g.times(g.cast(sums, "float32"), g.over(scale, g.cast(outputScale, "float32")));
  return g.op("QuantizeLinear", [steps, g.scalar("float32", 1), g.reshape(zero, [])]);
}

/** `x` in 256 steps that span its values and zero, then the step and the zero point. */
export function dynamicallyQuantized(g: Composer, x: GraphValue): GraphValue[] {
  const [least, most] = ["Min", "Max"].map((op) => g.math(op, g.op(`Reduce${op}`, [x], { keepdims: 0 }), 0));
  const span = g.minus(most, least);
  const scale = g.where(g.math("Equal", span, 0), 1, g.over(span, 255));
  const zero = g.cast(g.math("Round", g.math("Clip", g.over(g.math("Neg", least), scale), 0, 255)), "uint8");
  return [g.op("QuantizeLinear", [x, scale, zero]), scale, zero];
}

/** A vector that has an element for each row of a matrix, as a column. */
export function perRow(g: Composer, value: GraphValue): GraphValue {
  return value.dims?.length === 1 && value.dims[0] !== 1 ? g.unsqueeze(value, 1) : value;
}

/** A single element as a scalar, so that it adds no axis to what it multiplies. */
export function asFloats(g: Composer, scale: GraphValue): GraphValue {
  return g.cast(scale.dims?.every((dim) => dim === 1) ? g.reshape(scale, []) : scale, "float32");
}

export const expansions: Expansions = {
  DynamicQuantizeLinear: (g, [x]) => dynamicallyQuantized(g, x),

  QLinearMatMul(g, [a, aScale, aZero, b, bScale, bZero, yScale, yZero]) {
    const sums = g.op("MatMulInteger", [a, b, aZero, bZero]);
    const scale = g.times(perRow(g, asFloats(g, aScale)), asFloats(g, bScale));
    return requantized(g, sums, scale, asFloats(g, yScale), yZero);
  },

  QLinearConv(g, [x, xScale, xZero, w, wScale, wZero, yScale, yZero, bias], { attributes }) {
    const sums = g.op("ConvInteger", [x, w, xZero, wZero], attributes);
    const scale = g.times(xScale, g.perChannel(wScale, sums));
    return requantized(g, g.plus(sums, bias && g.perChannel(bias, sums)), scale, yScale, yZero);
  },
};
