import type { Platform } from "./platform.ts";

export const node: Platform = {
  backends: {
    jit: () => import("@sardonyx/backend-jit"),
    "jit-native": () => import("@sardonyx/backend-jit-native"),
    wasm: () => import("@sardonyx/backend-wasm"),
    "cpu-native": () => import("@sardonyx/backend-cpu-native"),
  },
  engines: { "onnxruntime-web": () => import("onnxruntime-web"), "onnxruntime-node": () => import("onnxruntime-node") },
};
