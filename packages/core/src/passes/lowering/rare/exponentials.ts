import type { GraphValue } from "../../../graph/index.ts";
import { type Composer, dimsOf, dtypeOf, rankOf } from "../../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";
import { fromStart } from "../../match.ts";
import { log1p } from "../activations.ts";
import { recurrence } from "./scan.ts";

/** Below this size, `exp(x) - 1` loses digits, and its series is short. */
const SERIES_BOUND = 0.25;

export function expm1(g: Composer, x: GraphValue): GraphValue {
  let series = g.scalar(dtypeOf(x), 1);
  for (let power = x.dtype === "float64" ? 13 : 7; power > 1; power--) {
    series = g.plus(g.times(g.times(x, 1 / power), series), 1);
  }
  return g.where(g.math("Less", g.math("Abs", x), SERIES_BOUND), g.times(x, series), g.minus(g.math("Exp", x), 1));
}

const logOfOnePlus: Expansion = (g, [x]) => {
  const sum = g.plus(x, 1);
  const logarithm = g.where(g.math("Less", g.math("Abs", x), 1), log1p(g, x), g.math("Log", sum));
  return g.where(g.math("Equal", sum, 1), x, logarithm);
};

function logAddExp(g: Composer, a: GraphValue, b: GraphValue): GraphValue {
  // Equal infinities are no distance apart, though their difference is NaN.
  const distance = g.where(g.math("Equal", a, b), 0, g.math("Abs", g.minus(a, b)));
  return g.plus(g.math("Max", a, b), log1p(g, g.math("Exp", g.math("Neg", distance))));
}

/** Along a fixed axis, each round adds in the sums that end twice as far back. */
const logCumSumExp: Expansion = (g, [x], { attributes }) => {
  const axis = fromStart(attributes.int("axis"), rankOf(x));
  const size = dimsOf(x)[axis];
  if (typeof size !== "number") {
    const nothing = g.expand(g.scalar(dtypeOf(x), -Infinity), g.sizes(x).with(axis, 1));
    return recurrence(g, nothing, [x], axis, (before, [next]) => new Array(2).fill(logAddExp(g, before, next)))[1];
  }
  let sums = x;
  for (let reach = 1; reach < size; reach *= 2) {
    sums = logAddExp(g, g.pad(g.slice(sums, axis, 0, size - reach), axis, reach, 0, -Infinity), sums);
  }
  return sums;
};

export const exponentials: Expansions = inFloat32({
  Expm1: (g, [x]) => expm1(g, x),
  Log1p: logOfOnePlus,
  LogCumSumExp: logCumSumExp,
});
