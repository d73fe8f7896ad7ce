import type { OperatorFamily } from "../definition.ts";
import { lossRule } from "./rule.ts";

export const loss: OperatorFamily = {
  domain: "",
  rules: {
    NegativeLogLikelihoodLoss: lossRule,
    SoftmaxCrossEntropyLoss: lossRule,
  },
  kernels: () => import("./kernels.ts"),
};
