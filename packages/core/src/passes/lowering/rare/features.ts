import type { GraphValue } from "../../../graph/index.ts";
import { isInteger } from "../../../tensor/index.ts";
import { type Composer, dtypeOf, fixedDim, need, rankOf } from "../../composer.ts";
import { type Expansion, type Expansions, inDomain } from "../../expansion.ts";
import { lpNorm } from "../arithmetic.ts";
import { labelEncoder } from "./label-encoder.ts";
import { featureRows, predictors } from "./predictors.ts";

/** A list with an item for each feature of `x`, or one for all. */
function byFeature(g: Composer, x: GraphValue, list: readonly (number | bigint)[]): GraphValue {
  need(list.length === 1 || (rankOf(x) <= 2 && fixedDim(x, -1) === list.length));
  return g.tensor(dtypeOf(x), list.length === 1 ? [] : [list.length], list);
}

const scaler: Expansion = (g, [given], { attributes }) => {
  const x = given.dtype === "float64" ? given : g.cast(given, "float32");
  const centred = g.minus(x, byFeature(g, x, attributes.floats("offset", [0])));
  return g.cast(g.times(centred, byFeature(g, x, attributes.floats("scale", [1]))), "float32");
};

const normalizer: Expansion = (g, [x], { attributes }) => {
  const rows = featureRows(g, x);
  const kind = attributes.choice("norm", ["MAX", "L1", "L2"]);
  const norm =
    kind === "MAX"
      ? g.reduce("Max", rows, [1])
      : lpNorm(g, rows, Number(kind[1]), (terms) => g.reduce("Sum", terms, [1]));
  return g.cast(g.reshapeLike(g.over(rows, g.where(g.math("Equal", norm, 0), 1, norm)), x), "float32");
};

const imputer: Expansion = (g, [x], { attributes }) => {
  const [missing, fills] = isInteger(x.dtype)
    ? [attributes.required("replaced_value_int64", "int"), attributes.required("imputed_value_int64s", "ints")]
    : [attributes.float("replaced_value_float"), attributes.floats("imputed_value_floats")];
  const isMissing = Number.isNaN(missing) ? g.math("IsNaN", x) : g.math("Equal", x, g.scalar(dtypeOf(x), missing));
  return g.where(isMissing, byFeature(g, x, fills), x);
};

/** An unknown category that must be an error is left to a backend that can report it. */
const oneHotEncoder: Expansion = (g, [x], { attributes }) => {
  const categories = attributes.required("cats_int64s", "ints");
  need(attributes.flag("zeros") && new Set(categories).size === categories.length);
  return g.cast(g.math("Equal", g.unsqueeze(g.cast(x, "int64"), -1), g.ints(categories)), "float32");
};

const features: Expansions = {
  Scaler: scaler,
  Normalizer: normalizer,
  Imputer: imputer,
  LabelEncoder: labelEncoder,
  OneHotEncoder: oneHotEncoder,

  Binarizer(g, [x], { attributes }) {
    const threshold = attributes.float("threshold");
    return g.cast(
      g.math(
        "Greater",
        x,
        isInteger(x.dtype) ? Math.floor(need(Math.abs(threshold) < 2 ** 31 && threshold)) : threshold,
      ),
      dtypeOf(x),
    );
  },

  ArrayFeatureExtractor(g, [x, indices]) {
    return g.gather(
      rankOf(x) === 1 ? g.unsqueeze(x, 0) : x,
      g.reshape(g.fromStartOnly(indices, g.size(x, -1)), [-1]),
      -1,
    );
  },

  FeatureVectorizer(g, inputs, { attributes }) {
    const columns = attributes.ints("inputdimensions").map((width, i) => {
      const rows = g.slice(featureRows(g, inputs[i], "float32"), 1, 0, width);
      return g.pad(rows, 1, 0, g.combine("Sub", width, g.size(rows, 1)));
    });
    return g.concat(columns, 1);
  },
};

export const expansions: Expansions = inDomain("ai.onnx.ml", { ...features, ...predictors });
