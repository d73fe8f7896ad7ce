import { asStored, type Constant, type Slots, type TypedArray } from "@sardonyx/core/kit";
import { type Expression, labelOf, load } from "../program/expression.ts";
import type { FixedView } from "../program/view.ts";
import { axisOrder, broadcast, isFixedView, permute, slice, strideOf, type View, viewKey } from "../program/view.ts";
import type { Size, Sizes } from "../sizes/size.ts";
import { isAtLeast, larger, minus, plus, smaller, sumOf, times } from "../sizes/size.ts";
import { type Layout, PLAIN } from "./layout.ts";
import { offsetsOf } from "./orders.ts";

/** The model's constant behind a view, if it lies as it does in the model and the same part is viewed in every run. */
export function plainSource(view: View): Constant | undefined {
  const { contents } = view.region;
  return contents?.recipe === PLAIN && isFixedView(withoutBroadcast(view)) ? contents.source : undefined;
}

export const isPlainConstant = (view: View): boolean => plainSource(view) !== undefined;

/** Names a view's place within its region. */
export const recipeOf = ({ offset, dims, strides }: View): string => `${offset}[${dims}]/${strides}`;

export function storedElements(source: Constant): Slots {
  return asStored(source.peek()).data;
}

export function withoutBroadcast(view: View): View {
  return { ...view, dims: view.dims.map((size, axis) => (view.strides[axis] === 0 && size !== 0 ? 1 : size)) };
}

function liesInOrder(view: View, order: readonly number[]): boolean {
  const moving = (axes: readonly number[]): string => axes.filter((axis) => strideOf(view, axis) !== 0).join();
  return moving(axisOrder(view)) === moving(order);
}

/** The same elements with their axes in `order`. A weight is rearranged at build time. */
export function arrange(layout: Layout, view: View, order: readonly number[]): View {
  if (liesInOrder(view, order)) return view;
  const distinct = withoutBroadcast(view);
  const source = plainSource(view);
  if (source === undefined) return broadcast(layout.compute(distinct.dims, load(distinct), order), view.dims);
  const ordered = permute(distinct as FixedView, order);
  const write = (target: TypedArray): void => {
    const [from, to]: Slots[] = [storedElements(source), target];
    const offsets = offsetsOf(ordered);
    for (let i = 0; i < offsets.length; i++) to[i] = from[ordered.offset + offsets[i]];
  };
  return broadcast(
    layout.derive(source.dtype, (distinct as FixedView).dims, { source, recipe: recipeOf(ordered), write }, order),
    view.dims,
  );
}

export type Margins = readonly (readonly [before: Size, after: Size])[];

/**
 * Surrounds a view with `fill`, or crops it where a margin is negative. Fusion usually has the view's producer write
 * straight into the padded copy, which leaves only the border to fill.
 */
export function pad(
  layout: Layout,
  view: View,
  margins: Margins,
  fill: (dims: Sizes) => Expression,
  order: readonly number[] = axisOrder(view),
): View {
  const dims = view.dims.map((size, axis) => sumOf([size, ...margins[axis]]));
  const cropped = margins.reduce((rest, both, axis) => {
    const [front, back] = both.map((margin) => larger(times(margin, -1), 0));
    return front === 0 && back === 0
      ? rest
      : slice(rest, axis, front, larger(0, minus(rest.dims[axis], plus(front, back))));
  }, view);
  if (cropped.dims.every((size, axis) => size === dims[axis])) return arrange(layout, cropped, order);
  const key = `${viewKey(view)} ${margins} ${order} ${labelOf(fill([]))}`;
  const known = layout.block.copies.get(key);
  if (known !== undefined) return known;
  const padded = layout.allocate(view.region.dtype, dims, order);
  let inside = padded;
  for (const axis of order) {
    const [before, after] = margins[axis];
    const start = isAtLeast(before, 0) && isAtLeast(after, 0) ? before : smaller(larger(before, 0), dims[axis]);
    const end = plus(start, cropped.dims[axis]);
    for (const border of [slice(inside, axis, 0, start), slice(inside, axis, end, minus(dims[axis], end))])
      layout.write(border, fill(border.dims));
    inside = slice(inside, axis, start, cropped.dims[axis]);
  }
  layout.write(inside, load(cropped));
  layout.block.copies.set(key, padded);
  return padded;
}
