import type { Kernels } from "../definition.ts";
import { concatKernel } from "./concat.ts";
import { constantKernel, constantOfShapeKernel, givenTensorFillKernel } from "./constant.ts";
import { dropoutKernel } from "./dropout.ts";
import { expandKernel, tileKernel } from "./expand.ts";
import { gatherKernel } from "./gather.ts";
import { padKernel } from "./pad.ts";
import { rangeKernel } from "./range.ts";
import { viewKernel } from "./reshape.ts";
import { shapeKernel, sizeKernel } from "./shape.ts";
import { sliceKernel } from "./slice.ts";
import { splitKernel } from "./split.ts";
import { transposeKernel } from "./transpose.ts";

export const kernels: Kernels = {
  Concat: concatKernel,
  Constant: constantKernel,
  ConstantOfShape: constantOfShapeKernel,
  Dropout: dropoutKernel,
  DynamicSlice: sliceKernel,
  Expand: expandKernel,
  Flatten: viewKernel,
  Gather: gatherKernel,
  GivenTensorFill: givenTensorFillKernel,
  Identity: (node) => node.inputs,
  Pad: padKernel,
  Range: rangeKernel,
  Reshape: viewKernel,
  Shape: shapeKernel,
  Size: sizeKernel,
  Slice: sliceKernel,
  Split: splitKernel,
  Squeeze: viewKernel,
  Tile: tileKernel,
  Transpose: transposeKernel,
  Unsqueeze: viewKernel,
};
