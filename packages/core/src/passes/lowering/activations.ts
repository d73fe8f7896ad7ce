import type { GraphValue } from "../../graph/index.ts";
import { isFloat } from "../../tensor/index.ts";
import { type Composer, dtypeOf, rankOf } from "../composer.ts";
import { type Expansions, inFloat32 } from "../expansion.ts";
import { fromStart } from "../match.ts";

/** `log(1 + t)`. The second term gives back what the rounding of `1 + t` took from a small `t`. */
export function log1p(g: Composer, t: GraphValue): GraphValue {
  const sum = g.plus(t, 1);
  return g.plus(g.math("Log", sum), g.over(g.minus(t, g.minus(sum, 1)), sum));
}

/** Below this size, `exp(x) - 1` loses digits, and its series is short. */
const SERIES_BOUND = 0.25;

export function expm1(g: Composer, x: GraphValue): GraphValue {
  let series = g.scalar(dtypeOf(x), 1);
  for (let power = x.dtype === "float64" ? 13 : 7; power > 1; power--) {
    series = g.plus(g.times(g.times(x, 1 / power), series), 1);
  }
  return g.where(g.math("Less", g.math("Abs", x), SERIES_BOUND), g.times(x, series), g.minus(g.math("Exp", x), 1));
}

function belowZero(g: Composer, x: GraphValue, value: GraphValue): GraphValue {
  return g.where(g.math("Less", x, 0), value, x);
}

/** A larger factor would magnify the rounding of `exp(x)`. */
const LARGEST_PLAIN_ALPHA = 16;

function elu(g: Composer, x: GraphValue, alpha: number, exponent = x): GraphValue {
  const growth = Math.abs(alpha) > LARGEST_PLAIN_ALPHA ? expm1(g, exponent) : g.minus(g.math("Exp", exponent), 1);
  return belowZero(g, x, g.times(growth, alpha));
}

function hardSigmoid(g: Composer, x: GraphValue, alpha: number, beta: number): GraphValue {
  return g.math("Clip", g.plus(g.times(x, alpha), beta), 0, 1);
}

export const activations: Expansions = inFloat32({
  LeakyRelu: (g, [x], { attributes }) => belowZero(g, x, g.times(x, attributes.float("alpha"))),
  PRelu: (g, [x, slope]) => belowZero(g, x, g.times(x, slope)),
  Elu: (g, [x], { attributes }) => elu(g, x, attributes.float("alpha")),
  Selu: (g, [x], { attributes }) => g.times(elu(g, x, attributes.float("alpha")), attributes.float("gamma")),
  Celu: (g, [x], { attributes }) => elu(g, x, attributes.float("alpha"), g.over(x, attributes.float("alpha"))),
  ThresholdedRelu: (g, [x], { attributes }) => g.where(g.math("Greater", x, attributes.float("alpha")), x, 0),
  HardSigmoid: (g, [x], { attributes }) => hardSigmoid(g, x, attributes.float("alpha"), attributes.float("beta")),
  HardSwish: (g, [x]) => g.times(x, hardSigmoid(g, x, 1 / 6, 0.5)),
  Swish: (g, [x], { attributes }) => g.times(x, g.math("Sigmoid", g.times(x, attributes.float("alpha")))),
  SwiGLU: (g, [gate, value], { attributes }) => g.times(g.op("Swish", [gate], attributes), value),
  GeGLU: (g, [gate, value], { attributes }) => g.times(g.op("Gelu", [gate], attributes), value),
  Softsign: (g, [x]) => g.over(x, g.plus(g.math("Abs", x), 1)),
  Softplus: (g, [x]) => g.plus(g.math("Max", x, 0), log1p(g, g.math("Exp", g.math("Neg", g.math("Abs", x))))),

  Mish(g, [x]) {
    // tanh(log(1 + e)) is n / (n + 2) for n = e (e + 2). From 20 on, that is 1 even in float64.
    const e = g.math("Exp", g.math("Min", x, 20));
    const n = g.times(e, g.plus(e, 2));
    return g.times(x, g.over(n, g.plus(n, 2)));
  },

  Gelu(g, [x], { attributes }) {
    const half = g.times(x, 0.5);
    if (attributes.string("approximate") !== "tanh") {
      return g.times(half, g.plus(g.math("Erf", g.times(x, Math.SQRT1_2)), 1));
    }
    const slope = Math.sqrt(2 / Math.PI);
    const cubic = g.times(x, g.plus(g.times(g.times(x, x), 0.044715 * slope), slope));
    return g.times(half, g.plus(g.math("Tanh", cubic), 1));
  },

  Shrink(g, [given], { attributes }) {
    const x = isFloat(given.dtype) ? given : g.cast(given, "float64");
    const [bound, bias] = [attributes.float("lambd"), attributes.float("bias")];
    const upper = g.where(g.math("Greater", x, bound), g.minus(x, bias), 0);
    return g.cast(g.where(g.math("Less", x, -bound), g.plus(x, bias), upper), dtypeOf(given));
  },

  LogSoftmax(g, [x], { attributes }) {
    const axes = [attributes.int("axis")];
    const shifted = g.minus(x, g.reduce("Max", x, axes));
    return g.minus(shifted, g.math("Log", g.reduce("Sum", g.math("Exp", shifted), axes)));
  },

  Hardmax(g, [x], { attributes }) {
    const axis = fromStart(attributes.int("axis"), rankOf(x));
    const positions = g.iota(g.size(x, axis), rankOf(x) - axis - 1);
    return g.cast(g.math("Equal", g.op("ArgMax", [x], { axis }), positions), dtypeOf(x));
  },

  IsInf(g, [x], { attributes }) {
    const [negative, positive] = [attributes.flag("detect_negative"), attributes.flag("detect_positive")];
    if (negative && positive) return g.math("Equal", g.math("Abs", x), Infinity);
    return negative || positive ? g.math("Equal", x, positive ? Infinity : -Infinity) : g.math("Less", x, x);
  },
});
