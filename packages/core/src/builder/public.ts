export type { Annotation, Annotations } from "../graph/index.ts";
export type { Pass } from "../passes/named/pass.ts";
export type { MemoryPlan } from "../passes/named/plan-memory.ts";
export { listPasses, registerPass } from "../passes/named/registry.ts";
export type { Bindings } from "./compose.ts";
export type { LoopResult, LoopStart, LoopStep } from "./control-flow.ts";
export type { GraphOutputs } from "./finish.ts";
export { buildGraph, GraphBuilder, type GraphOptions, type Initializer } from "./graph-builder.ts";
export type { EncodeOptions } from "./helpers.ts";
export { listNodeAttributes, withControlDependencies, withNodeAttributes } from "./node-edits.ts";
export type { Literal, Operand } from "./operands.ts";
export {
  type AttributeInfo,
  getOperator,
  listOperators,
  type OperatorInfo,
  type ParameterInfo,
} from "./operator-info.ts";
export {
  linearizeRelus,
  mapInputs,
  preds,
  type Replacement,
  type RewriteOptions,
  replaceInput,
  rewrite,
  walk,
} from "./rewriting.ts";
export type { NodeOptions } from "./workspace.ts";
