import type { OperatorFamily } from "../definition.ts";
import { einsumRule } from "./einsum.ts";
import { detRule, gemmRule, matMulRule } from "./rules.ts";

export const linear: OperatorFamily = {
  domain: "",
  rules: { Det: detRule, Einsum: einsumRule, Gemm: gemmRule, MatMul: matMulRule },
  kernels: () => import("./kernels.ts"),
};
