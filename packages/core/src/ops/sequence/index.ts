import type { OperatorFamily } from "../definition.ts";
import { optionalGetElementRule, optionalHasElementRule, optionalRule } from "./optional.ts";
import {
  concatFromSequenceRule,
  sequenceAtRule,
  sequenceConstructRule,
  sequenceEmptyRule,
  sequenceEraseRule,
  sequenceInsertRule,
  sequenceLengthRule,
  splitToSequenceRule,
} from "./sequence.ts";

export const sequence: OperatorFamily = {
  domain: "",
  rules: {
    ConcatFromSequence: concatFromSequenceRule,
    Optional: optionalRule,
    OptionalGetElement: optionalGetElementRule,
    OptionalHasElement: optionalHasElementRule,
    SequenceAt: sequenceAtRule,
    SequenceConstruct: sequenceConstructRule,
    SequenceEmpty: sequenceEmptyRule,
    SequenceErase: sequenceEraseRule,
    SequenceInsert: sequenceInsertRule,
    SequenceLength: sequenceLengthRule,
    SplitToSequence: splitToSequenceRule,
  },
  kernels: () => import("./kernels.ts"),
};
