import { elementCount, type Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { resolveAxis } from "../dims.ts";
import { filled } from "../doubles.ts";
import { inverseDeviation, mapOperand, meanSquare, moments, type Operand, operand, standardize } from "./moments.ts";
import { meanVarianceAxes, measuresBatch } from "./rules.ts";

/** The output, followed by as many of the statistics as the node has outputs for. */
function withStatistics(node: KernelContext, y: Tensor, statistics: readonly Operand[]): Tensor[] {
  return [y, ...statistics.slice(0, node.outputCount - 1).map(({ data }, i) => filled(node.output(i + 1), data))];
}

export function batchNorm(node: KernelContext): Tensor[] {
  const { dims } = node.tensor(0);
  const features = node.tensor(1).data.length;
  const x = operand(node.tensor(0), [dims[0], features, elementCount(dims.slice(1)) / Math.max(features, 1)]);
  const [scale, bias, ...stored] = [1, 2, 3, 4].map((i) => operand(node.tensor(i), [features, 1]));
  const measured = measuresBatch(node) ? moments(x, [features, 1]) : undefined;
  const [mean, variance] = measured ?? stored;
  const inverse = inverseDeviation(variance, node.attributes.float("epsilon"));
  const y = standardize(x, { mean, inverse, scale, bias }, node.output(0));
  if (measured === undefined) return [y];
  const momentum = node.attributes.float("momentum");
  const running = stored.map(({ dims, data }, which) => ({
    dims,
    data: data.map((old, i) => old * momentum + measured[which].data[i] * (1 - momentum)),
  }));
  return withStatistics(node, y, [...running, ...measured]);
}

/** InstanceNormalization is the case of one group for each channel. */
export function groupNorm(node: KernelContext): Tensor[] {
  const [batch, channels, ...plane] = node.tensor(0).dims;
  const groups = node.attributes.int("num_groups", Math.max(channels, 1));
  const x = operand(node.tensor(0), [batch, groups, channels / groups, elementCount(plane)]);
  // Before opset 21, a group's channels share one scale and one bias.
  const [scale, bias] = [1, 2].map((i) => operand(node.tensor(i), [groups, node.tensor(i).dims[0] / groups, 1]));
  const [mean, variance] = moments(x, [batch, groups, 1, 1]);
  const inverse = inverseDeviation(variance, node.attributes.float("epsilon"));
  return [standardize(x, { mean, inverse, scale, bias }, node.output(0))];
}

function leadingDims(node: KernelContext): number[] {
  const { dims } = node.tensor(0);
  const first = resolveAxis(node.attributes.int("axis"), dims.length);
  return dims.map((dim, axis) => (axis < first ? dim : 1));
}

export function layerNorm(node: KernelContext): Tensor[] {
  const [x, scale] = [operand(node.tensor(0)), operand(node.tensor(1))];
  const bias = node.optionalTensor(2);
  const [mean, variance] = moments(x, leadingDims(node));
  const inverse = inverseDeviation(variance, node.attributes.float("epsilon"));
  const y = standardize(x, { mean, inverse, scale, bias: bias && operand(bias) }, node.output(0));
  return withStatistics(node, y, [mean, inverse]);
}

export function rmsNorm(node: KernelContext): Tensor[] {
  const [x, scale] = [operand(node.tensor(0)), operand(node.tensor(1))];
  const inverse = inverseDeviation(meanSquare(x, leadingDims(node)), node.attributes.float("epsilon"));
  return withStatistics(node, standardize(x, { inverse, scale }, node.output(0)), [inverse]);
}

/** The operator's definition adds this to the deviation, not to the variance. */
const MEAN_VARIANCE_EPSILON = 1e-9;

export function meanVarianceNorm(node: KernelContext): Tensor[] {
  const x = operand(node.tensor(0));
  const axes = meanVarianceAxes(node, x.dims.length);
  const [mean, variance] = moments(
    x,
    x.dims.map((dim, axis) => (axes.includes(axis) ? 1 : dim)),
  );
  const scales = node.attributes.int("normalize_variance", 1) !== 0;
  const epsilon = node.attributes.float("epsilon", MEAN_VARIANCE_EPSILON);
  const inverse = mapOperand(variance, (value) => (scales ? 1 / (Math.sqrt(value) + epsilon) : 1));
  return [standardize(x, { mean, inverse }, node.output(0))];
}
