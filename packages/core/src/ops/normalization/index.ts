import type { OperatorFamily } from "../definition.ts";

export const normalization: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
