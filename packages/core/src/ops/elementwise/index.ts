import type { OperatorFamily } from "../definition.ts";
import { kernels } from "./kernels.ts";
import {
  arithmeticRule,
  bitCastRule,
  bitShiftRule,
  castRule,
  clipRule,
  powRule,
  predicateRule,
  sharedRule,
  whereRule,
} from "./rules.ts";

export const elementwise: OperatorFamily = {
  domain: "",
  rules: {
    ...sharedRule(arithmeticRule, Object.keys(kernels)),
    ...sharedRule(predicateRule, ["Equal", "Less", "LessOrEqual", "Greater", "GreaterOrEqual", "IsNaN", "IsInf"]),
    BitCast: bitCastRule,
    BitShift: bitShiftRule,
    Cast: castRule,
    CastLike: castRule,
    Clip: clipRule,
    Pow: powRule,
    Where: whereRule,
  },
  kernels,
};
