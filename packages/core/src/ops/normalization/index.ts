import type { OperatorFamily } from "../definition.ts";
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
  rules: {
    BatchNormalization: batchNormRule,
    GroupNormalization: groupNormRule,
    InstanceNormalization: instanceNormRule,
    LayerNormalization: layerNormRule,
    LpNormalization: lpNormRule,
    LRN: lrnRule,
    MeanVarianceNormalization: meanVarianceRule,
    RMSNormalization: rmsNormRule,
    SimplifiedLayerNormalization: rmsNormRule,
  },
  kernels: () => import("./kernels.ts"),
};
