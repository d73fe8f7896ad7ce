import type { OperatorFamily } from "../definition.ts";
import { causalConvRule, col2ImRule, convRule, deformConvRule } from "./conv.ts";
import { globalPoolRule, maxUnpoolRule, poolRule } from "./pool.ts";

export const convolution: OperatorFamily = {
  domain: "",
  rules: {
    AveragePool: poolRule,
    CausalConvWithState: causalConvRule,
    Col2Im: col2ImRule,
    Conv: convRule,
    ConvTranspose: convRule,
    DeformConv: deformConvRule,
    GlobalAveragePool: globalPoolRule,
    GlobalLpPool: globalPoolRule,
    GlobalMaxPool: globalPoolRule,
    LpPool: poolRule,
    MaxPool: poolRule,
    MaxUnpool: maxUnpoolRule,
  },
  kernels: () => import("./kernels.ts"),
};
