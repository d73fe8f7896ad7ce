import type { OperatorFamily } from "../definition.ts";
import {
  centerCropPadRule,
  depthToSpaceRule,
  eyeLikeRule,
  oneHotRule,
  reverseSequenceRule,
  spaceToDepthRule,
  triluRule,
} from "./arrange.ts";
import {
  gatherElementsRule,
  gatherNDRule,
  scatterElementsRule,
  scatterNDRule,
  tensorScatterRule,
} from "./gather-scatter.ts";
import { compressRule, nonMaxSuppressionRule, nonZeroRule, topKRule, uniqueRule } from "./select.ts";

export const indexing: OperatorFamily = {
  domain: "",
  rules: {
    CenterCropPad: centerCropPadRule,
    Compress: compressRule,
    DepthToSpace: depthToSpaceRule,
    EyeLike: eyeLikeRule,
    GatherElements: gatherElementsRule,
    GatherND: gatherNDRule,
    NonMaxSuppression: nonMaxSuppressionRule,
    NonZero: nonZeroRule,
    OneHot: oneHotRule,
    ReverseSequence: reverseSequenceRule,
    Scatter: scatterElementsRule,
    ScatterElements: scatterElementsRule,
    ScatterND: scatterNDRule,
    SpaceToDepth: spaceToDepthRule,
    TensorScatter: tensorScatterRule,
    TopK: topKRule,
    Trilu: triluRule,
    Unique: uniqueRule,
  },
  kernels: () => import("./kernels.ts"),
};
