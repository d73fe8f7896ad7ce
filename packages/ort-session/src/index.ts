export type { Env } from "onnxruntime-common";
export * from "./config.ts";
export type * from "./engine.ts";
export { engineError } from "./errors.ts";
export * from "./executable.ts";
export * from "./queue.ts";
export * from "./session.ts";
export * from "./support.ts";
export * from "./tensors.ts";
