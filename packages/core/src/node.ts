import "./runtime/node-files.ts";
import "./runtime/node-kernels.ts";
import { enableGraphTools } from "./builder/tools.ts";

// In Node there is no download to save.
enableGraphTools();

export * from "./index.ts";
