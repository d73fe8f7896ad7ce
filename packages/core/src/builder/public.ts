export type { Annotation, Annotations } from "../graph/index.ts";
export type { Pass } from "../passes/named/pass.ts";
export type { MemoryPlan } from "../passes/named/plan-memory.ts";
export { listPasses, registerPass } from "../passes/named/registry.ts";
