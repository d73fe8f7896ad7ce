// The kernel IR, for the compiler's kernels and for the backends that turn it into code.
export type * from "./matrix.ts";
export * from "./primitives.ts";
export * from "./routine.ts";
export * from "./types.ts";
export * from "./values.ts";
