export * from "onnxruntime-common";
export { listSupportedBackends } from "./providers.ts";
