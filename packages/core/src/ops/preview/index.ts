import type { OperatorFamily } from "../definition.ts";
import { flexAttentionRule } from "./flex-attention.ts";

export const preview: OperatorFamily = {
  domain: "ai.onnx.preview",
  rules: {
    FlexAttention: flexAttentionRule,
  },
  kernels: () => import("./kernels.ts"),
};
