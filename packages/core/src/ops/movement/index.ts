import type { OperatorFamily } from "../definition.ts";
import { kernels } from "./kernels.ts";

export const movement: OperatorFamily = { domain: "", rules: {}, kernels };
