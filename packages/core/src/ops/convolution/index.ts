import type { OperatorFamily } from "../definition.ts";
import { convolves } from "../multiply-adds.ts";
import { canonical, decidedBy, loweredIn, superlinear } from "../traits.ts";
import { causalConvRule, col2ImRule, convRule, deformConvRule } from "./conv.ts";
import { globalPoolRule, maxUnpoolRule, poolRule } from "./pool.ts";

export const convolution: OperatorFamily = {
  domain: "",
  operators: {
    AveragePool: [poolRule, canonical, superlinear],
    CausalConvWithState: [causalConvRule, superlinear, loweredIn("attention")],
    Col2Im: [col2ImRule, decidedBy(1, 2), loweredIn("windows")],
    Conv: [convRule, canonical, convolves()],
    ConvTranspose: [convRule, canonical, convolves()],
    DeformConv: [deformConvRule, convolves(), loweredIn("sampling")],
    GlobalAveragePool: [globalPoolRule, superlinear],
    GlobalLpPool: [globalPoolRule, superlinear, loweredIn("layers")],
    GlobalMaxPool: [globalPoolRule, superlinear],
    LpPool: [poolRule, superlinear, loweredIn("windows")],
    MaxPool: [poolRule, canonical, superlinear],
    MaxUnpool: [maxUnpoolRule, decidedBy(2), loweredIn("windows")],
  },
  kernels: () => import("./kernels.ts"),
};
