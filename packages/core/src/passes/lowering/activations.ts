import type { GraphValue } from "../../graph/index.ts";
import type { Composer } from "../composer.ts";
import { type Expansions, inFloat32 } from "../expansion.ts";

/** `log(1 + t)`. The second term gives back what the rounding of `1 + t` took from a small `t`. */
export function log1p(g: Composer, t: GraphValue): GraphValue {
  const sum = g.plus(t, 1);
  return g.plus(g.math("Log", sum), g.over(g.minus(t, g.minus(sum, 1)), sum));
}

export function belowZero(g: Composer, x: GraphValue, value: GraphValue): GraphValue {
  return g.where(g.math("Less", x, 0), value, x);
}

function hardSigmoid(g: Composer, x: GraphValue, alpha: number, beta: number): GraphValue {
  return g.math("Clip", g.plus(g.times(x, alpha), beta), 0, 1);
}

export const activations: Expansions = inFloat32({
  LeakyRelu: (g, [x], { attributes }) => belowZero(g, x, g.times(x, attributes.float("alpha"))),
  PRelu: (g, [x, slope]) => belowZero(g, x, g.times(x, slope)),
  HardSigmoid: (g, [x], { attributes }) => hardSigmoid(g, x, attributes.float("alpha"), attributes.float("beta")),
  HardSwish: (g, [x]) => g.times(x, hardSigmoid(g, x, 1 / 6, 0.5)),
  Swish: (g, [x], { attributes }) => g.times(x, g.math("Sigmoid", g.times(x, attributes.float("alpha")))),
  Softsign: (g, [x]) => g.over(x, g.plus(g.math("Abs", x), 1)),
  Softplus: (g, [x]) => g.plus(g.math("Max", x, 0), log1p(g, g.math("Exp", g.math("Neg", g.math("Abs", x))))),

  Gelu(g, [x], { attributes }) {
    const half = g.times(x, 0.5);
    if (attributes.string("approximate") !== "tanh") {
      return g.times(half, g.plus(g.math("Erf", g.times(x, Math.SQRT1_2)), 1));
    }
    const slope = Math.sqrt(2 / Math.PI);
    const cubic = g.times(x, g.plus(g.times(g.times(x, x), 0.044715 * slope), slope));
    return g.times(half, g.plus(g.math("Tanh", cubic), 1));
  },

  LogSoftmax(g, [x], { attributes }) {
    const axes = [attributes.int("axis")];
    const shifted = g.minus(x, g.reduce("Max", x, axes));
    return g.minus(shifted, g.math("Log", g.reduce("Sum", g.math("Exp", shifted), axes)));
  },
});
