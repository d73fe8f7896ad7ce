import type { OperatorFamily } from "../definition.ts";
import { hidingProducts, loweredIn } from "../traits.ts";
import { attentionRule, linearAttentionRule, rotaryRule } from "./rules.ts";

export const attention: OperatorFamily = {
  domain: "",
  traits: loweredIn("attention"),
  operators: {
    Attention: [attentionRule, hidingProducts],
    LinearAttention: [linearAttentionRule, hidingProducts],
    RotaryEmbedding: rotaryRule,
  },
  kernels: () => import("./kernels.ts"),
};
