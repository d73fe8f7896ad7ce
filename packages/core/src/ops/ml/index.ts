import type { OperatorFamily } from "../definition.ts";
import { likeFirstInput } from "../dims.ts";
import { loweredIn, superlinear } from "../traits.ts";
import {
  arrayFeatureExtractorRule,
  castMapRule,
  categoryMapperRule,
  dictVectorizerRule,
  featureVectorizerRule,
  floatsLikeInputRule,
  labelEncoderRule,
  oneHotEncoderRule,
  zipMapRule,
} from "./features.ts";
import { classifierRule, regressorRule } from "./predictors.ts";

export const ml: OperatorFamily = {
  domain: "ai.onnx.ml",
  traits: loweredIn("features"),
  operators: {
    ArrayFeatureExtractor: arrayFeatureExtractorRule,
    Binarizer: likeFirstInput,
    CastMap: castMapRule,
    CategoryMapper: categoryMapperRule,
    DictVectorizer: dictVectorizerRule,
    FeatureVectorizer: featureVectorizerRule,
    Imputer: likeFirstInput,
    LabelEncoder: labelEncoderRule,
    LinearClassifier: classifierRule,
    LinearRegressor: regressorRule,
    Normalizer: floatsLikeInputRule,
    OneHotEncoder: oneHotEncoderRule,
    SVMClassifier: [classifierRule, superlinear],
    SVMRegressor: [regressorRule, superlinear],
    Scaler: floatsLikeInputRule,
    TreeEnsemble: [regressorRule, superlinear],
    TreeEnsembleClassifier: [classifierRule, superlinear],
    TreeEnsembleRegressor: [regressorRule, superlinear],
    ZipMap: zipMapRule,
  },
  kernels: () => import("./kernels.ts"),
};
