import { fail } from "../../errors/index.ts";
import type { Tensor } from "../../tensor/index.ts";
import { logSoftmax, mapLines } from "../activation/softmax.kernel.ts";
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

/** In every version the classes are axis 1 alone, as Softmax reads its axis from this opset on. */
const ONE_AXIS_OPSET = 13;

export function softmaxCrossEntropy(node: KernelContext): Tensor[] {
  const scores = node.tensor(0);
  const logProbabilities = doubles(
    mapLines(scores, node.allocate("float64", scores.dims), 1, ONE_AXIS_OPSET, logSoftmax),
  );
  const loss = lossOf(node, logProbabilities);
  return node.wants(1) ? [loss, filled(node.output(1), logProbabilities)] : [loss];
}
