import type { OperatorFamily } from "../definition.ts";
import { convolves, multiplies } from "../multiply-adds.ts";
import { canonical, loweredIn } from "../traits.ts";
import {
  convIntegerRule,
  dequantizeRule,
  dynamicQuantizeRule,
  matMulIntegerRule,
  qLinearConvRule,
  qLinearMatMulRule,
  quantizeRule,
} from "./rules.ts";

export const quantization: OperatorFamily = {
  domain: "",
  operators: {
    ConvInteger: [convIntegerRule, canonical, convolves()],
    DequantizeLinear: [dequantizeRule, canonical],
    DynamicQuantizeLinear: [dynamicQuantizeRule, loweredIn("quantized")],
    MatMulInteger: [matMulIntegerRule, canonical, multiplies()],
    QLinearConv: [qLinearConvRule, convolves(3), loweredIn("quantized")],
    QLinearMatMul: [qLinearMatMulRule, multiplies(3), loweredIn("quantized")],
    QuantizeLinear: [quantizeRule, canonical],
  },
  kernels: () => import("./kernels.ts"),
};
