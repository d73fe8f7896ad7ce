import { type Backend, registerBackend } from "@sardonyx/core";
import { makeWasmBackend, type WasmConfig } from "./backend.ts";

export type { WasmConfig };

export const wasmBackend: Backend<WasmConfig> = {
  ...makeWasmBackend(() => import("onnxruntime-web")),
  moduleUrl: import.meta.url,
};

registerBackend(wasmBackend);
