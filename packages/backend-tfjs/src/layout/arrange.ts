import { elementCount, range, splitAtAxis } from "@sardonyx/core/kit";
import type { Slot } from "../program/slot.ts";
import { arranged, denseSlot, leadingOrder, reshape } from "./order.ts";
import { inOrder, MOST_AXES, sizeOf, slotOf, table, type View, withRank } from "./view.ts";

/** A view's tensor for a kernel that works along one axis, and where that axis is in it. */
export function around(view: View, axis: number): [x: Slot, position: number] {
  const position = view.order.indexOf(axis);
  if (view.dims.length <= MOST_AXES) return [slotOf(view), position];
  return [slotOf(view, splitAtAxis(inOrder(view.dims, view.order), position)), 1];
}

/** Calls a kernel that gives one axis a new size, and leaves the order as it is. */
export function alongAxis(
  view: View,
  axis: number,
  size: number,
  kernel: string,
  attributesFor: (position: number, shape: readonly number[]) => Record<string, unknown>,
  operands: Record<string, Slot> = {},
): View {
  const [x, position] = around(view, axis);
  const attributes = attributesFor(position, x.shape);
  const slot = view.trace.call(kernel, { x, ...operands }, attributes, x.type, x.shape.with(position, size));
  return { ...view, slot, dims: view.dims.with(axis, size) };
}

export function slice(view: View, axis: number, start: number, length: number): View {
  if (length === view.dims[axis]) return view;
  return alongAxis(view, axis, length, "Slice", (position, shape) => ({
    begin: shape.map(() => 0).with(position, start),
    size: shape.with(position, length),
  }));
}

export function split(view: View, axis: number, count: number): View[] {
  const length = view.dims[axis] / count;
  return range(count).map((i) => slice(view, axis, i * length, length));
}

/** Replaces an axis by the positions in `indices`, which must lie inside it. */
export function gather(view: View, axis: number, indices: View): View {
  const count = sizeOf(indices);
  const operands = { indices: denseSlot(indices, [count]) };
  const gathered = alongAxis(view, axis, count, "GatherV2", (position) => ({ axis: position, batchDims: 0 }), operands);
  return reshape(gathered, view.dims.toSpliced(axis, 1, ...indices.dims));
}

/** Gathers known positions. -1 takes `fill`. */
export function take(view: View, axis: number, positions: readonly number[], fill = 0): View {
  const size = view.dims[axis];
  const source = positions.includes(-1) ? padAxis(view, axis, 0, 1, fill) : view;
  const indices = positions.map((position) => (position < 0 ? size : position));
  if (indices.every((index, i) => index === indices[0] + i))
    return slice(source, axis, indices[0] ?? 0, indices.length);
  return gather(source, axis, table(view.trace, "int32", [indices.length], indices));
}

export function reverse(view: View, axis: number): View {
  return take(view, axis, range(view.dims[axis]).reverse());
}

export function concat(views: readonly View[], axis: number): View {
  const dims = views[0].dims.with(
    axis,
    views.reduce((sum, view) => sum + view.dims[axis], 0),
  );
  const parts = views.filter((view) => sizeOf(view) > 0);
  if (parts.length <= 1) return { ...(parts[0] ?? views[0]), dims };
  const { trace } = parts[0];
  const order = leadingOrder(parts);
  const placed = parts.map((part) => around(arranged(part, order), axis));
  const [{ type, shape }, position] = placed[0];
  const slots = placed.map(([x]) => x);
  return {
    trace,
    dims,
    order,
    slot: trace.call("Concat", slots, { axis: position }, type, shape.with(position, dims[axis])),
  };
}

export function expand(view: View, dims: readonly number[]): View {
  if (elementCount(dims) === 0) return table(view.trace, view.slot.type, dims, []);
  return dims.reduce(
    (grown, size, axis) => {
      if (grown.dims[axis] === size) return grown;
      return alongAxis(grown, axis, size, "Tile", (position, shape) => ({
        reps: shape.map(() => 1).with(position, size),
      }));
    },
    withRank(view, dims.length),
  );
}

/** Negative margins crop. A fill that is a number must be one that a float32 holds. */
export function padAxis(view: View, axis: number, before: number, after: number, fill: number | View): View {
  const size = view.dims[axis];
  const total = before + size + after;
  const start = Math.min(Math.max(-before, 0), size);
  const kept = slice(view, axis, start, Math.max(0, size - start - Math.max(-after, 0)));
  if (kept.dims[axis] === total) return kept;
  const first = Math.min(Math.max(before, 0), total);
  const margins = [first, total - first - kept.dims[axis]];
  if (typeof fill !== "number") {
    const [head, tail] = margins.map((margin) => expand(reshape(fill, []), view.dims.with(axis, margin)));
    return concat([head, kept, tail], axis);
  }
  if (sizeOf(kept) === 0) return table(view.trace, view.slot.type, view.dims.with(axis, total), [fill]);
  return alongAxis(kept, axis, total, "PadV2", (position, shape) => ({
    paddings: shape.map(() => [0, 0]).with(position, margins),
    constantValue: fill,
  }));
}
