import type { OperatorFamily } from "../definition.ts";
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
  rules: {
    ConvInteger: convIntegerRule,
    DequantizeLinear: dequantizeRule,
    DynamicQuantizeLinear: dynamicQuantizeRule,
    MatMulInteger: matMulIntegerRule,
    QLinearConv: qLinearConvRule,
    QLinearMatMul: qLinearMatMulRule,
    QuantizeLinear: quantizeRule,
  },
  kernels: () => import("./kernels.ts"),
};
