import type { OperatorFamily } from "../definition.ts";

export const sequence: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
