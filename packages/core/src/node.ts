import "./files/node-files.ts";
import "./ops/node-kernels.ts";
import { enableGraphTools } from "./builder/tools.ts";

// In Node there is no download to save.
enableGraphTools();

export * from "./index.ts";
