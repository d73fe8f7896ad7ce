import type { OperatorFamily } from "../definition.ts";
import { loweredIn } from "../traits.ts";
import { lossRule } from "./rule.ts";

export const loss: OperatorFamily = {
  domain: "",
  traits: loweredIn("training"),
  operators: {
    NegativeLogLikelihoodLoss: lossRule,
    SoftmaxCrossEntropyLoss: lossRule,
  },
  kernels: () => import("./kernels.ts"),
};
