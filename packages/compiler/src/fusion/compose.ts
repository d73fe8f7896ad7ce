import { axisOrder, strideOf, type View } from "../program/view.ts";

/** Neighbouring axes along which both `key` and `target` run on without a jump. */
interface Digit {
  size: number;
  readonly keyStride: number;
  readonly targetStride: number;
}

/**
 * `key` covers a region, and `target` has the same dims. This gives the view that finds, for each element of `view` in
 * that region, the element of `target` at the same index of `key`. There is none if `view` runs across a jump.
 */
export function composeView(view: View, key: View, target: View): View | undefined {
  const digits: Digit[] = [];
  for (const axis of axisOrder(key).reverse()) {
    if (strideOf(key, axis) === 0) continue;
    const inner = digits.at(-1);
    if (inner && inner.targetStride * inner.size === target.strides[axis]) inner.size *= key.dims[axis];
    else digits.push({ size: key.dims[axis], keyStride: key.strides[axis], targetStride: target.strides[axis] });
  }
  const split = (distance: number): number[] =>
    digits.map(({ size, keyStride }) => Math.trunc(distance / keyStride) % size);
  const inTarget = (parts: readonly number[]): number =>
    parts.reduce((sum, part, i) => sum + part * digits[i].targetStride, 0);
  const start = split(view.offset);
  const steps = view.dims.map((_, axis) => split(strideOf(view, axis)));
  const neverCarries = digits.every(({ size }, i) => {
    const reach = (pick: typeof Math.min): number =>
      steps.reduce((sum, step, axis) => sum + pick(0, step[i] * (view.dims[axis] - 1)), start[i]);
    return reach(Math.min) >= 0 && reach(Math.max) < size;
  });
  return neverCarries
    ? { ...target, offset: target.offset + inTarget(start), dims: view.dims, strides: steps.map(inTarget) }
    : undefined;
}

/** Applies `rebuild` with views composed by `compose`, and gives nothing if any of them cannot be. */
export function ifComposable<Result>(
  compose: (view: View) => View | undefined,
  rebuild: (change: (view: View) => View) => Result,
): Result | undefined {
  let isComposable = true;
  const rebuilt = rebuild((view) => {
    const composed = compose(view);
    isComposable &&= composed !== undefined;
    return composed ?? view;
  });
  return isComposable ? rebuilt : undefined;
}
