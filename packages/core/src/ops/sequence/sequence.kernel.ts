import { checkLimit, fail } from "../../errors/index.ts";
import { isTensor, type Tensor, tensorOf, type Value } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { mismatch, resolveAxis } from "../dims.ts";
import { concatenate } from "../movement/concat.ts";
import { splitInto } from "../movement/split.ts";
import { joinedDims, partSizes } from "./sequence.ts";

/** About what a tensor's objects take beside its data. It bounds how many small parts a split may make. */
const BYTES_PER_ITEM = 256;

/** The node's first input, which must be a sequence. */
export function sequenceInput(node: KernelContext): Value[] {
  const [sequence] = node.inputs;
  return Array.isArray(sequence) ? sequence : fail("InvalidDType", "its input 0 is not a sequence.");
}

/** The position that the input at `index` names, by default the last that is allowed. */
function positionAt(node: KernelContext, index: number, beyondEnd: 0 | 1): number {
  const { length } = sequenceInput(node);
  const last = length - 1 + beyondEnd;
  const position = node.numbers(index)?.[0] ?? last;
  if (position >= -length && position <= last) return position < 0 ? position + length : position;
  return fail("IndexOutOfRange", `the position ${position} is outside a sequence of length ${length}.`);
}

export function sequenceInsertKernel(node: KernelContext): Value[] {
  return [sequenceInput(node).toSpliced(positionAt(node, 2, 1), 0, node.tensor(1))];
}

export function sequenceEraseKernel(node: KernelContext): Value[] {
  return [sequenceInput(node).toSpliced(positionAt(node, 1, 0), 1)];
}

export function sequenceAtKernel(node: KernelContext): Value[] {
  return [sequenceInput(node)[positionAt(node, 1, 0)]];
}

export function sequenceLengthKernel(node: KernelContext): Value[] {
  return [tensorOf("int64", [], [sequenceInput(node).length])];
}

export function splitToSequenceKernel(node: KernelContext): Value[] {
  const data = node.tensor(0);
  const axis = resolveAxis(node.attributes.int("axis"), data.dims.length);
  const given = node.optionalTensor(1);
  const split = node.numbers(1) ?? [1];
  const isScalar = given === undefined || given.dims.length === 0;
  const count = isScalar ? Math.ceil(data.dims[axis] / split[0]) : split.length;
  checkLimit(node.limits, "tensorBytes", (count - 1) * BYTES_PER_ITEM, "the size in bytes of its list of parts");
  const keepsAxis = given !== undefined || node.attributes.flag("keepdims");
  const parts = partSizes(data.dims[axis], split, isScalar).map((size) =>
    node.allocate(data.dtype, keepsAxis ? data.dims.with(axis, size) : data.dims.toSpliced(axis, 1)),
  );
  return [splitInto(data, axis, parts)];
}

export function concatFromSequenceKernel(node: KernelContext): Value[] {
  const items = sequenceInput(node) as Tensor[];
  if (items.length === 0) mismatch("its sequence is empty.");
  if (!items.every((item) => isTensor(item) && item.dtype === items[0].dtype)) {
    fail("InvalidDType", "its sequence does not hold tensors of one dtype.");
  }
  const axis = node.attributes.int("axis");
  const dims = joinedDims(items, axis, node.attributes.flag("new_axis")) as number[];
  return [concatenate(items, axis, node.allocate(items[0].dtype, dims))];
}
