import { fail, quote } from "../../errors/index.ts";
import { type Fact, type GraphValue, inputValue, tensorFact } from "../../graph/index.ts";
import {
  type Dim,
  type Dims,
  dtypeFromCode,
  isFixed,
  joinTypes,
  onnxTypeName,
  type TensorType,
  tensorType,
} from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import { mismatch, resolveAxis } from "../dims.ts";
import { concatenatedDims } from "../movement/concat.ts";
import { checkSplitSizes, chunkSizes } from "../movement/split.ts";
import { checkOneElement } from "../operand-checks.ts";

/** The longest sequence that is followed item by item. */
const MOST_TRACKED_ITEMS = 256;

/** What holds for every tensor in a sequence. */
export function itemType({ name, type }: GraphValue): TensorType {
  if (type.kind !== "sequence" && type.kind !== "unknown") {
    fail("InvalidDType", `${quote(name)} is ${onnxTypeName(type)}, expected a sequence.`);
  }
  return type.kind === "sequence" && type.element.kind === "tensor" ? type.element : tensorType(null, null);
}

/** `element` covers the items where they are unknown, or there are none. */
function sequenceFact(element: TensorType, items: readonly TensorType[] | undefined): Fact[] {
  const covering = items?.reduce(joinTypes, items[0] ?? element) ?? element;
  const isShort = items !== undefined && items.length <= MOST_TRACKED_ITEMS;
  return [{ type: { kind: "sequence", element: covering }, items: isShort ? items : undefined }];
}

/** The position that the input at `index` names, if it is known and in range. A bad one is for the run to report. */
function knownPosition(node: RuleContext, index: number, beyondEnd: 0 | 1): number | undefined {
  const given = node.inputs[index];
  if (given !== undefined) checkOneElement(given);
  const length = node.input(0).items?.length;
  if (length === undefined) return undefined;
  const last = length - 1 + beyondEnd;
  const position = given === undefined ? last : node.numbers(index)?.[0];
  if (position === undefined || position < -length || position > last) return undefined;
  return position < 0 ? position + length : position;
}

export function sequenceEmptyRule(node: RuleContext): Fact[] {
  return sequenceFact(tensorType(dtypeFromCode(node.attributes.int("dtype", 1)), null), []);
}

export function sequenceConstructRule(node: RuleContext): Fact[] {
  const items = node.inputs.map((_, i) => tensorType(node.input(i).dtype, node.input(i).dims));
  return sequenceFact(items[0], items);
}

export function sequenceInsertRule(node: RuleContext): Fact[] {
  const sequence = node.input(0);
  const held = itemType(sequence);
  const { name, dtype, dims } = node.input(1);
  if (dtype !== null && held.dtype !== null && dtype !== held.dtype) {
    fail("InvalidDType", `${quote(name)} is ${dtype}, but ${quote(sequence.name)} holds ${held.dtype}.`);
  }
  const added = tensorType(dtype ?? held.dtype, dims);
  const position = knownPosition(node, 2, 1);
  if (position !== undefined) return sequenceFact(added, sequence.items?.toSpliced(position, 0, added));
  return [{ type: { kind: "sequence", element: joinTypes(held, added) } }];
}

export function sequenceEraseRule(node: RuleContext): Fact[] {
  const sequence = node.input(0);
  const position = knownPosition(node, 1, 0);
  return sequenceFact(itemType(sequence), position === undefined ? undefined : sequence.items?.toSpliced(position, 1));
}

export function sequenceAtRule(node: RuleContext): Fact[] {
  const sequence = node.input(0);
  const position = knownPosition(node, 1, 0);
  return [{ type: (position === undefined ? undefined : sequence.items?.[position]) ?? itemType(sequence) }];
}

export function sequenceLengthRule(node: RuleContext): Fact[] {
  const { items } = node.input(0);
  return [tensorFact("int64", [], items && [items.length])];
}

/** The sizes of SplitToSequence's parts. A scalar `split` is the size of every part but the last. */
export function partSizes(size: number, split: readonly number[], isScalar: boolean): readonly number[] {
  if (isScalar) return chunkSizes(size, split[0], Math.ceil(size / split[0]));
  checkSplitSizes(split, size);
  return split;
}

export function splitToSequenceRule(node: RuleContext): Fact[] {
  const { dtype, dims } = node.input(0);
  const given = node.inputs[1];
  if ((given?.dims?.length ?? 0) > 1) mismatch("its split is neither a scalar nor a vector.");
  const split: Dims | undefined = given === undefined ? [1] : (node.numbers(1) ?? node.elements(1));
  const isScalar = given === undefined || given.dims?.length === 0;
  const chunk = isScalar ? (split?.[0] ?? null) : null;
  if (typeof chunk === "number" && chunk < 1) mismatch(`its split is ${chunk}, expected at least 1.`);
  if (dims === null) return sequenceFact(tensorType(dtype, null), undefined);
  const axis = resolveAxis(node.attributes.int("axis"), dims.length);
  const keepsAxis = given !== undefined || node.attributes.flag("keepdims");
  const partType = (size: Dim): TensorType =>
    tensorType(dtype, keepsAxis ? dims.with(axis, size) : dims.toSpliced(axis, 1));
  const size = dims[axis];
  const isCounted = typeof size === "number" && isFixed(split) && (!isScalar || size / split[0] <= MOST_TRACKED_ITEMS);
  const sizes = isCounted ? partSizes(size, split, isScalar) : isScalar ? undefined : split;
  const isEven = chunk === 1 || (typeof size === "number" && typeof chunk === "number" && size % chunk === 0);
  return sequenceFact(partType(isEven ? chunk : null), sizes?.map(partType));
}

/** The dims of ConcatFromSequence's output, for items that are each known. */
export function joinedDims(
  items: readonly Pick<TensorType, "dtype" | "dims">[],
  axis: number,
  isNew: boolean,
): Dims | null {
  const parts = items.map(({ dtype, dims }, i) => {
    const widened = isNew ? dims?.toSpliced(resolveAxis(axis, dims.length + 1), 0, 1) : dims;
    return inputValue(`item ${i}`, tensorType(dtype, widened ?? null));
  });
  return concatenatedDims(parts, axis);
}

export function concatFromSequenceRule(node: RuleContext): Fact[] {
  const sequence = node.input(0);
  const element = itemType(sequence);
  const axis = node.attributes.int("axis");
  const dims = joinedDims(sequence.items ?? [element], axis, node.attributes.flag("new_axis"));
  const isCounted = dims === null || sequence.items !== undefined;
  return [tensorFact(element.dtype, isCounted ? dims : dims.with(axis, null))];
}
