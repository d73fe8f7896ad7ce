import type { OperatorFamily } from "../definition.ts";

export const recurrent: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
