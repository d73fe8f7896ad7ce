export * from "./error.ts";
export * from "./limits.ts";
export * from "./names.ts";
