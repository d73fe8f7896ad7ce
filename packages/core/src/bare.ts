// What `sardonyx/onnxruntime` needs beyond the kit. It is an entry of its own, so that no other page carries it.
export { isHeld } from "./backends/open.ts";
export { configureBackend } from "./backends/registry.ts";
export { readModelData } from "./files/model-data.ts";
export { type BareModel, loadBareModel } from "./models/bare-model.ts";
export { packElements, unpackElements } from "./tensor/packing.ts";
