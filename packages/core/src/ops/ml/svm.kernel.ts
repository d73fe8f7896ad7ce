import type { Attributes } from "../../graph/index.ts";
import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { badAttribute, range } from "../dims.ts";
import { ofLength } from "../parsed.ts";
import { widthOf } from "./linear-model.ts";
import { classLabels } from "./lists.ts";
import { checkFeatureCount, dotWithRow, indexOfGreatest, logistic, predict } from "./predict.kernel.ts";
import { postTransform } from "./scoring.ts";

/** Gives a row's similarity to each of `count` support vectors. A machine without any compares it to `linearRows` of weights. */
function similarities(attributes: Attributes, count: number, linearRows: number): (features: Float64Array) => number[] {
  const name = count > 0 ? "support_vectors" : "coefficients";
  const type = count > 0 ? attributes.choice("kernel_type", ["LINEAR", "POLY", "RBF", "SIGMOID"]) : "LINEAR";
  const [gamma = 0, offset = 0, degree = 0] = attributes.floats("kernel_params", []);
  const [vectors, rows] = [attributes.floats(name), count > 0 ? count : linearRows];
  const width = widthOf(vectors, rows, name);
  const similarity = (features: Float64Array, row: number): number => {
    if (type === "RBF") {
      return Math.exp(-gamma * features.reduce((sum, x, i) => sum + (x - vectors[row * width + i]) ** 2, 0));
    }
    const dot = dotWithRow(features, vectors, row);
    if (type === "LINEAR") return dot;
    return type === "POLY" ? (gamma * dot + offset) ** degree : Math.tanh(gamma * dot + offset);
  };
  return (features) => {
    checkFeatureCount(features, width);
    return range(rows).map((row) => similarity(features, row));
  };
}

export function svmRegressor(node: KernelContext): Tensor[] {
  const { attributes } = node;
  const count = attributes.int("n_supports");
  const weights = count > 0 ? ofLength(attributes.floats("coefficients"), "coefficients", count) : [1];
  const [rho] = ofLength(attributes.floats("rho"), "rho", 1);
  const compare = similarities(attributes, count, 1);
  return predict(node, { transform: postTransform(node) }, (features) => {
    const score = compare(features).reduce((sum, similarity, i) => sum + similarity * weights[i], rho);
    return { scores: [attributes.flag("one_class") ? (score > 0 ? 1 : -1) : score] };
  });
}

const LEAST_PROBABILITY = 1e-7;
const COUPLING_ROUNDS = 100;
const COUPLING_TOLERANCE = 0.005;

/**
 * Turns the odds of each class beating each other into one distribution, by the second method of Wu, Lin and Weng (2004).
 * It stops where libsvm does, since the models were trained with that.
 */
function couple(wins: readonly (readonly number[])[]): number[] {
  const classes = range(wins.length);
  const sumOver = (term: (j: number) => number): number => classes.reduce((sum, j) => sum + term(j), 0);
  const q = classes.map((i) =>
    classes.map((j) => (i === j ? sumOver((k) => wins[k][i] ** 2) : -wins[j][i] * wins[i][j])),
  );
  let p = classes.map(() => 1 / classes.length);
  const gradient = (i: number): number => sumOver((j) => q[i][j] * p[j]);
  for (let round = 0; round < COUPLING_ROUNDS; round++) {
    let objective = sumOver((i) => p[i] * gradient(i));
    if (classes.every((i) => Math.abs(gradient(i) - objective) < COUPLING_TOLERANCE / classes.length)) break;
    for (const i of classes) {
      const slope = gradient(i);
      const step = (objective - slope) / q[i][i];
      objective = (objective + step * (step * q[i][i] + 2 * slope)) / (1 + step) ** 2;
      p = p.map((value, j) => (j === i ? value + step : value) / (1 + step));
    }
  }
  return p;
}

/** Votes between each pair of classes. The vectors of class `i` have their weights against `j` in the row `j - (j > i)`. */
function oneAgainstOne(node: KernelContext, labels: Tensor, sizes: readonly number[]): Tensor[] {
  const { attributes } = node;
  const classes = range(labels.data.length);
  if (classes.length < 2 || sizes.some((size) => size < 0)) {
    badAttribute(`the attribute "vectors_per_class" is [${sizes}], expected counts for two classes or more.`);
  }
  const starts = [0];
  for (const size of ofLength(sizes, "vectors_per_class", classes.length))
    starts.push(starts[starts.length - 1] + size);
  const count = starts[classes.length];
  const rho = ofLength(attributes.floats("rho"), "rho", (classes.length * (classes.length - 1)) / 2);
  const pairs = classes.flatMap((i) => classes.slice(i + 1).map((j) => [i, j]));
  const weights = ofLength(attributes.floats("coefficients"), "coefficients", count * (classes.length - 1));
  const slopes = ofLength(attributes.floats("prob_a", []), "prob_a", 0, pairs.length);
  const offsets = ofLength(attributes.floats("prob_b", []), "prob_b", slopes.length);
  const compare = similarities(attributes, count, classes.length - 1);
  const binary = slopes.length === 0 && classes.length === 2 ? "margin" : undefined;
  return predict(node, { labels, binary, transform: postTransform(node) }, (features) => {
    const near = compare(features);
    const pull = (from: number, row: number): number =>
      range(sizes[from], starts[from]).reduce((sum, v) => sum + weights[row * count + v] * near[v], 0);
    const margins = pairs.map(([i, j], pair) => pull(i, j - 1) + pull(j, i) + rho[pair]);
    const votes = classes.map(() => 0);
    for (const [pair, [i, j]] of pairs.entries()) votes[margins[pair] > 0 ? i : j]++;
    const winner = indexOfGreatest(votes);
    if (slopes.length === 0) return { scores: margins, winner };
    const wins = classes.map(() => classes.map(() => 0));
    for (const [pair, [i, j]] of pairs.entries()) {
      const odds = logistic(-(margins[pair] * slopes[pair] + offsets[pair]));
      wins[i][j] = Math.min(Math.max(odds, LEAST_PROBABILITY), 1 - LEAST_PROBABILITY);
      wins[j][i] = 1 - wins[i][j];
    }
    return { scores: couple(wins), winner };
  });
}

export function svmClassifier(node: KernelContext): Tensor[] {
  const { attributes } = node;
  const labels = classLabels(attributes).read();
  if (attributes.floats("support_vectors", []).length > 0) {
    return oneAgainstOne(node, labels, attributes.ints("vectors_per_class"));
  }
  const [rho = 0] = attributes.floats("rho", []);
  const compare = similarities(attributes, 0, labels.data.length);
  return predict(node, { labels, transform: postTransform(node) }, (features) => ({
    scores: compare(features).map((score) => score + rho),
  }));
}
