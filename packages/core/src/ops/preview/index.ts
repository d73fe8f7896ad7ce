import type { OperatorFamily } from "../definition.ts";

export const preview: OperatorFamily = { domain: "ai.onnx.preview", rules: {}, kernels: () => import("./kernels.ts") };
