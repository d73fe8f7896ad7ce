import type { OperatorFamily } from "../definition.ts";
import { sharedRule } from "../elementwise/rules.ts";
import { kernels } from "./kernels.ts";
import { argExtremeRule, cumulativeRule, reduceRule } from "./rules.ts";

export const reduction: OperatorFamily = {
  domain: "",
  rules: {
    ...sharedRule(reduceRule, Object.keys(kernels)),
    ...sharedRule(argExtremeRule, ["ArgMax", "ArgMin"]),
    ...sharedRule(cumulativeRule, ["CumProd", "CumSum"]),
  },
  kernels,
};
