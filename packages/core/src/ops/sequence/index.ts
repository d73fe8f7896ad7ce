import type { OperatorFamily } from "../definition.ts";
import { decidedBy, loweredIn } from "../traits.ts";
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
  operators: {
    ConcatFromSequence: concatFromSequenceRule,
    Optional: optionalRule,
    OptionalGetElement: [optionalGetElementRule, loweredIn("indexing")],
    OptionalHasElement: [optionalHasElementRule, loweredIn("indexing")],
    SequenceAt: sequenceAtRule,
    SequenceConstruct: sequenceConstructRule,
    SequenceEmpty: sequenceEmptyRule,
    SequenceErase: sequenceEraseRule,
    SequenceInsert: sequenceInsertRule,
    SequenceLength: sequenceLengthRule,
    SplitToSequence: [splitToSequenceRule, decidedBy(1)],
  },
  kernels: () => import("./kernels.ts"),
};
