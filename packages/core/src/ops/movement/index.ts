import type { OperatorFamily } from "../definition.ts";
import { anyAttribute, canonical, decidedBy, selecting } from "../traits.ts";
import { concatRule } from "./concat.ts";
import { constantOfShapeRule, constantRule, givenTensorFillRule } from "./constant.ts";
import { dropoutRule } from "./dropout.ts";
import { expandRule, tileRule } from "./expand.ts";
import { gatherRule } from "./gather.ts";
import { kernels } from "./kernels.ts";
import { padRule } from "./pad.ts";
import { rangeRule } from "./range.ts";
import { flattenRule, reshapeRule, squeezeRule, unsqueezeRule } from "./reshape.ts";
import { shapeRule, sizeRule } from "./shape.ts";
import { sliceRule } from "./slice.ts";
import { splitRule } from "./split.ts";
import { transposeRule } from "./transpose.ts";

export const movement: OperatorFamily = {
  domain: "",
  operators: {
    Concat: [concatRule, canonical, selecting],
    Constant: [constantRule, anyAttribute],
    ConstantOfShape: [constantOfShapeRule, canonical, decidedBy(0)],
    Dropout: [dropoutRule, decidedBy(2)],
    DynamicSlice: [sliceRule, anyAttribute],
    Expand: [expandRule, canonical, selecting, decidedBy(1)],
    Flatten: [flattenRule, selecting],
    Gather: [gatherRule, canonical, selecting],
    GivenTensorFill: [givenTensorFillRule, anyAttribute],
    Identity: [(node) => [node.input(0)], canonical, selecting],
    Pad: [padRule, canonical, decidedBy(1, 3)],
    Range: [rangeRule, canonical, decidedBy(0, 1, 2)],
    Reshape: [reshapeRule, canonical, selecting, decidedBy(1)],
    Shape: [shapeRule, canonical, selecting],
    Size: sizeRule,
    Slice: [sliceRule, canonical, selecting, decidedBy(1, 2, 3, 4)],
    Split: [splitRule, selecting, decidedBy(1)],
    Squeeze: [squeezeRule, selecting, decidedBy(1)],
    Tile: [tileRule, selecting, decidedBy(1)],
    Transpose: [transposeRule, canonical, selecting],
    Unsqueeze: [unsqueezeRule, selecting, decidedBy(1)],
  },
  kernels,
};
