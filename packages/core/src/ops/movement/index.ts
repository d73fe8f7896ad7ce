import type { OperatorFamily } from "../definition.ts";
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
  rules: {
    Concat: concatRule,
    Constant: constantRule,
    ConstantOfShape: constantOfShapeRule,
    Dropout: dropoutRule,
    DynamicSlice: sliceRule,
    Expand: expandRule,
    Flatten: flattenRule,
    Gather: gatherRule,
    GivenTensorFill: givenTensorFillRule,
    Identity: (node) => [node.input(0)],
    Pad: padRule,
    Range: rangeRule,
    Reshape: reshapeRule,
    Shape: shapeRule,
    Size: sizeRule,
    Slice: sliceRule,
    Split: splitRule,
    Squeeze: squeezeRule,
    Tile: tileRule,
    Transpose: transposeRule,
    Unsqueeze: unsqueezeRule,
  },
  kernels,
};
