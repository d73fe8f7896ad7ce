import type { OperatorFamily } from "../definition.ts";

export const activation: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
