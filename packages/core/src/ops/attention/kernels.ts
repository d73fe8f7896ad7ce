import type { Kernels } from "../definition.ts";
import { attention } from "./attention.kernel.ts";
import { linearAttention } from "./linear-attention.kernel.ts";
import { rotaryEmbedding } from "./rotary.kernel.ts";

export const kernels: Kernels = {
  Attention: attention,
  LinearAttention: linearAttention,
  RotaryEmbedding: rotaryEmbedding,
};
