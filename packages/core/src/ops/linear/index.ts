import type { OperatorFamily } from "../definition.ts";
import { multiplies } from "../multiply-adds.ts";
import { canonical, hidingProducts, loweredIn, superlinear } from "../traits.ts";
import { einsumRule } from "./einsum.ts";
import { detRule, gemmRule, groupedMatMulRule, matMulRule } from "./rules.ts";

export const linear: OperatorFamily = {
  domain: "",
  operators: {
    Det: [detRule, superlinear, loweredIn("indexing")],
    Einsum: [einsumRule, hidingProducts, loweredIn("einsum")],
    Gemm: [gemmRule, multiplies()],
    GroupedMatMul: [groupedMatMulRule, multiplies(), loweredIn("layers")],
    MatMul: [matMulRule, canonical, multiplies()],
  },
  kernels: () => import("./kernels.ts"),
};
