import type { Kernels } from "../definition.ts";
import { causalConv, conv } from "./conv.kernel.ts";
import { col2Im, convTranspose } from "./conv-transpose.kernel.ts";
import { deformConv } from "./deform-conv.kernel.ts";
import { averagePool, lpPool, maxPool, maxUnpool } from "./pool.kernel.ts";

export const kernels: Kernels = {
  AveragePool: averagePool,
  CausalConvWithState: causalConv,
  Col2Im: col2Im,
  Conv: conv,
  ConvTranspose: convTranspose,
  DeformConv: deformConv,
  GlobalAveragePool: averagePool,
  GlobalLpPool: lpPool,
  GlobalMaxPool: maxPool,
  LpPool: lpPool,
  MaxPool: maxPool,
  MaxUnpool: maxUnpool,
};
