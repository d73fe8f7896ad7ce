import { range } from "@sardonyx/core/kit";
import {
  areFixed,
  countOf,
  divideExactly,
  estimateOf,
  isAtLeast,
  isVariable,
  minus,
  plus,
  type Size,
  type Sizes,
  stridesFor,
  times,
} from "../sizes/size.ts";
import type { Region } from "./region.ts";

/**
 * A tensor laid over a region: the element at `index` is at `offset + Σ index[axis] * strides[axis]`. Transposes,
 * slices, broadcasts, sliding windows and most reshapes only make another view.
 */
export interface View {
  readonly region: Region;
  readonly offset: Size;
  readonly dims: Sizes;
  readonly strides: Sizes;
  /** In the body of a repeated step: how far the view moves from one round to the next. */
  readonly advance?: Size;
  /** In the body of a step that is cut into bands: how far it moves from band to band, for each cut. */
  readonly bandStrides?: Sizes;
  /** Given where each thread has a part of the region to itself: how far apart those lie. */
  readonly threadStride?: Size;
}

export interface FixedView extends View {
  readonly offset: number;
  readonly dims: readonly number[];
  readonly strides: readonly number[];
}

export function isFixedView(view: View): view is FixedView {
  return !isVariable(view.offset) && areFixed(view.dims) && areFixed(view.strides);
}

/** Lays `dims` densely over a region. `order` lists the axes from the slowest to the fastest. */
export function denseView(region: Region, dims: Sizes, order: readonly number[] = range(dims.length)): View {
  const ordered = stridesFor(order.map((axis) => dims[axis]));
  return { region, offset: 0, dims, strides: dims.map((_, axis) => ordered[order.indexOf(axis)]) };
}

/** The stride of an axis, or 0 if it has but one position. */
export function strideOf({ dims, strides }: View, axis: number): Size {
  return dims[axis] === 1 ? 0 : strides[axis];
}

/** How far apart an axis's positions typically lie. A variable stride never passes for that of neighbours. */
export function distanceAlong(view: View, axis: number): number {
  const stride = strideOf(view, axis);
  return Math.max(Math.abs(estimateOf(stride)), isVariable(stride) ? 1.1 : 0);
}

/** The axes from the slowest to the fastest. Those that do not move keep their place. */
export function axisOrder(view: View): number[] {
  const axes = range(view.dims.length);
  const moving = axes.filter((axis) => strideOf(view, axis) !== 0);
  moving.sort((a, b) => distanceAlong(view, b) - distanceAlong(view, a));
  return axes.map((axis) => (strideOf(view, axis) === 0 ? axis : (moving.shift() ?? axis)));
}

/** The typical number of elements of these dims. */
export function typicalCount(dims: Sizes): number {
  return dims.reduce<number>((count, size) => count * (isVariable(size) ? Math.max(size.estimate, 1) : size), 1);
}

/** How many positions a view typically has when its broadcast axes are left out. */
export function footprint(view: View): number {
  return typicalCount(view.dims.filter((_, axis) => view.strides[axis] !== 0));
}

export function isBroadcast(view: View): boolean {
  return view.dims.some((size, axis) => size !== 1 && view.strides[axis] === 0);
}

/** Whether the view reaches every element of its region once, broadcast axes aside. */
export function coversRegion(view: View): boolean {
  let expected: Size = 1;
  for (const axis of axisOrder(view).reverse()) {
    if (strideOf(view, axis) === 0) continue;
    if (view.strides[axis] !== expected) return false;
    expected = times(expected, view.dims[axis]);
  }
  return view.offset === 0 && expected === view.region.length;
}

/** Whether `start` and any number of each step, short of its count, stay from 0 up to `end`. */
export function staysWithin(start: Size, counts: Sizes, steps: Sizes, end: Size): boolean {
  let [least, most] = [start, start];
  for (const [i, step] of steps.entries()) {
    const reach = times(step, minus(counts[i], 1));
    if (isAtLeast(step, 0)) most = plus(most, reach);
    else if (isAtLeast(0, step)) least = plus(least, reach);
    else return false;
  }
  return isAtLeast(least, 0) && isAtLeast(minus(end, 1), most);
}

export function viewKey(view: View): string {
  return `${view.region.id}+${view.offset}+${view.advance ?? 0}[${view.dims}]/${view.dims.map((_, axis) => strideOf(view, axis))}`;
}

/** Keeps the listed axes, in that order. An axis that is left out stays at its first position. */
export function permute<Kind extends View>(view: Kind, axes: readonly number[]): Kind {
  return { ...view, dims: axes.map((axis) => view.dims[axis]), strides: axes.map((axis) => view.strides[axis]) };
}

export function slice(view: FixedView, axis: number, start: number, length: number, step?: number): FixedView;
export function slice(view: View, axis: number, start: Size, length: Size, step?: Size): View;
export function slice(view: View, axis: number, start: Size, length: Size, step: Size = 1): View {
  const { offset, dims, strides } = view;
  return {
    ...view,
    offset: plus(offset, times(start, strides[axis])),
    dims: dims.with(axis, length),
    strides: strides.with(axis, times(strides[axis], step)),
  };
}

export function reversed(view: View, axis: number): View {
  return slice(view, axis, minus(view.dims[axis], 1), view.dims[axis], -1);
}

/** One position of an axis, without that axis. */
export function pick(view: View, axis: number, position: Size): View {
  return permute(slice(view, axis, position, 1), range(view.dims.length).toSpliced(axis, 1));
}

/** Adds axes at `at`, along which the view stays still unless they are given strides. */
export function insertAxes(view: View, at: number, dims: Sizes, strides: Sizes = dims.map(() => 0)): View {
  return { ...view, dims: view.dims.toSpliced(at, 0, ...dims), strides: view.strides.toSpliced(at, 0, ...strides) };
}

export function splitAxis(view: View, axis: number, dims: Sizes): View {
  const strides = stridesFor(dims).map((stride) => times(stride, view.strides[axis]));
  return insertAxes(pick(view, axis, 0), axis, dims, strides);
}

/** NumPy's broadcasting, where each dim is known to be 1 or the one that is asked for. */
export function broadcast(view: View, dims: Sizes): View {
  const added = dims.length - view.dims.length;
  return { ...view, dims, strides: dims.map((_, axis) => (axis < added ? 0 : strideOf(view, axis - added))) };
}

/** The same elements in row-major order under other dims of the same count, unless that would take a copy. */
export function reshape(view: View, dims: Sizes): View | undefined {
  if (dims.includes(0)) return { ...view, dims, strides: stridesFor(dims) };
  const runs: { size: Size; stride: Size }[] = [];
  for (const [axis, size] of view.dims.entries()) {
    if (size === 1) continue;
    const stride = view.strides[axis];
    const outer = runs.at(-1);
    if (outer?.stride === times(stride, size)) runs[runs.length - 1] = { size: times(outer.size, size), stride };
    else runs.push({ size, stride });
  }
  // One run takes any dims, whether or not their product is spelled as its size is.
  const isOneRun = runs.length <= 1 && countOf(dims) !== countOf(view.dims);
  if (isOneRun) return { ...view, dims, strides: stridesFor(dims).map((each) => times(each, runs[0]?.stride ?? 1)) };
  const strides = dims.map((): Size => 1);
  for (let axis = dims.length - 1; axis >= 0; axis--) {
    if (dims[axis] === 1) continue;
    const run = runs.pop();
    const rest = run && divideExactly(run.size, dims[axis]);
    if (run === undefined || rest === undefined) return undefined;
    strides[axis] = run.stride;
    if (rest !== 1) runs.push({ size: rest, stride: times(run.stride, dims[axis]) });
  }
  return runs.length === 0 ? { ...view, dims, strides } : undefined;
}
