import type { Kernels } from "../definition.ts";
import { optionalGetElementKernel, optionalHasElementKernel } from "./optional.ts";
import {
  concatFromSequenceKernel,
  sequenceAtKernel,
  sequenceEraseKernel,
  sequenceInsertKernel,
  sequenceLengthKernel,
  splitToSequenceKernel,
} from "./sequence.kernel.ts";

export const kernels: Kernels = {
  ConcatFromSequence: concatFromSequenceKernel,
  Optional: (node) => [node.inputs[0] ?? null],
  OptionalGetElement: optionalGetElementKernel,
  OptionalHasElement: optionalHasElementKernel,
  SequenceAt: sequenceAtKernel,
  SequenceConstruct: (node) => [node.inputs.map((_, i) => node.tensor(i))],
  SequenceEmpty: () => [[]],
  SequenceErase: sequenceEraseKernel,
  SequenceInsert: sequenceInsertKernel,
  SequenceLength: sequenceLengthKernel,
  SplitToSequence: splitToSequenceKernel,
};
