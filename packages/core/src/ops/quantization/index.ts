import type { OperatorFamily } from "../definition.ts";

export const quantization: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
