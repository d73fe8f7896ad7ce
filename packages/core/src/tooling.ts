// What the workspace's tools and tests may use beyond the public API and the kit. No backend imports it.
export { checkBackendName, findBackend, parseConfigOf } from "./backends/registry.ts";
export { defaultLimits, suggestNames } from "./errors/index.ts";
export { describeValueType } from "./files/model-data.ts";
export type { AttributeType } from "./graph/index.ts";
export { type Census, censusOf } from "./inspect/census.ts";
export { sampleTensor, withBatchOfOne } from "./inspect/samples.ts";
export { tableFromShorthand } from "./models/load-model.ts";
export {
  attributeFields,
  decode,
  encode,
  type Field,
  fieldsOf,
  joinChunks,
  LARGEST_FILE,
  type MessageName,
  readTensor,
  readValue,
  schema,
} from "./onnx/index.ts";
export {
  type AttributeInput,
  type AttributeInputs,
  allOperators,
  isPure,
  latestOpsets,
  multiplyAdds,
  type Operator,
  operatorNamed,
  type Parameter,
  packedBlocks,
  toAttributes,
  traitsOf,
} from "./ops/index.ts";
export { lowerGraph, optimizeGraph } from "./passes/index.ts";
export { referenceBackend } from "./reference/index.ts";
export type { Plan } from "./tables/plan.ts";
export { checkTable } from "./tables/profile-table.ts";
export { expandStatePatterns } from "./tables/state-patterns.ts";
export {
  allDTypes,
  arrayClassName,
  checkDType,
  type Dims,
  isTensor,
  mapTensors,
  typeOfValue,
  withoutOptional,
} from "./tensor/index.ts";
export { fitsDims, toValue } from "./tensor/values/convert.ts";
export { flatten } from "./tensor/values/nested.ts";
