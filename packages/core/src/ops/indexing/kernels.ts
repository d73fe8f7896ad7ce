import type { Kernels } from "../definition.ts";
import {
  centerCropPadKernel,
  depthToSpaceKernel,
  eyeLikeKernel,
  oneHotKernel,
  reverseSequenceKernel,
  spaceToDepthKernel,
  triluKernel,
} from "./arrange.kernel.ts";
import {
  gatherElementsKernel,
  gatherNDKernel,
  scatterElementsKernel,
  scatterNDKernel,
  tensorScatterKernel,
} from "./gather-scatter.kernel.ts";
import { compressKernel, nonZeroKernel, topKKernel, uniqueKernel } from "./select.kernel.ts";
import { nonMaxSuppressionKernel } from "./suppression.kernel.ts";

export const kernels: Kernels = {
  CenterCropPad: centerCropPadKernel,
  Compress: compressKernel,
  DepthToSpace: depthToSpaceKernel,
  EyeLike: eyeLikeKernel,
  GatherElements: gatherElementsKernel,
  GatherND: gatherNDKernel,
  NonMaxSuppression: nonMaxSuppressionKernel,
  NonZero: nonZeroKernel,
  OneHot: oneHotKernel,
  ReverseSequence: reverseSequenceKernel,
  Scatter: scatterElementsKernel,
  ScatterElements: scatterElementsKernel,
  ScatterND: scatterNDKernel,
  SpaceToDepth: spaceToDepthKernel,
  TensorScatter: tensorScatterKernel,
  TopK: topKKernel,
  Trilu: triluKernel,
  Unique: uniqueKernel,
};
