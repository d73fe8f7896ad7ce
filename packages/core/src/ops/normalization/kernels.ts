import type { Kernels } from "../definition.ts";
import { lpNorm, lrn } from "./norms.kernel.ts";
import { batchNorm, groupNorm, layerNorm, meanVarianceNorm, rmsNorm } from "./standardize.kernel.ts";

export const kernels: Kernels = {
  BatchNormalization: batchNorm,
  GroupNormalization: groupNorm,
  InstanceNormalization: groupNorm,
  LayerNormalization: layerNorm,
  LpNormalization: lpNorm,
  LRN: lrn,
  MeanVarianceNormalization: meanVarianceNorm,
  RMSNormalization: rmsNorm,
  SimplifiedLayerNormalization: rmsNorm,
};
