import type { OperatorFamily } from "../definition.ts";
import { attentionRule, linearAttentionRule, rotaryRule } from "./rules.ts";

export const attention: OperatorFamily = {
  domain: "",
  rules: {
    Attention: attentionRule,
    LinearAttention: linearAttentionRule,
    RotaryEmbedding: rotaryRule,
  },
  kernels: () => import("./kernels.ts"),
};
