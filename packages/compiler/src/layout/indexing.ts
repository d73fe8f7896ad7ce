import type { Constant } from "@sardonyx/core/kit";
import {
  elementCount,
  type GraphValue,
  type Node,
  range,
  resolveAxis,
  stridesOf,
  type Tensor,
  toNumbers,
} from "@sardonyx/core/kit";
import { apply, checkedIndex, type Expression, type Fold, gather, literal, load } from "../program/expression.ts";
import { axisOrder, broadcast, insertAxes, permute, pick, slice, type View } from "../program/view.ts";
import type { Size, Sizes } from "../sizes/size.ts";
import { areFixed, countOf, isAtLeast, isVariable, larger, minus, plus, times } from "../sizes/size.ts";
import type { Layout, Translations } from "./layout.ts";
import { fixedSizes } from "./layout.ts";
import { offsetsOf } from "./orders.ts";

/** One axis that indices choose along. */
interface IndexedAxis {
  readonly size: Size;
  readonly stride: Size;
}

/** Where each index leads: a table of offsets, or strides when known indices are evenly spaced. */
type Lookup = (Omit<Indexed, "view"> & { readonly offsets: View }) | { readonly offset: Size; readonly strides: Sizes };

/** More pieces than this are slower to copy one by one than to gather. */
const MOST_PIECES = 4;

function knownLookup(layout: Layout, dims: readonly number[], offsets: ArrayLike<number>, unit: Size = 1): Lookup {
  const offset = offsets[0] ?? 0;
  const strides = stridesOf(dims).map((step, axis) => (dims[axis] > 1 ? offsets[step] - offset : 0));
  const isEven = offsetsOf({ dims, strides }).every((distance, i) => offset + distance === offsets[i]);
  if (isEven) return { offset: times(offset, unit), strides: strides.map((stride) => times(stride, unit)) };
  return { offsets: scaled(layout, layout.table("int32", dims, offsets), unit) };
}

function scaled(layout: Layout, positions: View, unit: Size): View {
  const { dims } = positions;
  return unit === 1
    ? positions
    : layout.compute(dims, apply("Mul", load(positions), layout.sizeTerm(unit, "int32", dims)));
}

/** Constant indices into one axis that has a variable, unless they count from both of its ends. */
function openLookup(layout: Layout, indices: Constant, dims: readonly number[], axis: IndexedAxis): Lookup | undefined {
  const { size, stride } = axis;
  const all = toNumbers(indices.peek());
  const [least, most] = [Math.min, Math.max].map((pick) => all.reduce((a, b) => pick(a, b), all[0] ?? 0));
  const worst = least < 0 ? least : most;
  const room = least < 0 ? plus(size, least) : minus(size, most + 1);
  if (all.length === 0 || (least < 0 && (most >= 0 || least < most)) || isAtLeast(-1, room)) return undefined;
  layout.require(room, [`the index ${worst} is outside an axis of size `, size, "."], "IndexOutOfRange");
  return least < 0 ? { offset: times(room, stride), strides: [] } : knownLookup(layout, dims, all, stride);
}

/** Gives nothing if an index is out of range. That is left for the run to raise, since its branch may never be taken. */
function knownOffsets(
  { data }: Tensor,
  count: number,
  axes: readonly Record<keyof IndexedAxis, number>[],
): Float64Array | undefined {
  // The frames of a long signal make tens of millions of indices.
  const offsets = new Float64Array(count);
  for (const [i, { size, stride }] of axes.entries()) {
    for (let at = 0; at < count; at++) {
      const index = Number(data[at * axes.length + i]);
      if (index < -size || index >= size) return undefined;
      offsets[at] += (index < 0 ? index + size : index) * stride;
    }
  }
  return offsets;
}

function constantLookup(
  layout: Layout,
  indices: Constant,
  dims: readonly number[],
  axes: readonly IndexedAxis[],
): Lookup | undefined {
  if (!axes.every(({ size, stride }) => areFixed([size, stride])))
    return axes.length === 1 ? openLookup(layout, indices, dims, axes[0]) : undefined;
  const known = knownOffsets(indices.peek(), elementCount(dims), axes as Record<keyof IndexedAxis, number>[]);
  return known && knownLookup(layout, dims, known);
}

/** `indices` holds one index for each of `axes` at each position of `dims`. */
function lookUp(layout: Layout, indices: GraphValue | undefined, dims: Sizes, axes: readonly IndexedAxis[]): Lookup {
  const known = indices?.constant && constantLookup(layout, indices.constant, dims as number[], axes);
  if (known !== undefined) return known;
  const view = layout.reshape(layout.view(indices), [...dims, axes.length]);
  const terms = axes.map(({ size, stride }, i) => {
    // A bad index gives way to the first element, so there must be one.
    if (isVariable(size))
      layout.require(
        times(minus(size, 1), countOf(dims)),
        ["an index is outside an axis of size 0."],
        "IndexOutOfRange",
      );
    const fault = layout.fault("IndexOutOfRange", ["the index ", " is outside an axis of size "], size);
    const index = checkedIndex(load(pick(view, dims.length, i)), size, fault);
    return apply("Mul", index, layout.sizeTerm(stride, "int32", dims));
  });
  return {
    leadsNowhere: axes.some(({ size }) => size === 0),
    offsets: layout.compute(
      dims,
      terms.reduce((sum, term) => apply("Add", sum, term), literal("int32", 0)),
    ),
  };
}

/** A view whose elements lie further on by `offsets`, if it has them. */
interface Indexed {
  readonly view: View;
  readonly offsets?: View;
  /** Every index is out of range, and there is no first element to take its place. */
  readonly leadsNowhere?: boolean;
}

/** Applies a lookup whose axes are those of `view` from `at` on. */
function indexed(view: View, at: number, lookup: Lookup): Indexed {
  if (!("offsets" in lookup))
    return {
      view: {
        ...view,
        offset: plus(view.offset, lookup.offset),
        strides: view.strides.map((stride, axis) => plus(stride, lookup.strides[axis - at] ?? 0)),
      },
    };
  const rank = lookup.offsets.dims.length;
  return {
    ...lookup,
    view,
    offsets: broadcast(insertAxes(lookup.offsets, rank, view.dims.slice(at + rank)), view.dims),
  };
}

function read(
  layout: Layout,
  { view, offsets, leadsNowhere }: Indexed,
  order: readonly number[] = range(view.dims.length),
): View {
  return offsets === undefined
    ? view
    : layout.compute(view.dims, leadsNowhere ? literal(view.region.dtype, 0) : gather(view, offsets), order);
}

const indexedAxis = ({ dims, strides }: View, axis: number): IndexedAxis => ({
  size: dims[axis],
  stride: strides[axis],
});

/** The order of `view`'s axes, once `axis` is replaced by `count` others. */
function orderWithout(view: View, axis: number, count: number): number[] {
  return axisOrder(view).flatMap((each) =>
    each === axis ? range(count, axis) : [each < axis ? each : each + count - 1],
  );
}

/** The elements of `view` at known positions of an axis, as a term of an expression. */
export function termAt(layout: Layout, view: View, axis: number, positions: readonly number[]): Expression {
  const stride = view.strides[axis];
  const lookup = isVariable(stride)
    ? knownLookup(layout, [positions.length], positions, stride)
    : knownLookup(
        layout,
        [positions.length],
        positions.map((position) => position * stride),
      );
  const found = indexed(insertAxes(pick(view, axis, 0), axis, [positions.length]), axis, lookup);
  return found.offsets === undefined ? load(found.view) : gather(found.view, found.offsets);
}

/** Takes known positions of an axis. Evenly spaced ones are a view, and a few such pieces are plain copies. */
export function takeKnown(layout: Layout, view: View, axis: number, positions: readonly number[]): View {
  const pieces: { at: number; piece: View }[] = [];
  for (let at = 0, end = 1; at < positions.length && pieces.length <= MOST_PIECES; at = end++) {
    const step = (positions[at + 1] ?? 0) - positions[at];
    while (positions[end] - positions[end - 1] === step) end++;
    pieces.push({ at, piece: slice(view, axis, positions[at], end - at, step) });
  }
  if (pieces.length === 1) return pieces[0].piece;
  const output = layout.allocate(view.region.dtype, view.dims.with(axis, positions.length), axisOrder(view));
  if (pieces.length > MOST_PIECES) return layout.write(output, termAt(layout, view, axis, positions));
  for (const { at, piece } of pieces) layout.write(slice(output, axis, at, piece.dims[axis]), load(piece));
  return output;
}

/** The elements of `view` at the positions of an axis that a table of int32 lists. */
export function termAtTable(layout: Layout, view: View, axis: number, positions: View): Expression {
  const lookup = { offsets: scaled(layout, positions, view.strides[axis]) };
  const found = indexed(insertAxes(pick(view, axis, 0), axis, positions.dims), axis, lookup);
  return gather(found.view, found.offsets as View);
}

/** Takes `length` positions of an axis, which `positionsFor` gives for the values of `operands`. */
export function takeTabulated(
  layout: Layout,
  view: View,
  axis: number,
  length: Size,
  operands: Sizes,
  positionsFor: (...sizes: number[]) => number[],
): View {
  if (areFixed(operands)) return takeKnown(layout, view, axis, positionsFor(...operands));
  const positions = layout.tabulate("int32", [length], operands, positionsFor);
  return layout.compute(view.dims.with(axis, length), termAtTable(layout, view, axis, positions), axisOrder(view));
}

function byElements(layout: Layout, data: View, { inputs, attributes }: Node): Indexed {
  const { dims } = layout.view(inputs[1]);
  const axis = resolveAxis(attributes.int("axis"), dims.length);
  for (const [each, size] of dims.entries())
    if (each !== axis)
      layout.require(minus(data.dims[each], size), ["its indices ", dims, " reach past its data ", data.dims, "."]);
  return indexed(
    { ...data, dims, strides: data.strides.with(axis, 0) },
    0,
    lookUp(layout, inputs[1], dims, [indexedAxis(data, axis)]),
  );
}

function byTuples(layout: Layout, data: View, { inputs, attributes }: Node): Indexed {
  const batchRank = attributes.int("batch_dims", 0);
  const all = layout.view(inputs[1]).dims;
  const dims = all.slice(0, -1);
  const chosen = range(fixedSizes(all.slice(-1), "the length of an index")[0], batchRank);
  const rest = permute(
    layout.fit(data, [...dims.slice(0, batchRank), ...data.dims.slice(batchRank)]),
    range(data.dims.length).filter((axis) => !chosen.includes(axis)),
  );
  return indexed(
    insertAxes(rest, batchRank, dims.slice(batchRank)),
    0,
    lookUp(
      layout,
      inputs[1],
      dims,
      chosen.map((axis) => indexedAxis(data, axis)),
    ),
  );
}

const FOLDS: Readonly<Record<string, Fold>> = { add: "Add", mul: "Mul", max: "Max", min: "Min" };
const BOOL_FOLDS: Readonly<Record<string, Fold>> = { add: "Max", mul: "Min", max: "Max", min: "Min" };

/** Whether no two positions of a view meet at one element. */
function isOneToOne(view: View): boolean {
  let span: Size = 0;
  return axisOrder(view)
    .reverse()
    .every((axis) => {
      const distance = larger(view.strides[axis], times(view.strides[axis], -1));
      const isApart = view.dims[axis] === 1 || isAtLeast(distance, plus(span, 1));
      span = plus(span, times(minus(view.dims[axis], 1), distance));
      return isApart;
    });
}

function scatter(layout: Layout, node: Node, locate: typeof byTuples): View {
  const data = layout.view(node.inputs[0]);
  const { dtype } = data.region;
  const output = layout.write(layout.allocate(dtype, data.dims, axisOrder(data), { isRewritten: true }), load(data));
  const { view, offsets } = locate(layout, output, node);
  if (data.dims.includes(0)) return output;
  const value = load(layout.fit(layout.view(node.inputs[2]), view.dims));
  const fold = (dtype === "bool" ? BOOL_FOLDS : FOLDS)[
    node.attributes.choice("reduction", ["none", ...Object.keys(FOLDS)])
  ];
  if (offsets === undefined && fold === undefined && isOneToOne(view)) layout.write(view, value);
  else
    layout.add({
      kind: "scatter",
      output: view,
      value,
      fold,
      offsets: offsets ?? broadcast(layout.table("int32", [], [0]), view.dims),
    });
  return output;
}

export const indexing: Translations = {
  Gather(layout, { inputs: [x, indices], attributes }) {
    const data = layout.view(x);
    const axis = resolveAxis(attributes.int("axis"), data.dims.length);
    const { dims } = layout.view(indices);
    const found = indexed(
      insertAxes(pick(data, axis, 0), axis, dims),
      axis,
      lookUp(layout, indices, dims, [indexedAxis(data, axis)]),
    );
    return read(layout, found, orderWithout(data, axis, dims.length));
  },
  GatherElements: (layout, node) => read(layout, byElements(layout, layout.view(node.inputs[0]), node)),
  GatherND: (layout, node) => read(layout, byTuples(layout, layout.view(node.inputs[0]), node)),
  ScatterElements: (layout, node) => scatter(layout, node, byElements),
  ScatterND: (layout, node) => scatter(layout, node, byTuples),
};
