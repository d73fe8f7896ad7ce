import { axisOrder, staysWithin, strideOf, type View } from "../program/view.ts";
import type { Size, Sizes } from "../sizes/size.ts";
import { minus, plus, sumOf, times, wholePart } from "../sizes/size.ts";

/** Neighbouring axes along which both `key` and `target` run on without a jump. */
interface Digit {
  size: Size;
  readonly keyStride: Size;
  readonly targetStride: Size;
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
    if (inner && times(inner.targetStride, inner.size) === target.strides[axis])
      inner.size = times(inner.size, key.dims[axis]);
    else digits.push({ size: key.dims[axis], keyStride: key.strides[axis], targetStride: target.strides[axis] });
  }
  digits.reverse();
  const split = (distance: Size): Size[] => {
    let rest = distance;
    return digits.map(({ keyStride }) => {
      const part = wholePart(rest, keyStride);
      rest = minus(rest, times(part, keyStride));
      return part;
    });
  };
  const inTarget = (parts: Sizes): Size => sumOf(parts.map((part, i) => times(part, digits[i].targetStride)));
  const start = split(view.offset);
  const steps = view.dims.map((_, axis) => split(strideOf(view, axis)));
  const stepsOf = (digit: number): Sizes => steps.map((step) => step[digit]);
  return digits.every(({ size }, i) => staysWithin(start[i], view.dims, stepsOf(i), size))
    ? { ...target, offset: plus(target.offset, inTarget(start)), dims: view.dims, strides: steps.map(inTarget) }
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
