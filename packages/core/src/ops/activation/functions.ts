import type { Attributes } from "../../graph/index.ts";
import { erfc } from "../elementwise/math.ts";

export type RealFunction = (x: number) => number;

export function sigmoid(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

export function softplus(x: number): number {
  return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
}

export function gelu(x: number): number {
  return 0.5 * x * erfc(-x * Math.SQRT1_2);
}

export function tanhGelu(x: number): number {
  return x * sigmoid(2 * Math.sqrt(2 / Math.PI) * (x + 0.044715 * x * x * x));
}

function hardSigmoid(x: number, alpha: number, beta: number): number {
  return Math.max(0, Math.min(1, alpha * x + beta));
}

/** Reads the named attributes once. */
function using(
  names: readonly string[],
  make: (...values: number[]) => RealFunction,
): (attributes: Attributes) => RealFunction {
  return (attributes) => make(...names.map((name) => attributes.float(name)));
}

/** The activations that are a function of one element, by operator. */
export const activationFunctions: Readonly<Record<string, (attributes: Attributes) => RealFunction>> = {
  Affine: using(["alpha", "beta"], (alpha, beta) => (x) => alpha * x + beta),
  Celu: using(["alpha"], (alpha) => (x) => (x < 0 ? alpha * Math.expm1(x / alpha) : x)),
  Elu: using(["alpha"], (alpha) => (x) => (x < 0 ? alpha * Math.expm1(x) : x)),
  Gelu: (attributes) => (attributes.string("approximate", "none") === "tanh" ? tanhGelu : gelu),
  HardSigmoid: using(["alpha", "beta"], (alpha, beta) => (x) => hardSigmoid(x, alpha, beta)),
  HardSwish: () => (x) => x * hardSigmoid(x, 1 / 6, 0.5),
  LeakyRelu: using(["alpha"], (alpha) => (x) => (x < 0 ? alpha * x : x)),
  Mish: () => (x) => x * Math.tanh(softplus(x)),
  ParametricSoftplus: using(["alpha", "beta"], (alpha, beta) => (x) => alpha * softplus(beta * x)),
  Relu: () => (x) => Math.max(x, 0),
  Scale: using(["scale"], (scale) => (x) => scale * x),
  ScaledTanh: using(["alpha", "beta"], (alpha, beta) => (x) => alpha * Math.tanh(beta * x)),
  Selu: using(["alpha", "gamma"], (alpha, gamma) => (x) => gamma * (x > 0 ? x : alpha * Math.expm1(x))),
  Shrink: using(["lambd", "bias"], (lambda, bias) => (x) => (x < -lambda ? x + bias : x > lambda ? x - bias : 0)),
  Sigmoid: () => sigmoid,
  Softplus: () => softplus,
  Softsign: () => (x) => x / (1 + Math.abs(x)),
  Swish: using(["alpha"], (alpha) => (x) => x * sigmoid(alpha * x)),
  ThresholdedRelu: using(["alpha"], (alpha) => (x) => (x > alpha ? x : 0)),
};
