import type { OperatorFamily } from "../definition.ts";

export const training: OperatorFamily = {
  domain: "ai.onnx.preview.training",
  rules: {},
  kernels: () => import("./kernels.ts"),
};
