import type { OperatorFamily } from "../definition.ts";

export const attention: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
