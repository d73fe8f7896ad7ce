import { alike, type OperatorFamily } from "../definition.ts";
import { byElement, canonical, loweredIn, selecting } from "../traits.ts";
import { kernels } from "./kernels.ts";
import {
  arithmeticRule,
  bitCastRule,
  bitShiftRule,
  castRule,
  clipRule,
  powRule,
  predicateRule,
  whereRule,
} from "./rules.ts";

export const elementwise: OperatorFamily = {
  domain: "",
  traits: byElement,
  operators: {
    ...alike(Object.keys(kernels), arithmeticRule, canonical),
    ...alike(["Abs", "Neg"], arithmeticRule, canonical, selecting),
    ...alike(["Equal", "Less", "LessOrEqual", "Greater", "GreaterOrEqual", "IsNaN"], predicateRule, canonical),
    ...alike(["Expm1", "Log1p"], arithmeticRule, loweredIn("activations")),
    BitCast: bitCastRule,
    BitShift: [bitShiftRule, canonical],
    Cast: [castRule, canonical],
    CastLike: castRule,
    Clip: [clipRule, canonical],
    IsInf: [predicateRule, loweredIn("activations")],
    Mean: arithmeticRule,
    Pow: [powRule, canonical],
    Sum: arithmeticRule,
    Where: [whereRule, canonical, selecting],
  },
  kernels,
};
