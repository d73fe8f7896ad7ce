// What the workspace's backends may use beyond the public API. The root package does not export it.
export type {
  CompileContext,
  DeviceTensor,
  Executable,
  KernelProfile,
  Placement,
  RunContext,
  Verdict,
} from "./backends/backend.ts";
export { canonicalize, isHeldBy, lowerFor, type Repertoire, verdictOn } from "./backends/canonical.ts";
export {
  booleanField,
  type ConfigFields,
  choiceField,
  isJsonObject,
  listField,
  parseConfigFields,
  threadsField,
  toJsonObject,
} from "./backends/config.ts";
export type { Cost, CostedBackend } from "./backends/cost.ts";
export type { HeldTensor, OpenBackend } from "./backends/open.ts";
export { failUnsupported } from "./backends/support.ts";
export { type Assumption, assumptionOf, holds, isPinned, specializeInput } from "./compile/assumptions.ts";
export { optimizeForRun } from "./compile/prepare.ts";
export { dependsOnInputs, shapeDecidingInputs } from "./compile/shape-inputs.ts";
export {
  checkLimit,
  type ErrorCode,
  fail,
  inContext,
  type Limits,
  messageOf,
  quote,
  quoteAll,
  quoteIfOdd,
  SardonyxError,
  throwIfAborted,
} from "./errors/index.ts";
export { constantsOf, loadWeights, weightBytes } from "./files/weights.ts";
export {
  type Attribute,
  describeNode,
  describeValue,
  Graph,
  GraphValue,
  inputValue,
  type Json,
  Node,
  type NodeSpec,
  nodeLabel,
  printGraph,
  qualifiedOp,
  weightValue,
} from "./graph/index.ts";
export { prepareFixedTable } from "./models/fixed-table.ts";
export { encodeModel, newHeader, type PlaceTensor, type Proto, UniqueNames, writeModel } from "./onnx/index.ts";
export {
  type Activation,
  type ActivationName,
  broadcastDims,
  classLabels,
  convTransposeWindow,
  convWindow,
  copyStrided,
  Draft,
  evaluateNode,
  forEachRow,
  loadKernels,
  mainOpset,
  operatorOf,
  type PadMode,
  padSourceIndex,
  padsByAxis,
  parseTreeEnsemble,
  permutationOf,
  poolWindow,
  type Recurrence,
  type ResizeAxis,
  range,
  recurrenceOf,
  resizeTables,
  resolveAxes,
  resolveAxis,
  resolveIndex,
  type Slots,
  signatureAt,
  sliceRange,
  splitAtAxis,
  type TransposedWindow,
  type TreeBranch,
  type TreeEnsemble,
  traitsOf,
  transformGraph,
  type Visitor,
  type Window,
} from "./ops/index.ts";
export { resizedAxes, resizeModes, scaledSize } from "./ops/sampling/resize.ts";
export { checkResizedAxes, resizeOrder, tabulateResize } from "./ops/sampling/resize-tables.ts";
export { Composer, dimsOf, dtypeOf, fixedDim, need, rankOf, type Size } from "./passes/composer.ts";
export { adopt, type Expansion, type Expansions, tryExpansion } from "./passes/expansion.ts";
export {
  decompositionOf,
  FIRST_FAULT_INDEX,
  isRevised,
  loadAppendingAttention,
  loadLowerings,
  lowerNode,
  lowerNodes,
  replaceFaultyBodies,
  unifyOpsets,
  widenFloats,
} from "./passes/index.ts";
export { fromStart, listOf, numbersOf, scalarOf } from "./passes/match.ts";
export {
  allocateStorage,
  asStored,
  asValues,
  bytesOf,
  Constant,
  type Dim,
  type DType,
  dtypeInfo,
  elementCount,
  formatDims,
  formatType,
  integerRange,
  isBigInteger,
  isFixed,
  isFloat,
  isInteger,
  isNarrowFloat,
  isTensor,
  type NumberArray,
  packedByteLength,
  roundToNarrowFloat,
  type Scalar,
  sameDims,
  stridesOf,
  type Tensor,
  type TensorData,
  type TypedArray,
  tensorOf,
  tensorType,
  toNumbers,
  type Value,
  type ValueType,
  zeros,
} from "./tensor/index.ts";
export { webWorkerScripts } from "./workers/web-scripts.ts";
