import type { Kernels } from "../definition.ts";
import { arrayFeatureExtractor, binarizer, featureVectorizer, imputer, normalizer, scaler } from "./features.kernel.ts";
import { castMap, categoryMapper, dictVectorizer, labelEncoder, oneHotEncoder, zipMap } from "./lookup.kernel.ts";
import { linearModel, treeEnsemble } from "./models.kernel.ts";
import { svmClassifier, svmRegressor } from "./svm.kernel.ts";

export const kernels: Kernels = {
  ArrayFeatureExtractor: arrayFeatureExtractor,
  Binarizer: binarizer,
  CastMap: castMap,
  CategoryMapper: categoryMapper,
  DictVectorizer: dictVectorizer,
  FeatureVectorizer: featureVectorizer,
  Imputer: imputer,
  LabelEncoder: labelEncoder,
  LinearClassifier: linearModel,
  LinearRegressor: linearModel,
  Normalizer: normalizer,
  OneHotEncoder: oneHotEncoder,
  SVMClassifier: svmClassifier,
  SVMRegressor: svmRegressor,
  Scaler: scaler,
  TreeEnsemble: treeEnsemble,
  TreeEnsembleClassifier: treeEnsemble,
  TreeEnsembleRegressor: treeEnsemble,
  ZipMap: zipMap,
};
