import {
  elementCount,
  type GraphValue,
  type Node,
  range,
  resolveAxis,
  stridesOf,
  type Tensor,
} from "@sardonyx/core/kit";
import { apply, checkedIndex, type Expression, type Fold, gather, literal, load } from "../program/expression.ts";
import { axisOrder, broadcast, insertAxes, permute, pick, slice, type View } from "../program/view.ts";
import { dimsOf, type Layout, type Translations } from "./layout.ts";
import { offsetsOf } from "./orders.ts";

/** One axis that indices choose along. */
interface IndexedAxis {
  readonly size: number;
  readonly stride: number;
}

/** Where each index leads: a table of offsets, or strides when known indices are evenly spaced. */
type Lookup = { readonly offsets: View } | { readonly offset: number; readonly strides: readonly number[] };

/** More pieces than this are slower to copy one by one than to gather. */
const MOST_PIECES = 4;

function knownLookup(layout: Layout, dims: readonly number[], offsets: ArrayLike<number>): Lookup {
  const offset = offsets[0] ?? 0;
  const strides = stridesOf(dims).map((step, axis) => (dims[axis] > 1 ? offsets[step] - offset : 0));
  const isEven = offsetsOf({ dims, strides }).every((distance, i) => offset + distance === offsets[i]);
  return isEven ? { offset, strides } : { offsets: layout.table("int32", dims, offsets) };
}

/** Gives nothing if an index is out of range. That is left for the run to raise, since its branch may never be taken. */
function knownOffsets({ data }: Tensor, count: number, axes: readonly IndexedAxis[]): Float64Array | undefined {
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

/** `indices` holds one index for each of `axes` at each position of `dims`. */
function lookUp(
  layout: Layout,
  indices: GraphValue | undefined,
  dims: readonly number[],
  axes: readonly IndexedAxis[],
): Lookup {
  const known = indices?.constant && knownOffsets(indices.constant.peek(), elementCount(dims), axes);
  if (known !== undefined) return knownLookup(layout, dims, known);
  const view = layout.reshape(layout.view(indices), [...dims, axes.length]);
  const terms = axes.map(({ size, stride }, i) => {
    const fault = layout.fault("IndexOutOfRange", ["the index ", ` is outside an axis of size ${size}.`]);
    return apply("Mul", checkedIndex(load(pick(view, dims.length, i)), size, fault), stride);
  });
  return {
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
}

/** Applies a lookup whose axes are those of `view` from `at` on. */
function indexed(view: View, at: number, lookup: Lookup): Indexed {
  if (!("offsets" in lookup))
    return {
      view: {
        ...view,
        offset: view.offset + lookup.offset,
        strides: view.strides.map((stride, axis) => stride + (lookup.strides[axis - at] ?? 0)),
      },
    };
  const rank = lookup.offsets.dims.length;
  return { view, offsets: broadcast(insertAxes(lookup.offsets, rank, view.dims.slice(at + rank)), view.dims) };
}

function read(layout: Layout, { view, offsets }: Indexed, order: readonly number[] = range(view.dims.length)): View {
  return offsets === undefined ? view : layout.compute(view.dims, gather(view, offsets), order);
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
  const lookup = knownLookup(
    layout,
    [positions.length],
    positions.map((position) => position * view.strides[axis]),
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

function byElements(layout: Layout, data: View, { inputs, attributes }: Node): Indexed {
  const dims = dimsOf(inputs[1]);
  const axis = resolveAxis(attributes.int("axis"), dims.length);
  return indexed(
    { ...data, dims, strides: data.strides.with(axis, 0) },
    0,
    lookUp(layout, inputs[1], dims, [indexedAxis(data, axis)]),
  );
}

function byTuples(layout: Layout, data: View, { inputs, attributes }: Node): Indexed {
  const batchRank = attributes.int("batch_dims", 0);
  const dims = dimsOf(inputs[1]).slice(0, -1);
  const chosen = range(dimsOf(inputs[1])[dims.length], batchRank);
  const rest = permute(
    data,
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
  let span = 0;
  return axisOrder(view)
    .reverse()
    .every((axis) => {
      const isApart = view.dims[axis] === 1 || Math.abs(view.strides[axis]) > span;
      span += (view.dims[axis] - 1) * Math.abs(view.strides[axis]);
      return isApart;
    });
}

function scatter(layout: Layout, node: Node, locate: typeof byTuples): View {
  const data = layout.view(node.inputs[0]);
  const { dtype } = data.region;
  const output = layout.write(layout.allocate(dtype, data.dims, axisOrder(data), { isRewritten: true }), load(data));
  const { view, offsets } = locate(layout, output, node);
  // Every index is then out of range, and there is no first element to take its place.
  if (elementCount(data.dims) === 0) return output;
  const value = load(layout.view(node.inputs[2]));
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
    const dims = dimsOf(indices);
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
