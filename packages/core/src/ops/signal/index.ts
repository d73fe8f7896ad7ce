import type { OperatorFamily } from "../definition.ts";

export const signal: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
