import type { GraphValue, Node } from "../../graph/index.ts";
import { range } from "../../ops/index.ts";
import { type Composer, dtypeOf, rankOf } from "../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../expansion.ts";
import { fromStart } from "../match.ts";
import { spatialAxes } from "./arithmetic.ts";

interface Moments {
  readonly mean: GraphValue;
  readonly centred: GraphValue;
  readonly variance: GraphValue;
}

/** In two passes, since the mean of squares less the squared mean cancels to noise when the mean is large. */
export function momentsOf(g: Composer, x: GraphValue, axes: readonly number[]): Moments {
  const mean = g.reduce("Mean", x, axes);
  const centred = g.minus(x, mean);
  return { mean, centred, variance: g.reduce("Mean", g.times(centred, centred), axes) };
}

export function inverseDeviation(g: Composer, variance: GraphValue, { attributes }: Node): GraphValue {
  return g.math("Reciprocal", g.math("Sqrt", g.plus(variance, attributes.float("epsilon", 1e-5))));
}

export function affinePerChannel(g: Composer, x: GraphValue, scale: GraphValue, bias: GraphValue): GraphValue {
  return g.plus(g.times(x, g.perChannel(scale, x)), g.perChannel(bias, x));
}

/** The axes from the node's `axis` on. */
export function trailingAxes(x: GraphValue, { attributes }: Node): number[] {
  const axis = attributes.int("axis", -1);
  if (x.dims === null && axis < 0) return range(-axis, axis);
  const first = fromStart(axis, rankOf(x));
  return range(rankOf(x) - first, first);
}

const batchNormalization: Expansion = (g, [x, ...parameters], node) => {
  const [scale, bias, mean, variance] = parameters.map((parameter) => g.cast(parameter, dtypeOf(x)));
  if (!node.attributes.flag("training_mode")) {
    const factor = g.times(scale, inverseDeviation(g, variance, node));
    return affinePerChannel(g, x, factor, g.minus(bias, g.times(mean, factor)));
  }
  const batch = momentsOf(g, x, [0, ...spatialAxes(x)]);
  const momentum = node.attributes.float("momentum");
  const running = (old: GraphValue, current: GraphValue): GraphValue =>
    g.plus(g.times(old, momentum), g.times(g.reshape(current, [-1]), 1 - momentum));
  const y = affinePerChannel(g, g.times(batch.centred, inverseDeviation(g, batch.variance, node)), scale, bias);
  return [y, running(mean, batch.mean), running(variance, batch.variance)];
};

export const normalization: Expansions = inFloat32({
  BatchNormalization: batchNormalization,

  LayerNormalization(g, [x, scale, bias], node) {
    const { mean, centred, variance } = momentsOf(g, x, trailingAxes(x, node));
    const factor = inverseDeviation(g, variance, node);
    return [g.plus(g.times(g.times(centred, factor), scale), bias), mean, factor];
  },
});
