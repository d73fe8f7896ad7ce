import type { Kernels } from "../definition.ts";

export const kernels: Kernels = {};
