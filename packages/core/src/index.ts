export * from "./builder/public.ts";
export { type ErrorCode, type Limits, SardonyxError } from "./errors/index.ts";
export type { Attribute, Attributes, Fact, Graph, GraphValue, Node } from "./graph/index.ts";
export type * from "./runtime/backend.ts";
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
export { type BackendStatus, listBackends, registerBackend } from "./runtime/registry.ts";
export type { Constant, Dim, Dims, DType, Tensor, TensorData, TypedArray, Value, ValueType } from "./tensor/index.ts";
