import { elementCount, range, stridesOf } from "@sardonyx/core/kit";
import type { Region } from "./region.ts";

/**
 * A tensor laid over a region: the element at `index` is at `offset + Σ index[axis] * strides[axis]`. Transposes,
 * slices, broadcasts, sliding windows and most reshapes only make another view.
 */
export interface View {
  readonly region: Region;
  readonly offset: number;
  readonly dims: readonly number[];
  readonly strides: readonly number[];
  /** In the body of a repeated step: how far the view moves from one round to the next. */
  readonly advance?: number;
  /** In the body of a step that is cut into bands: how far it moves from band to band, for each cut. */
  readonly bandStrides?: readonly number[];
  /** Given where each thread has a part of the region to itself: how far apart those lie. */
  readonly threadStride?: number;
}

/** Lays `dims` densely over a region. `order` lists the axes from the slowest to the fastest. */
export function denseView(
  region: Region,
  dims: readonly number[],
  order: readonly number[] = range(dims.length),
): View {
  const ordered = stridesOf(order.map((axis) => dims[axis]));
  return { region, offset: 0, dims, strides: dims.map((_, axis) => ordered[order.indexOf(axis)]) };
}

/** The stride of an axis, or 0 if it has but one position. */
export function strideOf({ dims, strides }: View, axis: number): number {
  return dims[axis] === 1 ? 0 : strides[axis];
}

/** The axes from the slowest to the fastest. Those that do not move keep their place. */
export function axisOrder(view: View): number[] {
  const axes = range(view.dims.length);
  const moving = axes.filter((axis) => strideOf(view, axis) !== 0);
  moving.sort((a, b) => Math.abs(view.strides[b]) - Math.abs(view.strides[a]));
  return axes.map((axis) => (strideOf(view, axis) === 0 ? axis : (moving.shift() ?? axis)));
}

/** How many positions a view has when its broadcast axes are left out. */
export function footprint(view: View): number {
  return elementCount(view.dims.filter((_, axis) => view.strides[axis] !== 0));
}

/** Whether the view reaches every element of its region once, broadcast axes aside. */
export function coversRegion(view: View): boolean {
  let expected = 1;
  for (const axis of axisOrder(view).reverse()) {
    if (strideOf(view, axis) === 0) continue;
    if (view.strides[axis] !== expected) return false;
    expected *= view.dims[axis];
  }
  return view.offset === 0 && expected === view.region.length;
}

export function viewKey(view: View): string {
  return `${view.region.id}+${view.offset}+${view.advance ?? 0}[${view.dims}]/${view.dims.map((_, axis) => strideOf(view, axis))}`;
}

/** Keeps the listed axes, in that order. An axis that is left out stays at its first position. */
export function permute(view: View, axes: readonly number[]): View {
  return { ...view, dims: axes.map((axis) => view.dims[axis]), strides: axes.map((axis) => view.strides[axis]) };
}

export function slice(view: View, axis: number, start: number, length: number, step = 1): View {
  const { offset, dims, strides } = view;
  return {
    ...view,
    offset: offset + start * strides[axis],
    dims: dims.with(axis, length),
    strides: strides.with(axis, strides[axis] * step),
  };
}

/** One position of an axis, without that axis. */
export function pick(view: View, axis: number, position: number): View {
  return permute(slice(view, axis, position, 1), range(view.dims.length).toSpliced(axis, 1));
}

/** Adds axes at `at`, along which the view stays still unless they are given strides. */
export function insertAxes(
  view: View,
  at: number,
  dims: readonly number[],
  strides: readonly number[] = dims.map(() => 0),
): View {
  return { ...view, dims: view.dims.toSpliced(at, 0, ...dims), strides: view.strides.toSpliced(at, 0, ...strides) };
}

export function splitAxis(view: View, axis: number, dims: readonly number[]): View {
  return insertAxes(
    pick(view, axis, 0),
    axis,
    dims,
    stridesOf(dims).map((stride) => stride * view.strides[axis]),
  );
}

/** NumPy's broadcasting. */
export function broadcast(view: View, dims: readonly number[]): View {
  const added = dims.length - view.dims.length;
  return { ...view, dims, strides: dims.map((_, axis) => (axis < added ? 0 : strideOf(view, axis - added))) };
}

/** The same elements in row-major order under other dims, unless that would take a copy. */
export function reshape(view: View, dims: readonly number[]): View | undefined {
  if (elementCount(dims) === 0) return { ...view, dims, strides: stridesOf(dims) };
  const runs: { size: number; stride: number }[] = [];
  for (const [axis, size] of view.dims.entries()) {
    if (size === 1) continue;
    const stride = view.strides[axis];
    const outer = runs.at(-1);
    if (outer?.stride === stride * size) runs[runs.length - 1] = { size: outer.size * size, stride };
    else runs.push({ size, stride });
  }
  const strides = dims.map(() => 1);
  for (let axis = dims.length - 1; axis >= 0; axis--) {
    if (dims[axis] === 1) continue;
    const run = runs.pop();
    if (run === undefined || run.size % dims[axis] !== 0) return undefined;
    strides[axis] = run.stride;
    if (run.size > dims[axis]) runs.push({ size: run.size / dims[axis], stride: run.stride * dims[axis] });
  }
  return { ...view, dims, strides };
}
