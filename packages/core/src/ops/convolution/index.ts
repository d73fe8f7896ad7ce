import type { OperatorFamily } from "../definition.ts";

export const convolution: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
