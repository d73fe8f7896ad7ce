import type { OperatorFamily } from "../definition.ts";

export const loss: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
