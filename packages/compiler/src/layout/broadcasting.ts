// NumPy's broadcasting, on sizes that may be variables. Two of those are guessed to be equal, since one is seldom 1.
import { range } from "@sardonyx/core/kit";
import { broadcast, type View } from "../program/view.ts";
import { derived, isVariable, minus, oneIfEqual, phaseOf, type Size, type Sizes, times } from "../sizes/size.ts";
import type { Layout } from "./layout.ts";

const assumeEqual = (layout: Layout, a: Size, b: Size): boolean => layout.assume(minus(a, b), minus(b, a));

/** Whether `size` may be taken for `whole`. If not, the run checks that it is that or 1. */
function agrees(layout: Layout, size: Size, whole: Size): boolean {
  if (assumeEqual(layout, size, whole)) return true;
  const misfit = times(minus(size, 1), minus(size, whole));
  layout.requireEqual(misfit, 0, ["the sizes ", size, " and ", whole, " do not broadcast."]);
  return false;
}

function broadcastSize(layout: Layout, given: Sizes): Size {
  const sizes = [...new Set(given)].filter((size) => size !== 1);
  if (sizes.length <= 1) return sizes[0] ?? 1;
  const [plainest] = sizes.toSorted(
    (a, b) => Number(isVariable(a)) - Number(isVariable(b)) || phaseOf(a) - phaseOf(b) || `${a}`.length - `${b}`.length,
  );
  const whole =
    !isVariable(plainest) || sizes.every((size) => assumeEqual(layout, size, plainest))
      ? plainest
      : derived("broadcast", sizes, (...all) => Math.max(all.find((size) => size !== 1) ?? 1, 0));
  for (const size of sizes) agrees(layout, size, whole);
  return whole;
}

export function broadcastSizes(layout: Layout, all: readonly Sizes[]): Size[] {
  const rank = Math.max(...all.map(({ length }) => length));
  const along = (axis: number): Sizes => all.map((dims) => dims[axis - rank + dims.length] ?? 1);
  return range(rank).map((axis) => broadcastSize(layout, along(axis)));
}

/** Like `broadcast`, where only a run may tell whether an axis is repeated. */
export function stretch(layout: Layout, view: View, dims: Sizes): View {
  const added = dims.length - view.dims.length;
  const strides = view.dims.map((size, axis) => {
    const whole = dims[axis + added] ?? 1;
    const isKept = size === 1 || size === whole || agrees(layout, size, whole);
    return isKept ? view.strides[axis] : times(view.strides[axis], minus(1, oneIfEqual(size, 1)));
  });
  return broadcast({ ...view, strides }, dims);
}
