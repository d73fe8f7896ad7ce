import type { OperatorFamily } from "../definition.ts";

export const sampling: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
