import "./runtime/node-files.ts";
import "./runtime/node-kernels.ts";

export * from "./index.ts";
