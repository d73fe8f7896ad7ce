import type { OperatorFamily } from "../definition.ts";
import { canonical, decidedBy, loweredIn, selecting, sizedByData, superlinear } from "../traits.ts";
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
  operators: {
    CenterCropPad: [centerCropPadRule, decidedBy(1), loweredIn("indexing")],
    Compress: [compressRule, canonical, sizedByData],
    DepthToSpace: [depthToSpaceRule, loweredIn("layers")],
    EyeLike: [eyeLikeRule, loweredIn("indexing")],
    GatherElements: [gatherElementsRule, canonical, selecting],
    GatherND: [gatherNDRule, canonical, selecting],
    NonMaxSuppression: [nonMaxSuppressionRule, canonical, sizedByData, superlinear],
    NonZero: [nonZeroRule, canonical, sizedByData],
    OneHot: [oneHotRule, decidedBy(1), loweredIn("indexing")],
    ReverseSequence: [reverseSequenceRule, loweredIn("indexing")],
    Scatter: scatterElementsRule,
    ScatterElements: [scatterElementsRule, canonical],
    ScatterND: [scatterNDRule, canonical],
    SpaceToDepth: [spaceToDepthRule, loweredIn("layers")],
    TensorScatter: [tensorScatterRule, loweredIn("attention")],
    TopK: [topKRule, canonical, decidedBy(1)],
    Trilu: [triluRule, decidedBy(1), loweredIn("indexing")],
    Unique: [uniqueRule, canonical, sizedByData],
  },
  kernels: () => import("./kernels.ts"),
};
