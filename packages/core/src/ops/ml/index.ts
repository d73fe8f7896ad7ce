import type { OperatorFamily } from "../definition.ts";
import { likeFirstInput } from "../dims.ts";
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
  rules: {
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
    SVMClassifier: classifierRule,
    SVMRegressor: regressorRule,
    Scaler: floatsLikeInputRule,
    TreeEnsemble: regressorRule,
    TreeEnsembleClassifier: classifierRule,
    TreeEnsembleRegressor: regressorRule,
    ZipMap: zipMapRule,
  },
  kernels: () => import("./kernels.ts"),
};
