import { type DType, elementCount, type GraphValue, range, tensorOf } from "@sardonyx/core/kit";
import { type AttributeInputs, operatorNamed, toAttributes } from "@sardonyx/core/tooling";
import type { Generators, Sketch } from "./sketch.ts";

const MODES = ["LEQ", "LEQ", "LT", "GTE", "GT", "EQ", "NEQ"];
const TRANSFORMS = ["NONE", "SOFTMAX", "LOGISTIC"];
const FEATURES = 5;

/** By default in opset 1, which exporters still write. */
function model(s: Sketch, op: string, x: GraphValue, attributes: AttributeInputs, opset = 1): readonly GraphValue[] {
  const key = { op, domain: "ai.onnx.ml", opset };
  const outputNames = op.endsWith("Classifier") ? ["label", "scores"] : ["scores"];
  const typed = toAttributes(
    attributes,
    operatorNamed(key)?.signatures.findLast(({ since }) => since <= opset),
  );
  return s.add({ ...key, inputs: [x], outputNames, attributes: typed }).outputs;
}

function rows(s: Sketch): GraphValue {
  return s.input("float32", [s.random.size(9), FEATURES]);
}

/** Small whole numbers, which often equal a threshold, and some missing values. */
function coarseRows(s: Sketch): GraphValue {
  const count = s.random.size(20);
  const draw = (): number => (s.random.chance(0.1) ? Number.NaN : s.random.int(-2, 2));
  return s.fed(() => tensorOf("float32", [count, FEATURES], range(count * FEATURES).map(draw)));
}

/** Trees of uneven depth, where every leaf has a weight for each of `targets` targets. */
function trees({ random }: Sketch, prefix: "class" | "target", targets: number, leastWeight = -1): AttributeInputs {
  const nodes = range(random.int(1, 6)).flatMap((tree) => {
    const depths = [0];
    const made = [];
    for (const [id, depth] of depths.entries()) {
      const child = depth < 4 && random.chance(0.75) ? depths.push(depth + 1, depth + 1) - 2 : 0;
      made.push({ tree, id, child });
    }
    return made;
  });
  const weights = nodes.flatMap((node) => range(node.child === 0 ? targets : 0).map((target) => ({ ...node, target })));
  return {
    nodes_treeids: nodes.map(({ tree }) => tree),
    nodes_nodeids: nodes.map(({ id }) => id),
    nodes_modes: nodes.map(({ child }) => (child === 0 ? "LEAF" : `BRANCH_${random.pick(MODES)}`)),
    nodes_featureids: random.ints(nodes.length, 0, FEATURES - 1),
    nodes_values: random.ints(nodes.length, -1, 1),
    nodes_missing_value_tracks_true: random.ints(nodes.length, 0, 1),
    nodes_truenodeids: nodes.map(({ child }) => child),
    nodes_falsenodeids: nodes.map(({ child }) => child && child + 1),
    [`${prefix}_treeids`]: weights.map(({ tree }) => tree),
    [`${prefix}_nodeids`]: weights.map(({ id }) => id),
    [`${prefix}_ids`]: weights.map(({ target }) => target),
    // The first is the least, so that a model whose weights may be negative always has one that is.
    [`${prefix}_weights`]: random.floats(weights.length, leastWeight, 0.4).with(0, leastWeight),
  };
}

function treeClassifier(s: Sketch): readonly GraphValue[] {
  const classes = s.random.int(2, 5);
  const isForest = classes === 2 && s.random.chance();
  const targets = classes === 2 ? 1 : classes;
  return model(s, "TreeEnsembleClassifier", coarseRows(s), {
    ...trees(s, "class", targets, isForest ? 0 : -1),
    classlabels_int64s: range(classes),
    base_values: s.maybe(() => s.random.floats(targets)),
    post_transform: isForest ? "NONE" : classes === 2 ? "LOGISTIC" : s.random.pick(TRANSFORMS),
  });
}

function treeRegressor(s: Sketch): readonly GraphValue[] {
  const n_targets = s.random.int(1, 3);
  return model(s, "TreeEnsembleRegressor", coarseRows(s), {
    ...trees(s, "target", n_targets),
    n_targets,
    base_values: s.maybe(() => s.random.floats(n_targets)),
    aggregate_function: s.random.pick(["SUM", "SUM", "AVERAGE", "MIN", "MAX"]),
  });
}

function linearModel(s: Sketch): readonly GraphValue[] {
  const count = s.random.int(2, 5);
  const line = { coefficients: s.random.floats(count * FEATURES), intercepts: s.random.floats(count) };
  if (s.random.chance()) return model(s, "LinearRegressor", rows(s), { ...line, targets: count });
  const post_transform = s.random.pick(TRANSFORMS);
  return model(s, "LinearClassifier", rows(s), { ...line, post_transform, classlabels_ints: range(count, 10) });
}

function supportVectors(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const sizes = random.ints(random.int(2, 4), 1, 3);
  const [count, pairs] = [sizes.reduce((a, b) => a + b), (sizes.length * (sizes.length - 1)) / 2];
  const kernel = {
    kernel_type: random.pick(["LINEAR", "POLY", "RBF", "SIGMOID"]),
    kernel_params: [0.3, 0.5, random.int(2, 3)],
    support_vectors: random.floats(count * FEATURES),
  };
  if (random.chance(0.3)) {
    return model(s, "SVMRegressor", rows(s), {
      ...kernel,
      n_supports: count,
      coefficients: random.floats(count),
      rho: [0.2],
    });
  }
  return model(s, "SVMClassifier", rows(s), {
    ...kernel,
    ...s.maybe(() => ({ prob_a: random.floats(pairs, -2, -1), prob_b: random.floats(pairs) })),
    vectors_per_class: sizes,
    coefficients: random.floats(count * (sizes.length - 1)),
    rho: random.floats(pairs),
    classlabels_ints: range(sizes.length, 10),
  });
}

function preprocessing(s: Sketch): readonly GraphValue[] {
  const perFeature = (): number[] => s.random.floats(FEATURES);
  return s.random.pick([
    () => model(s, "Scaler", rows(s), { offset: perFeature(), scale: perFeature() }),
    () => model(s, "Normalizer", rows(s), { norm: s.random.pick(["MAX", "L1", "L2"]) }),
    () => model(s, "Binarizer", rows(s), { threshold: 0.5 }),
    () => model(s, "Imputer", coarseRows(s), { imputed_value_floats: perFeature(), replaced_value_float: Number.NaN }),
    () => model(s, "OneHotEncoder", s.input("int64"), { cats_int64s: [3, -1, 0, 7] }),
  ])();
}

/** Keys close together, far apart or fractional. onnxruntime finds NaN from version 4, and takes repeats right before it. */
function labelEncoder(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const opset = random.pick([2, 3, 4]);
  const dtypes = opset === 4 && random.chance() ? (["int64", "float64"] as const) : (["int64", "float32"] as const);
  const [keyDType, valueDType] = [random.pick(dtypes), random.pick(dtypes)];
  const count = random.pick([1, 2, random.size(), random.size(600)]);
  const step = random.pick(keyDType === "int64" ? [1, 3, 1000, 2 ** 40] : [1, 3, 1000, 0.25]);
  const whole = random.ints(count, -count, count).map((key) => key * step);
  const special = keyDType === "int64" ? [] : [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, Number.NaN];
  const drawn = [...whole, ...special.filter((key) => random.chance(0.2) && (opset === 4 || !Number.isNaN(key)))];
  const keys = opset === 4 ? [...new Set(drawn)] : drawn;
  const values = Array.from(random.tensor(valueDType, [keys.length], [-99, 99]).data as ArrayLike<number>, Number);
  const listed = (side: string, dtype: DType, items: number[]): AttributeInputs =>
    dtypes[1] === "float64"
      ? { [`${side}_tensor`]: tensorOf(dtype, [items.length], items) }
      : { [`${side}_${dtype === "int64" ? "int64s" : "floats"}`]: items };
  const fallback =
    dtypes[1] === "float64"
      ? { default_tensor: tensorOf(valueDType, [1], [7]) }
      : s.maybe(() => (valueDType === "int64" ? { default_int64: 7 } : { default_float: Number.NaN }));
  const dims = random.dims(random.int(1, 2), 100);
  const draw = (): number =>
    random.chance(0.1)
      ? random.pick([0, 2 ** 32, ...special])
      : random.pick(keys) + random.pick([0, 0, 0, 1, -step, special.length > 0 ? 0.5 : -1]);
  const x = s.fed(() => tensorOf(keyDType, dims, range(elementCount(dims)).map(draw)));
  const attributes = { ...listed("keys", keyDType, keys), ...listed("values", valueDType, values), ...fallback };
  return model(s, "LabelEncoder", x, attributes, opset);
}

export const classicalGenerators: Generators = {
  TreeEnsembleClassifier: treeClassifier,
  TreeEnsembleRegressor: treeRegressor,
  LinearModel: linearModel,
  SVM: supportVectors,
  Preprocessing: preprocessing,
  LabelEncoder: labelEncoder,
};
