import type { OperatorFamily } from "../definition.ts";

export const indexing: OperatorFamily = { domain: "", rules: {}, kernels: () => import("./kernels.ts") };
