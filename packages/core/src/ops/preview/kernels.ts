import type { Kernels } from "../definition.ts";
import { flexAttention } from "./flex-attention.kernel.ts";

export const kernels: Kernels = {
  FlexAttention: flexAttention,
};
