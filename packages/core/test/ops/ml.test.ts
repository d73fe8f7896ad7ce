import { describe, expect, it } from "vitest";
import { tensorOf, toNumbers } from "../../src/tensor/index.ts";
import { errorOf, floats, inferOp, int64s, open, runOp } from "../support/operators.ts";

const run = (op, inputs, attributes, outputs = 1) => runOp(`ai.onnx.ml.${op}`, inputs, attributes, { outputs });
const first = async (...args) => (await run(...args))[0];
const strings = (...values) => tensorOf("string", [values.length], values);
const close = (values) => values.map((value) => expect.closeTo(value, 5));
const logistic = (x) => 1 / (1 + Math.exp(-x));

/** One split on the second feature at 0.5, with ids that are not positions. */
const stump = (prefix, weights, more = {}) => ({
  nodes_treeids: [7, 7, 7],
  nodes_nodeids: [0, 20, 10],
  nodes_modes: ["BRANCH_LEQ", "LEAF", "LEAF"],
  nodes_featureids: [1, 0, 0],
  nodes_values: [0.5, 0, 0],
  nodes_truenodeids: [10, 0, 0],
  nodes_falsenodeids: [20, 0, 0],
  [`${prefix}_treeids`]: [7, 7],
  [`${prefix}_nodeids`]: [10, 20],
  [`${prefix}_ids`]: [0, 0],
  [`${prefix}_weights`]: weights,
  ...more,
});
const rows = floats([3, 2], [9, 0.5, 9, 0.75, 9, NaN]);

describe("tree ensembles", () => {
  it("send a missing value the way that the branch says", async () => {
    const predict = async (more) =>
      toNumbers(await first("TreeEnsembleRegressor", [rows], stump("target", [1, 2], more)));
    expect(await predict({ base_values: [10] })).toEqual([11, 12, 12]);
    expect(await predict({ nodes_missing_value_tracks_true: [1, 0, 0] })).toEqual([1, 2, 1]);
  });

  it("count only the first of a leaf's weights for a lone target", async () => {
    const twice = { target_treeids: [7, 7, 7], target_nodeids: [10, 10, 20], target_ids: [0, 0, 0] };
    expect(toNumbers(await first("TreeEnsembleRegressor", [rows], stump("target", [1, 5, 2], twice)))).toEqual([
      1, 2, 2,
    ]);
  });

  it("read one score for two classes as a probability or as a margin", async () => {
    const classify = (weights, more) =>
      run(
        "TreeEnsembleClassifier",
        [rows],
        stump("class", weights, { classlabels_strings: ["no", "yes"], ...more }),
        2,
      );
    expect(await classify([0.25, 0.75])).toEqual([
      strings("no", "yes", "yes"),
      floats([3, 2], [0.75, 0.25, 0.25, 0.75, 0.25, 0.75]),
    ]);
    const [labels, scores] = await classify([0.25, 2], { post_transform: "LOGISTIC" });
    expect(labels).toEqual(strings("yes", "yes", "yes"));
    expect(toNumbers(scores)).toEqual(close([-0.25, 0.25, -2, 2, -2, 2].map(logistic)));
  });

  it("give a tie to the first class, though its weights are not exact", async () => {
    const sixths = { class_treeids: [7, 7, 7], class_nodeids: [10, 10, 10], class_ids: [0, 0, 0] };
    const attributes = stump("class", [1 / 6, 1 / 6, 1 / 6], { ...sixths, classlabels_int64s: [0, 1] });
    const outputs = await run("TreeEnsembleClassifier", [floats([2], [0, 0])], attributes, 2);
    expect(outputs).toEqual([int64s([0]), floats([1, 2], [0.5, 0.5])]);
  });

  it("test membership of sets, in doubles", async () => {
    const doubles = (...values) => tensorOf("float64", [values.length], values);
    const attributes = {
      n_targets: 2,
      tree_roots: [0],
      nodes_featureids: [0, 0],
      nodes_modes: tensorOf("uint8", [2], [6, 6]),
      nodes_splits: doubles(0, 0),
      membership_values: doubles(0.1, 3, NaN, 4, NaN),
      nodes_truenodeids: [0, 1],
      nodes_trueleafs: [1, 1],
      nodes_falsenodeids: [1, 2],
      nodes_falseleafs: [0, 1],
      leaf_targetids: [0, 1, 1],
      leaf_weights: doubles(0.1, 0.2, 0.3),
    };
    const scores = await first("TreeEnsemble", [tensorOf("float64", [3, 1], [0.1, 4, 5])], attributes);
    expect(scores).toEqual(tensorOf("float64", [3, 2], [0.1, 0, 0, 0.2, 0, 0.3]));
  });

  it.each([
    [{ nodes_truenodeids: [0, 0, 0] }, /make a cycle/],
    [{ nodes_truenodeids: [11, 0, 0] }, /the tree 7 has no node 11/],
    [{ nodes_featureids: [2, 0, 0] }, /a row has 2 features, but its trees need 3/],
    [{ nodes_values: [0.5] }, /"nodes_values" has 1 items, expected 3/],
    [{ nodes_modes: ["BRANCH_ODD", "LEAF", "LEAF"] }, /unknown mode "BRANCH_ODD"/],
    [{ target_ids: [0, 1] }, /the target 1, expected 0 to 0/],
  ])("refuse %j", async (fault, message) => {
    const error = await errorOf(() => run("TreeEnsembleRegressor", [rows], stump("target", [1, 2], fault)));
    expect(error.message).toMatch(message);
  });
});

describe("linear models and support vectors", () => {
  const identity = { coefficients: [1, 0, 0, 0, 1, 0, 0, 0, 1], targets: 3 };

  it("apply the transforms", async () => {
    const transformed = async (post_transform, values) =>
      toNumbers(await first("LinearRegressor", [floats([3], values)], { ...identity, post_transform }));
    expect(await transformed("SOFTMAX_ZERO", [0, 1, 1])).toEqual([0, 0.5, 0.5]);
    expect(await transformed("SOFTMAX", [1000, 1000, 0])).toEqual([0.5, 0.5, 0]);
    expect(await transformed("PROBIT", [0.5, 0.841345, 0.02275])).toEqual([0, 1, -2].map((z) => expect.closeTo(z, 2)));
  });

  it("give two scores for one row of coefficients", async () => {
    const attributes = { coefficients: [1, -1], intercepts: [1], classlabels_ints: [4, 5] };
    const outputs = await run("LinearClassifier", [floats([2, 2], [3, 1, 0, 3])], attributes, 2);
    expect(outputs).toEqual([int64s([5, 4]), floats([2, 2], [-3, 3, 2, -2])]);
  });

  it("refuse rows of another width", async () => {
    const error = await errorOf(() => run("LinearRegressor", [rows], identity));
    expect([error.code, error.message]).toEqual([
      "DimensionMismatch",
      expect.stringContaining("2 features, expected 3"),
    ]);
  });

  it("score each pair of classes when there are no probabilities", () => {
    const attributes = { classlabels_ints: [0, 1, 2, 3], support_vectors: [1] };
    const { outputs } = inferOp("ai.onnx.ml.SVMClassifier", [open("float32", ["n", 1])], attributes, { outputs: 2 });
    expect(outputs.map(({ dims }) => dims)).toEqual([["n"], ["n", 6]]);
  });
});

describe("features", () => {
  it("are encoded by label, NaN and wide integers included", async () => {
    const byFloat = { keys_floats: [NaN, 0.1], values_strings: ["none", "tenth"], default_string: "other" };
    expect(await first("LabelEncoder", [floats([3], [0.1, NaN, 1])], byFloat)).toEqual(
      strings("tenth", "none", "other"),
    );
    const wide = 2n ** 60n;
    const byInteger = { keys_int64s: [wide + 1n], values_int64s: [wide + 3n] };
    expect(await first("LabelEncoder", [int64s([wide, wide + 1n])], byInteger)).toEqual(int64s([-1, wide + 3n]));
  });

  it("map between categories in both directions", async () => {
    const attributes = { cats_strings: ["__proto__", "b"], cats_int64s: [5, 6] };
    expect(await first("CategoryMapper", [strings("__proto__", "constructor")], attributes)).toEqual(int64s([5, -1]));
    expect(await first("CategoryMapper", [int64s([6, 7])], attributes)).toEqual(strings("b", "_Unused"));
  });

  it("are one-hot, and an unknown category is zeros or an error", async () => {
    const [input, cats_strings] = [[strings("b", "c")], ["a", "b"]];
    expect(await first("OneHotEncoder", input, { cats_strings })).toEqual(floats([2, 2], [0, 1, 0, 0]));
    const error = await errorOf(() => run("OneHotEncoder", input, { cats_strings, zeros: 0 }));
    expect(error.message).toContain('"c" is not one of its 2 categories');
  });

  it("are picked, and joined to stated widths", async () => {
    const table = floats([2, 3], [1, 2, 3, 4, 5, 6]);
    expect(await first("ArrayFeatureExtractor", [table, int64s([2, 0])])).toEqual(floats([2, 2], [3, 1, 6, 4]));
    expect((await errorOf(() => run("ArrayFeatureExtractor", [table, int64s([3])]))).code).toBe("IndexOutOfRange");
    const joined = await first("FeatureVectorizer", [table, floats([2, 1], [7, 8])], { inputdimensions: [2, 2] });
    expect(joined).toEqual(floats([2, 4], [1, 2, 7, 0, 4, 5, 8, 0]));
  });

  it("are imputed in integers", async () => {
    const attributes = { imputed_value_int64s: [7, 8], replaced_value_int64: -1 };
    expect(await first("Imputer", [int64s([-1, 2, 3, -1], [2, 2])], attributes)).toEqual(int64s([7, 2, 3, 8], [2, 2]));
  });
});

describe("maps", () => {
  it("are made of scores", async () => {
    const maps = await first("ZipMap", [floats([2, 2], [0.25, 0.75, 1, 0])], { classlabels_int64s: [3, 4] });
    expect(maps.map((map) => [...map].flat())).toEqual([
      [3n, 0.25, 4n, 0.75],
      [3n, 1, 4n, 0],
    ]);
  });

  it("become vectors", async () => {
    const scores = new Map().set(3n, 1.5).set(1n, 2.5);
    expect(await first("DictVectorizer", [scores], { int64_vocabulary: [1, 2, 3] })).toEqual(
      floats([1, 3], [2.5, 0, 1.5]),
    );
    expect(await first("CastMap", [scores], { cast_to: "TO_INT64" })).toEqual(int64s([2, 1], [1, 2]));
    expect(await first("CastMap", [scores], { map_form: "SPARSE", max_map: 3 })).toEqual(floats([1, 3], [0, 2.5, 0]));
  });
});
