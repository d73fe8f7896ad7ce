import type { OperatorFamily } from "../definition.ts";

export const random: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
