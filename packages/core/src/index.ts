export * from "./builder/public.ts";
export { type ErrorCode, type Limits, SardonyxError } from "./errors/index.ts";
export type { Attribute, Attributes, Fact, Graph, GraphValue, Node } from "./graph/index.ts";
export type * from "./runtime/backend.ts";
export {
  type ComparedBackend,
  type CompareOptions,
  type Comparison,
  compareBackends,
  type ValueComparison,
} from "./runtime/compare/index.ts";
export { type LoadModelOptions, loadModel } from "./runtime/model/load-model.ts";
export type { InferOptions, Model, RunOptions } from "./runtime/model/model.ts";
export {
  type BackendConfig,
  type BuildOptions,
  type ModelBuilder,
  makeModel,
  makeModelBuilder,
} from "./runtime/model/model-builder.ts";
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
} from "./runtime/model-data.ts";
export {
  type CustomOperator,
  type OperatorCall,
  registerOperator,
  type TensorShape,
} from "./runtime/register-operator.ts";
export { type BackendStatus, listBackends, registerBackend } from "./runtime/registry.ts";
export { optimizeModelData } from "./runtime/table/optimize-model-data.ts";
export type { InputProfile, OutputProfile } from "./runtime/table/profile.ts";
export {
  makeVariableProfileTable,
  makeVariableProfileTableBuilder,
  type TableOptions,
  type VariableProfileTable,
  type VariableProfileTableBuilder,
} from "./runtime/table/profile-table.ts";
export { type ImageOptions, type ImagePixels, tensorFromImage } from "./runtime/values/image.ts";
export type { Constant, Dim, Dims, DType, Tensor, TensorData, TypedArray, Value, ValueType } from "./tensor/index.ts";
export type { Feed } from "./tensor/values/convert.ts";
export { version } from "./version.ts";
