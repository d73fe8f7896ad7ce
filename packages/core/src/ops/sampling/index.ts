import type { OperatorFamily } from "../definition.ts";
import { affineGridRule, gridSampleRule } from "./grid.ts";
import { cropRule, maxRoiPoolRule, roiAlignRule } from "./regions.ts";
import { resizeRule } from "./resize.ts";

export const sampling: OperatorFamily = {
  domain: "",
  rules: {
    AffineGrid: affineGridRule,
    Crop: cropRule,
    GridSample: gridSampleRule,
    MaxRoiPool: maxRoiPoolRule,
    Resize: resizeRule,
    RoiAlign: roiAlignRule,
    Upsample: resizeRule,
  },
  kernels: () => import("./kernels.ts"),
};
