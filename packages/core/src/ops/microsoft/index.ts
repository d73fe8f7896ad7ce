import type { OperatorFamily } from "../definition.ts";

export const microsoft: OperatorFamily = { domain: "com.microsoft", rules: {}, kernels: () => import("./kernels.ts") };
