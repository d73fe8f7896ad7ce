import { alike, type OperatorFamily } from "../definition.ts";
import { canonical, decidedBy, loweredIn } from "../traits.ts";
import { kernels } from "./kernels.ts";
import { argExtremeRule, cumulativeRule, reduceRule } from "./rules.ts";

export const reduction: OperatorFamily = {
  domain: "",
  operators: {
    ...alike(Object.keys(kernels), reduceRule, canonical, decidedBy(1)),
    ...alike(["ReduceL1", "ReduceL2", "ReduceSumSquare"], reduceRule, decidedBy(1)),
    ...alike(["ReduceLogSum", "ReduceLogSumExp"], reduceRule, decidedBy(1), loweredIn("layers")),
    ...alike(["ArgMax", "ArgMin"], argExtremeRule, canonical),
    CumProd: [cumulativeRule, decidedBy(1), loweredIn("indexing")],
    CumSum: [cumulativeRule, canonical, decidedBy(1)],
  },
  kernels,
};
