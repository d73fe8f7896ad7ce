import type { OperatorFamily } from "../definition.ts";

export const text: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
