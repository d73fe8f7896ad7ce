import type { GraphValue, Node } from "../../../graph/index.ts";
import {
  type PostTransform,
  parseLinearModel,
  parseTreeEnsemble,
  type Scoring,
  type TreeBranch,
  type TreeEnsemble,
} from "../../../ops/index.ts";
import { type DType, isInteger } from "../../../tensor/index.ts";
import { type Composer, dtypeOf, fixedDim, need, rankOf } from "../../composer.ts";
import type { Expansion, Expansions } from "../../expansion.ts";

/** Each level of the deepest tree costs a dozen nodes. */
const MOST_TREE_LEVELS = 128;
const MOST_LEAF_SCORES = 2 ** 24;

/** Features as `[rows, features]` of a float that holds them. A vector is one row. */
export function featureRows(
  g: Composer,
  x: GraphValue,
  dtype: DType = x.dtype === "float64" ? "float64" : "float32",
): GraphValue {
  return g.cast(rankOf(x) < 2 ? g.reshape(x, [1, -1]) : g.op("Flatten", [x]), dtype);
}

function postTransformed(g: Composer, scores: GraphValue, transform: PostTransform): GraphValue {
  if (transform === "NONE") return scores;
  if (transform !== "SOFTMAX_ZERO")
    return g.op(transform === "LOGISTIC" ? "Sigmoid" : need(transform === "SOFTMAX" && "Softmax"), [scores]);
  const isZero = g.math("LessOrEqual", g.math("Abs", scores), 1e-7);
  return g.where(isZero, 0, g.op("Softmax", [g.where(isZero, -Infinity, scores)]));
}

/** A regressor's one output, or a classifier's two. */
function predictions(g: Composer, raw: GraphValue, { binary, transform, labels }: Scoring, dtype: DType): GraphValue[] {
  const scores = binary === undefined ? raw : g.concat([g.minus(binary === "probability" ? 1 : 0, raw), raw], 1);
  const values = g.cast(postTransformed(g, scores, transform), dtype);
  return labels ? [g.gather(g.constant(labels), g.op("ArgMax", [scores], { axis: 1, keepdims: 0 })), values] : [values];
}

const linearModel: Expansion = (g, [x], node) => {
  const model = parseLinearModel(node);
  const rows = featureRows(g, x);
  const weights = g.tensor(dtypeOf(rows), [model.scoreCount, model.featureCount], model.weights);
  const intercepts = g.tensor(dtypeOf(rows), [model.scoreCount], model.intercepts);
  return predictions(g, g.op("Gemm", [rows, weights, intercepts], { transB: 1 }), model, "float32");
};

function levelsOf({ roots, branches }: TreeEnsemble): number {
  let levels = 0;
  for (let links = roots.filter((link) => link >= 0); links.length > 0; levels++) {
    need(levels < MOST_TREE_LEVELS);
    links = [...new Set(links.flatMap((link) => [branches[link].ifTrue, branches[link].ifFalse]))].filter(
      (link) => link >= 0,
    );
  }
  return levels;
}

/** Whether a feature passes when it is below, at and above `rounded`, the nearest threshold that its dtype has, and when it is NaN. */
function outcomesOf({ mode, threshold, missingIsTrue }: TreeBranch, rounded: number): boolean[] {
  need(mode !== "MEMBER" && !Number.isNaN(threshold));
  const sides = [/^(LEQ|LT|NEQ)$/, /^(LEQ|GTE|EQ)$/, /^(GTE|GT|NEQ)$/].map((passing) => passing.test(mode));
  return [
    sides[0],
    sides[rounded < threshold ? 0 : rounded > threshold ? 2 : 1],
    sides[2],
    missingIsTrue || mode === "NEQ",
  ];
}

/** The same trees with nothing after their sums: the form for which a backend may have a kernel. */
function rawScores(g: Composer, x: GraphValue, { op, attributes }: Node, ensemble: TreeEnsemble): GraphValue {
  const given = [...attributes].filter(([name]) => name !== "post_transform");
  if (op !== "TreeEnsembleClassifier") return g.op(`ai.onnx.ml.${op}`, [x], Object.fromEntries(given));
  const trees = given.filter(([name]) => /^(nodes|class)_/.test(name));
  const { base, scoreCount, binary } = ensemble;
  return g.op("ai.onnx.ml.TreeEnsembleRegressor", [x], {
    ...Object.fromEntries(trees.map(([name, value]) => [name.replace(/^class/, "target"), value])),
    ...(binary && { target_ids: attributes.ints("class_ids").map(() => 0) }),
    ...(base.length > 0 && { base_values: base }),
    n_targets: scoreCount,
  });
}

/** Walks all the trees at once, a level at a time, by tables in which the leaves follow the branches and lead to themselves. */
const treeEnsemble: Expansion = (g, [x], node) => {
  const ensemble = parseTreeEnsemble(node);
  const { roots, branches, leaves, aggregate, base, scoreCount } = ensemble;
  need(/SUM|AVERAGE/.test(aggregate) && roots.length > 0 && leaves.length * scoreCount <= MOST_LEAF_SCORES);
  // A regressor of one target would not add up the weights of a leaf.
  const fitsRegressor = x.dtype === "float32" && (scoreCount > 1 || leaves.every(({ length }) => length <= 1));
  if (fitsRegressor && (ensemble.labels !== undefined || ensemble.transform !== "NONE"))
    return predictions(g, rawScores(g, x, node, ensemble), ensemble, "float32");
  const rows = featureRows(g, x, isInteger(x.dtype) ? "float64" : undefined);
  const dtype = dtypeOf(rows);
  need(fixedDim(rows, 1) >= ensemble.featureCount);
  const indexOf = (link: number): number => (link >= 0 ? link : branches.length + ~link);
  const table = (of: DType, values: readonly number[]): GraphValue => g.tensor(of, [values.length], values);
  const round = dtype === "float32" ? Math.fround : Number;
  const features = table("int32", [...branches.map(({ feature }) => feature), ...leaves.map(() => 0)]);
  const thresholds = table(dtype, [...branches.map(({ threshold }) => threshold), ...leaves.map(() => 0)]);
  const next = table("int32", [
    ...branches.flatMap((branch) =>
      outcomesOf(branch, round(branch.threshold)).map((passes) => indexOf(passes ? branch.ifTrue : branch.ifFalse)),
    ),
    ...leaves.flatMap((_, leaf) => new Array<number>(4).fill(indexOf(~leaf))),
  ]);
  let reached = g.expand(table("int32", roots.map(indexOf)), [g.size(rows, 0), roots.length]);
  for (let level = levelsOf(ensemble); level > 0; level--) {
    const compared = [
      g.op("GatherElements", [rows, g.gather(features, reached)], { axis: 1 }),
      g.gather(thresholds, reached),
    ];
    const outcome = ["Less", "Equal", "Greater"].reduce(
      (rest, op, i) => g.where(g.op(op, compared), i, rest),
      g.scalar("int32", 3),
    );
    reached = g.gather(next, g.plus(g.times(reached, 4), outcome));
  }
  const weights = new Float64Array(leaves.length * scoreCount);
  for (const [i, leaf] of leaves.entries())
    for (const { target, weight } of leaf) weights[i * scoreCount + target] += weight;
  const sums = g.reduce(
    "Sum",
    g.gather(g.tensor(dtype, [leaves.length, scoreCount], weights), g.minus(reached, branches.length)),
    [1],
    false,
  );
  const scores = g.plus(
    aggregate === "AVERAGE" ? g.over(sums, roots.length) : sums,
    base.length > 0 ? table(dtype, base) : undefined,
  );
  return predictions(g, scores, ensemble, node.op === "TreeEnsemble" ? dtypeOf(x) : "float32");
};

export const predictors: Expansions = {
  LinearClassifier: linearModel,
  LinearRegressor: linearModel,
  TreeEnsemble: treeEnsemble,
  TreeEnsembleClassifier: treeEnsemble,
  TreeEnsembleRegressor: treeEnsemble,
};
