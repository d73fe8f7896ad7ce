import type { Platform } from "./platform.ts";

export const node: Platform = {
  backends: {
    "jit-native": () => import("@sardonyx/backend-jit-native"),
    jit: () => import("@sardonyx/backend-jit"),
    "cpu-native": () => import("@sardonyx/backend-cpu-native"),
    wasm: () => import("@sardonyx/backend-wasm"),
  },
  engines: { "onnxruntime-node": () => import("onnxruntime-node"), "onnxruntime-web": () => import("onnxruntime-web") },
};
