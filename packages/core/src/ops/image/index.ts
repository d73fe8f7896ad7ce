import type { OperatorFamily } from "../definition.ts";

export const image: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
