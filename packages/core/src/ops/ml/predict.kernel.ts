import { elementCount, type Scalar, type Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { mismatch } from "../dims.ts";
import { numberData, type Slots } from "../strided.ts";
import type { PostTransform, Scoring } from "./scoring.ts";

/** The rows of a tensor of features, as doubles. A vector is one row. */
export function featureRows({ dims, data }: Tensor): Float64Array[] {
  const [count, width] = dims.length < 2 ? [1, data.length] : [dims[0], elementCount(dims.slice(1))];
  const values = Float64Array.from(data as ArrayLike<Scalar>, Number);
  return Array.from({ length: count }, (_, row) => values.subarray(row * width, (row + 1) * width));
}

export function checkFeatureCount(features: Float64Array, expected: number): void {
  if (features.length !== expected) mismatch(`a row has ${features.length} features, expected ${expected}.`);
}

/** The dot product of `features` with one row of a flat matrix. */
export function dotWithRow(features: Float64Array, matrix: readonly number[], row: number): number {
  let sum = 0;
  for (let i = 0; i < features.length; i++) sum += features[i] * matrix[row * features.length + i];
  return sum;
}

export function logistic(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

const WINITZKI_A = 0.147;

/** By Winitzki's approximation of the inverse error function, which ONNX's own evaluator and onnxruntime both use. */
function probit(probability: number): number {
  const x = 2 * probability - 1;
  const log = Math.log((1 - x) * (1 + x));
  const middle = 2 / (Math.PI * WINITZKI_A) + log / 2;
  return Math.sign(x) * Math.sqrt(2 * (Math.sqrt(middle * middle - log / WINITZKI_A) - middle));
}

export function indexOfGreatest(scores: readonly number[]): number {
  return scores.reduce((best, score, i) => (score > scores[best] ? i : best), 0);
}

function softmax(scores: readonly number[], counts: (score: number) => boolean): number[] {
  const greatest = scores.reduce((most, score) => (counts(score) && score > most ? score : most), -Infinity);
  const powers = scores.map((score) => (counts(score) ? Math.exp(score - greatest) : 0));
  const sum = powers.reduce((total, power) => total + power, 0);
  return powers.map((power) => (sum === 0 ? 0 : power / sum));
}

/** SOFTMAX_ZERO leaves scores this small at zero. */
const NEGLIGIBLE = 1e-7;

const TRANSFORMS: Readonly<Record<PostTransform, (scores: readonly number[]) => readonly number[]>> = {
  NONE: (scores) => scores,
  LOGISTIC: (scores) => scores.map(logistic),
  PROBIT: (scores) => scores.map(probit),
  SOFTMAX: (scores) => softmax(scores, () => true),
  SOFTMAX_ZERO: (scores) => softmax(scores, (score) => !(Math.abs(score) <= NEGLIGIBLE)),
};

export interface Prediction {
  readonly scores: readonly number[];
  /** The index of the label, where it is not that of the greatest score. */
  readonly winner?: number;
}

/** Scores each row, and gives a regressor's one output or a classifier's two. */
export function predict(
  node: KernelContext,
  { binary, transform, labels }: Omit<Scoring, "scoreCount">,
  score: (features: Float64Array) => Prediction,
): Tensor[] {
  const outputs = labels === undefined ? [node.output(0)] : [node.output(0), node.output(1)];
  const winners: Slots = outputs[0].data;
  const values = numberData(outputs[outputs.length - 1]);
  featureRows(node.tensor(0)).forEach((features, row) => {
    const { scores: raw, winner } = score(features);
    const single = Math.fround(raw[0]);
    const scores = binary === undefined ? raw : [binary === "probability" ? 1 - single : -single, single];
    // Compared as the float32 that they are stored in, where three votes of a sixth tie with the other three.
    if (labels !== undefined) winners[row] = labels.data[winner ?? indexOfGreatest(scores.map(Math.fround))];
    values.set(TRANSFORMS[transform](scores), row * scores.length);
  });
  return outputs;
}
