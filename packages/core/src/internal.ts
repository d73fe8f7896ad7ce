// What the workspace's own packages share beyond the public API. The root package does not export it.
export * from "./errors/index.ts";
export * from "./graph/index.ts";
export * from "./onnx/index.ts";
export * from "./ops/index.ts";
export { Composer, dimsOf, dtypeOf, fixedDim, need, rankOf, type Size } from "./passes/composer.ts";
export { adopt, type Expansion, type Expansions, tryExpansion } from "./passes/expansion.ts";
export * from "./passes/index.ts";
export { fromStart, listOf, numbersOf, scalarOf } from "./passes/match.ts";
export * from "./runtime/index.ts";
export * from "./tensor/index.ts";
export { fitsDims, toValue } from "./tensor/values/convert.ts";
export { flatten } from "./tensor/values/nested.ts";
