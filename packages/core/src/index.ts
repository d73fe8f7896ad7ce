import "./dispatch/core-backends.ts";

export type * from "./backends/backend.ts";
export type { BackendConfig, BackendConfigs, BackendName } from "./backends/built-in.ts";
export { type BackendStatus, listBackends, registerBackend } from "./backends/registry.ts";
export * from "./builder/public.ts";
export {
  type ComparedBackend,
  type CompareOptions,
  type Comparison,
  compareBackends,
  type ValueComparison,
} from "./compare/index.ts";
export { type ErrorCode, type Limits, SardonyxError } from "./errors/index.ts";
export {
  type LoadOptions,
  type ModelData,
  type ModelMetadata,
  type ModelSource,
  makeModelData,
  makeModelDataFromONNX,
  type Progress,
  type SaveOptions,
  type ValueDescription,
} from "./files/model-data.ts";
export type { Attribute, Attributes, Fact, Graph, GraphValue, Node } from "./graph/index.ts";
export { type ImageOptions, type ImagePixels, tensorFromImage } from "./images/image.ts";
export { type Inspection, inspectModel, type RunCost } from "./inspect/index.ts";
export { type LoadModelOptions, loadModel } from "./models/load-model.ts";
export type { InferOptions, Model, RunOptions } from "./models/model.ts";
export {
  type BuildOptions,
  type ModelBuilder,
  makeModel,
  makeModelBuilder,
} from "./models/model-builder.ts";
export {
  type CustomOperator,
  type OperatorCall,
  registerOperator,
  type TensorShape,
} from "./ops/register-operator.ts";
export { optimizeModelData } from "./tables/optimize-model-data.ts";
export type { InputProfile, OutputProfile } from "./tables/profile.ts";
export {
  makeVariableProfileTable,
  makeVariableProfileTableBuilder,
  type TableOptions,
  type VariableProfileTable,
  type VariableProfileTableBuilder,
} from "./tables/profile-table.ts";
export type { Constant, Dim, Dims, DType, Tensor, TensorData, TypedArray, Value, ValueType } from "./tensor/index.ts";
export type { FeedOf, TensorOf } from "./tensor/typed.ts";
export type { Feed } from "./tensor/values/convert.ts";
export { version } from "./version.ts";
