import { asStored, type Constant, type Slots, type TypedArray } from "@sardonyx/core/kit";
import { type Expression, labelOf, load } from "../program/expression.ts";
import { axisOrder, broadcast, permute, slice, strideOf, type View, viewKey } from "../program/view.ts";
import { type Layout, PLAIN } from "./layout.ts";
import { offsetsOf } from "./orders.ts";

/** The model's constant behind a view, if it lies as it does in the model. */
export function plainSource({ region: { contents } }: View): Constant | undefined {
  return contents?.recipe === PLAIN ? contents.source : undefined;
}

export const isPlainConstant = (view: View): boolean => plainSource(view) !== undefined;

/** Names a view's place within its region. */
export const recipeOf = ({ offset, dims, strides }: View): string => `${offset}[${dims}]/${strides}`;

export function storedElements(source: Constant): Slots {
  return asStored(source.peek()).data;
}

export function withoutBroadcast(view: View): View {
  return { ...view, dims: view.dims.map((size, axis) => (view.strides[axis] === 0 ? Math.min(size, 1) : size)) };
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
  const ordered = permute(distinct, order);
  const write = (target: TypedArray): void => {
    const [from, to]: Slots[] = [storedElements(source), target];
    const offsets = offsetsOf(ordered);
    for (let i = 0; i < offsets.length; i++) to[i] = from[ordered.offset + offsets[i]];
  };
  return broadcast(
    layout.derive(source.dtype, distinct.dims, { source, recipe: recipeOf(ordered), write }, order),
    view.dims,
  );
}

export type Margins = readonly (readonly [before: number, after: number])[];

/**
 * Surrounds a view with `fill`, or crops it where a margin is negative. Fusion usually has the view's producer write
 * straight into the padded copy, which leaves only the border to fill.
 */
export function pad(
  layout: Layout,
  view: View,
  margins: Margins,
  fill: (dims: readonly number[]) => Expression,
  order: readonly number[] = axisOrder(view),
): View {
  const dims = view.dims.map((size, axis) => margins[axis][0] + size + margins[axis][1]);
  const cropped = margins.reduce(
    (rest, [before, after], axis) =>
      slice(rest, axis, Math.max(-before, 0), Math.max(0, rest.dims[axis] + Math.min(before, 0) + Math.min(after, 0))),
    view,
  );
  if (cropped.dims.every((size, axis) => size === dims[axis])) return arrange(layout, cropped, order);
  const key = `${viewKey(view)} ${margins} ${order} ${labelOf(fill([]))}`;
  const known = layout.copies.get(key);
  if (known !== undefined) return known;
  const padded = layout.allocate(view.region.dtype, dims, order);
  let inside = padded;
  for (const axis of order) {
    const start = Math.min(Math.max(margins[axis][0], 0), dims[axis]);
    const end = start + cropped.dims[axis];
    for (const border of [slice(inside, axis, 0, start), slice(inside, axis, end, dims[axis] - end)])
      layout.write(border, fill(border.dims));
    inside = slice(inside, axis, start, end - start);
  }
  layout.write(inside, load(cropped));
  layout.copies.set(key, padded);
  return padded;
}
