import type { OperatorFamily } from "../definition.ts";

export const ml: OperatorFamily = { domain: "ai.onnx.ml", rules: {}, kernels: () => import("./kernels.ts") };
