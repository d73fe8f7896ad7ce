export { joinChunks, totalLength } from "./bytes.ts";
export type { ModelHeader, ModelMetadata } from "./header.ts";
export * from "./read-model.ts";
export type { ExternalRange } from "./read-tensor.ts";
export * from "./read-value.ts";
