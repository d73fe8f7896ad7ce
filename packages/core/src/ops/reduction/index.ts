import type { OperatorFamily } from "../definition.ts";
import { kernels } from "./kernels.ts";

export const reduction: OperatorFamily = { domain: "", rules: {}, kernels };
