export type { Grain } from "./bands/index.ts";
export { type DressAll, splitHostOutputs } from "./canonical/dressing.ts";
export { repertoireOf } from "./canonical/index.ts";
export { type Compiled, type CompileOptions, compile, type Stage } from "./compile.ts";
export { Allocator, aligned } from "./memory/allocator.ts";
export { control, controlRegion } from "./memory/control.ts";
export { elementBytes, type Region, regionBytes } from "./program/region.ts";
export { type Fault, operationCount, type Port, type Step } from "./program/steps.ts";
export type { Target } from "./target.ts";
