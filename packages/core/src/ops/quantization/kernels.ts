import type { Kernels } from "../definition.ts";
import { dequantizeLinear, quantizeDynamically, quantizeLinear } from "./linear.kernel.ts";
import { convInteger, matMulInteger, qLinearConv, qLinearMatMul } from "./products.kernel.ts";

export const kernels: Kernels = {
  ConvInteger: convInteger,
  DequantizeLinear: dequantizeLinear,
  DynamicQuantizeLinear(node) {
    const { codes, scale, zeroPoint } = quantizeDynamically(node, node.tensor(0));
    return [codes, scale, zeroPoint];
  },
  MatMulInteger: matMulInteger,
  QLinearConv: qLinearConv,
  QLinearMatMul: qLinearMatMul,
  QuantizeLinear: quantizeLinear,
};
