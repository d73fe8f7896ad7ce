import type { OperatorFamily } from "../definition.ts";
import { hidingProducts, loweredIn } from "../traits.ts";
import { flexAttentionRule } from "./flex-attention.ts";

export const preview: OperatorFamily = {
  domain: "ai.onnx.preview",
  operators: {
    FlexAttention: [flexAttentionRule, hidingProducts, loweredIn("attention")],
  },
  kernels: () => import("./kernels.ts"),
};
