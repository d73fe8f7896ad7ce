import type { OperatorFamily } from "../definition.ts";

export const linear: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
