import type { OperatorFamily } from "../definition.ts";
import { einsumRule } from "./einsum.ts";
import { detRule, gemmRule, groupedMatMulRule, matMulRule } from "./rules.ts";

export const linear: OperatorFamily = {
  domain: "",
  rules: { Det: detRule, Einsum: einsumRule, Gemm: gemmRule, GroupedMatMul: groupedMatMulRule, MatMul: matMulRule },
  kernels: () => import("./kernels.ts"),
};
