import type { OperatorFamily } from "../definition.ts";
import { anyAttribute, loweredIn, superlinear } from "../traits.ts";
import {
  batchNormRule,
  groupNormRule,
  instanceNormRule,
  layerNormRule,
  lpNormRule,
  lrnRule,
  meanVarianceRule,
  rmsNormRule,
} from "./rules.ts";

export const normalization: OperatorFamily = {
  domain: "",
  operators: {
    BatchNormalization: batchNormRule,
    GroupNormalization: [groupNormRule, loweredIn("layers")],
    InstanceNormalization: [instanceNormRule, loweredIn("layers")],
    LayerNormalization: [layerNormRule, anyAttribute],
    LpNormalization: [lpNormRule, loweredIn("layers")],
    LRN: [lrnRule, superlinear, loweredIn("windows")],
    MeanVarianceNormalization: [meanVarianceRule, loweredIn("layers")],
    RMSNormalization: [rmsNormRule, loweredIn("layers")],
    SimplifiedLayerNormalization: [rmsNormRule, anyAttribute, loweredIn("layers")],
  },
  kernels: () => import("./kernels.ts"),
};
