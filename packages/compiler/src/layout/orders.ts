import { elementCount, range } from "@sardonyx/core/kit";
import type { FixedView, View } from "../program/view.ts";
import { distanceAlong } from "../program/view.ts";
import type { Sizes } from "../sizes/size.ts";
import { countOf, estimateOf } from "../sizes/size.ts";

/** For `[batch, channels, ...space]`. */
export function channelsLast(rank: number): number[] {
  return [0, ...range(rank - 2, 2), 1];
}

/**
 * How to lay out the copy that a reshape needs. The axes that it merges or splits must lie together and in order, but
 * such groups may keep the order that they have, so that a channel shuffle stays channels-last. There is no such order
 * where the two counts of elements are spelled differently.
 */
export function orderForReshape(view: View, dims: Sizes): number[] | undefined {
  if (countOf(view.dims) !== countOf(dims)) return undefined;
  const groups: { axes: number[]; stride: number }[] = [];
  for (let from = 0, to = 0; to < dims.length; ) {
    const group = { axes: [to++], stride: Infinity };
    for (;;) {
      const [taken, made] = [countOf(view.dims.slice(0, from)), countOf(dims.slice(0, to))];
      if (taken === made) break;
      const makesMore = from === view.dims.length || (to < dims.length && estimateOf(taken) > estimateOf(made));
      if (makesMore) group.axes.push(to++);
      else group.stride = Math.min(group.stride, distanceAlong(view, from++) || Infinity);
    }
    groups.push(group);
  }
  return groups.sort((a, b) => (a.stride === b.stride ? 0 : b.stride - a.stride)).flatMap(({ axes }) => axes);
}

/** The distance from a view's offset to each of its elements, in row-major order. */
export function offsetsOf({ dims, strides }: Pick<FixedView, "dims" | "strides">): Int32Array {
  const offsets = new Int32Array(elementCount(dims));
  for (let axis = dims.length - 1, filled = 1; axis >= 0; filled *= dims[axis--]) {
    for (let at = filled; at < filled * dims[axis]; at++) offsets[at] = offsets[at - filled] + strides[axis];
  }
  return offsets;
}
