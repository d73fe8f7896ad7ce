import type { Platform } from "./platform.ts";

export const browser: Platform = {
  backends: { jit: () => import("@sardonyx/backend-jit"), wasm: () => import("@sardonyx/backend-wasm") },
  engines: { "onnxruntime-web": () => import("onnxruntime-web/wasm") },
};
