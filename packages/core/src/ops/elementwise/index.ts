import type { OperatorFamily } from "../definition.ts";
import { kernels } from "./kernels.ts";

export const elementwise: OperatorFamily = { domain: "", rules: {}, kernels };
