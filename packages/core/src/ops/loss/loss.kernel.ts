import { fail } from "../../errors/index.ts";
import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { doubles, filled } from "../doubles.ts";
import { splitAtAxis } from "../strided.ts";

function lossOf(node: KernelContext, logProbabilities: Float64Array): Tensor {
  const [batch, classes, inner] = splitAtAxis(node.tensor(0).dims, 1);
  const [labels, weights] = [node.tensor(1).data, node.numbers(2)];
  const ignored = node.attributes.int("ignore_index", Number.NaN);
  const losses = new Float64Array(batch * inner);
  let totalLoss = 0;
  let totalWeight = 0;
  for (let item = 0; item < losses.length; item++) {
    const label = Number(labels[item]);
    if (label === ignored) continue;
    if (label < 0 || label >= classes) fail("IndexOutOfRange", `the label ${label} is outside the ${classes} classes.`);
    const weight = weights?.[label] ?? 1;
    losses[item] = -weight * logProbabilities[(Math.floor(item / inner) * classes + label) * inner + (item % inner)];
    totalLoss += losses[item];
    totalWeight += weight;
  }
  const reduction = node.attributes.string("reduction");
  return filled(node.output(0), reduction === "none" ? losses : [totalLoss / (reduction === "mean" ? totalWeight : 1)]);
}

export function negativeLogLikelihood(node: KernelContext): Tensor[] {
  return [lossOf(node, doubles(node.tensor(0)))];
}

function logSoftmaxOverClasses(scores: Tensor): Float64Array {
  const [batch, classes, inner] = splitAtAxis(scores.dims, 1);
  const x = doubles(scores);
  const y = new Float64Array(x.length);
  for (let item = 0; item < batch * inner; item++) {
    const start = Math.floor(item / inner) * classes * inner + (item % inner);
    const end = start + classes * inner;
    let max = Number.NEGATIVE_INFINITY;
    for (let at = start; at < end; at += inner) max = Math.max(max, x[at]);
    let sum = 0;
    for (let at = start; at < end; at += inner) sum += Math.exp(x[at] - max);
    for (let at = start; at < end; at += inner) y[at] = x[at] - max - Math.log(sum);
  }
  return y;
}

export function softmaxCrossEntropy(node: KernelContext): Tensor[] {
  const logProbabilities = logSoftmaxOverClasses(node.tensor(0));
  const loss = lossOf(node, logProbabilities);
  return node.wants(1) ? [loss, filled(node.output(1), logProbabilities)] : [loss];
}
