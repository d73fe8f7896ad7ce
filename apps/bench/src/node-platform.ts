import type { Platform } from "./platform.ts";

export const node: Platform = {
  backends: {
    jit: () => import("@sardonyx/backend-jit"),
    wasm: () => import("@sardonyx/backend-wasm"),
    "cpu-native": () => import("@sardonyx/backend-cpu-native"),
  },
  engines: { "onnxruntime-web": () => import("onnxruntime-web"), "onnxruntime-node": () => import("onnxruntime-node") },
};
