import { fail } from "../../errors/index.ts";
import { isBigInteger, type Tensor } from "../../tensor/index.ts";
import { softmax } from "../activation/softmax.kernel.ts";
import type { KernelContext, Kernels } from "../definition.ts";
import { floatRounder } from "../elementwise/cast.ts";
import { mapElements } from "../elementwise/map.ts";
import { numberData, type Slots } from "../strided.ts";
import { type RandomSource, randomSource } from "./source.ts";

function sourceOf(node: KernelContext): RandomSource {
  return randomSource(node.attributes.optional("seed", "float"));
}

function uniform(node: KernelContext): Tensor[] {
  const [y, draw] = [node.output(0), sourceOf(node)];
  const [low, high] = [node.attributes.float("low"), node.attributes.float("high")];
  const round = floatRounder(y.dtype);
  const sample = (): number => {
    const value = round(low + (high - low) * draw());
    // Rounding can reach the upper bound, which is not part of the range.
    return value >= high && low < high ? low : value;
  };
  return [mapElements(y, y, sample)];
}

/** The Box-Muller transform. */
function normal(node: KernelContext): Tensor[] {
  const [y, draw] = [node.output(0), sourceOf(node)];
  const [mean, scale] = [node.attributes.float("mean"), node.attributes.float("scale")];
  return [
    mapElements(y, y, () => mean + scale * Math.sqrt(-2 * Math.log(1 - draw())) * Math.cos(2 * Math.PI * draw())),
  ];
}

function bernoulli(node: KernelContext): Tensor[] {
  const [y, draw] = [node.output(0), sourceOf(node)];
  const convert = isBigInteger(y.dtype) ? BigInt : Number;
  return [mapElements(node.tensor(0), y, (probability: number) => convert(draw() < probability))];
}

/** The first class at which the probabilities add up to more than `point`, or the last that can occur. */
function classAt(probabilities: Float64Array, point: number): number {
  for (let i = 0, sum = 0; i < probabilities.length; i++) {
    sum += probabilities[i];
    if (sum > point) return i;
  }
  return probabilities.findLastIndex((probability) => probability > 0);
}

function multinomial(node: KernelContext): Tensor[] {
  const [x, y, draw] = [node.tensor(0), node.output(0), sourceOf(node)];
  const [[batch, classes], [, samples]] = [x.dims, y.dims];
  const results: Slots = y.data;
  for (let row = 0; row < batch; row++) {
    const probabilities = new Float64Array(numberData(x).subarray(row * classes, (row + 1) * classes));
    softmax(probabilities);
    for (let i = 0; i < samples; i++) {
      const chosen = classAt(probabilities, draw());
      if (chosen < 0) fail("FailedToConfigureOperator", `row ${row} of its input gives no class a finite probability.`);
      results[row * samples + i] = y.dtype === "int64" ? BigInt(chosen) : chosen;
    }
  }
  return [y];
}

export const kernels: Kernels = {
  Bernoulli: bernoulli,
  Multinomial: multinomial,
  RandomNormal: normal,
  RandomNormalLike: normal,
  RandomUniform: uniform,
  RandomUniformLike: uniform,
};
