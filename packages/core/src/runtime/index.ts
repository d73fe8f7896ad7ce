export type * from "./backend.ts";
export * from "./config.ts";
export * from "./model-data.ts";
export { referenceBackend } from "./reference/index.ts";
export * from "./registry.ts";
export * from "./weights.ts";
export * from "./worker/web-scripts.ts";
