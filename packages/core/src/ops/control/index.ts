import type { OperatorFamily } from "../definition.ts";

export const control: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
