import type { Kernels } from "../definition.ts";
import { affineGrid, gridSample } from "./grid.kernel.ts";
import { crop, maxRoiPool, roiAlign } from "./regions.kernel.ts";
import { resize } from "./resize.kernel.ts";

export const kernels: Kernels = {
  AffineGrid: affineGrid,
  Crop: crop,
  GridSample: gridSample,
  MaxRoiPool: maxRoiPool,
  Resize: resize,
  RoiAlign: roiAlign,
  Upsample: resize,
};
