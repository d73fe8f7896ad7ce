import type { GraphValue } from "../../../graph/index.ts";
import { isFloat } from "../../../tensor/index.ts";
import { type Composer, dtypeOf, rankOf } from "../../composer.ts";
import { type Expansions, inFloat32 } from "../../expansion.ts";
import { fromStart } from "../../match.ts";
import { belowZero } from "../activations.ts";
import { expm1, exponentials } from "./exponentials.ts";

/** A larger factor would magnify the rounding of `exp(x)`. */
const LARGEST_PLAIN_ALPHA = 16;

function elu(g: Composer, x: GraphValue, alpha: number, exponent = x): GraphValue {
  const growth = Math.abs(alpha) > LARGEST_PLAIN_ALPHA ? expm1(g, exponent) : g.minus(g.math("Exp", exponent), 1);
  return belowZero(g, x, g.times(growth, alpha));
}

const activations = inFloat32({
  Elu: (g, [x], { attributes }) => elu(g, x, attributes.float("alpha")),
  Selu: (g, [x], { attributes }) => g.times(elu(g, x, attributes.float("alpha")), attributes.float("gamma")),
  Celu: (g, [x], { attributes }) => elu(g, x, attributes.float("alpha"), g.over(x, attributes.float("alpha"))),
  ThresholdedRelu: (g, [x], { attributes }) => g.where(g.math("Greater", x, attributes.float("alpha")), x, 0),
  SwiGLU: (g, [gate, value], { attributes }) => g.times(g.op("Swish", [gate], attributes), value),
  GeGLU: (g, [gate, value], { attributes }) => g.times(g.op("Gelu", [gate], attributes), value),

  Mish(g, [x]) {
    // tanh(log(1 + e)) is n / (n + 2) for n = e (e + 2). From 20 on, that is 1 even in float64.
    const e = g.math("Exp", g.math("Min", x, 20));
    const n = g.times(e, g.plus(e, 2));
    return g.times(x, g.over(n, g.plus(n, 2)));
  },

  Shrink(g, [given], { attributes }) {
    const x = isFloat(given.dtype) ? given : g.cast(given, "float64");
    const [bound, bias] = [attributes.float("lambd"), attributes.float("bias")];
    const upper = g.where(g.math("Greater", x, bound), g.minus(x, bias), 0);
    return g.cast(g.where(g.math("Less", x, -bound), g.plus(x, bias), upper), dtypeOf(given));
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

export const expansions: Expansions = { ...activations, ...exponentials };
