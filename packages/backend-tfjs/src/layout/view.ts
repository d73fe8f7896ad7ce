import { elementCount, range } from "@sardonyx/core/kit";
import type { TfType } from "../engine/engine.ts";
import type { Slot } from "../program/slot.ts";
import type { Trace } from "../program/trace.ts";

/** A value as ONNX sees it, over a tensor whose axes may lie in another order. */
export interface View {
  readonly trace: Trace;
  readonly slot: Slot;
  readonly dims: readonly number[];
  /** The axes from the outermost in memory to the innermost: `[0, 2, 3, 1]` is channels-last. */
  readonly order: readonly number[];
}

/** Every engine's kernels take this many axes. */
export const MOST_AXES = 4;

export function viewOf(
  trace: Trace,
  slot: Slot,
  dims: readonly number[] = slot.shape,
  order: readonly number[] = range(dims.length),
): View {
  return { trace, slot, dims, order };
}

export function table(trace: Trace, type: TfType, dims: readonly number[], values: readonly number[]): View {
  return viewOf(trace, trace.table(type, dims, values));
}

/** Values along one axis, to broadcast against a view of the same rank. */
export function tableAlong({ trace, dims }: View, axis: number, type: TfType, values: readonly number[]): View {
  return table(trace, type, dims.map(() => 1).with(axis, values.length), values);
}

export const channelsLast = (rank: number): number[] => [0, ...range(rank - 2, 2), 1];
export const inOrder = (list: readonly number[], order: readonly number[]): number[] => order.map((axis) => list[axis]);
export const sizeOf = ({ dims }: View): number => elementCount(dims);

/** The tensor behind a view, in the shape that it lies in or another of as many elements. */
export function slotOf({ trace, slot, dims, order }: View, shape: readonly number[] = inOrder(dims, order)): Slot {
  return trace.reshape(slot, shape);
}

/** ONNX's Transpose, which moves no data. */
export function permute(view: View, perm: readonly number[]): View {
  return { ...view, dims: inOrder(view.dims, perm), order: view.order.map((axis) => perm.indexOf(axis)) };
}

export function moveAxis(view: View, from: number, to: number): View {
  return permute(view, range(view.dims.length).toSpliced(from, 1).toSpliced(to, 0, from));
}

/** Puts axes of size 1 in front. */
export function withRank(view: View, rank: number): View {
  const added = range(rank - view.dims.length);
  return {
    ...view,
    dims: [...added.map(() => 1), ...view.dims],
    order: [...added, ...view.order.map((axis) => axis + added.length)],
  };
}
