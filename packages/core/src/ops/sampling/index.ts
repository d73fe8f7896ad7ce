import type { OperatorFamily } from "../definition.ts";
import { anyAttribute, canonical, decidedBy, loweredIn, superlinear } from "../traits.ts";
import { affineGridRule, gridSampleRule } from "./grid.ts";
import { cropRule, maxRoiPoolRule, roiAlignRule } from "./regions.ts";
import { resizeRule } from "./resize.ts";

export const sampling: OperatorFamily = {
  domain: "",
  operators: {
    AffineGrid: [affineGridRule, decidedBy(1), loweredIn("sampling")],
    Crop: [cropRule, anyAttribute],
    GridSample: [gridSampleRule, loweredIn("sampling")],
    MaxRoiPool: [maxRoiPoolRule, superlinear],
    Resize: [resizeRule, canonical, decidedBy(1, 2, 3)],
    RoiAlign: [roiAlignRule, superlinear, loweredIn("sampling")],
    Upsample: [resizeRule, decidedBy(1)],
  },
  kernels: () => import("./kernels.ts"),
};
