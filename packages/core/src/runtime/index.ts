export type * from "./backend.ts";
export * from "./config.ts";
export * from "./registry.ts";
