// What convolutions and pools share. The engines have kernels for plain windows in a plane, and the rest are unfolded.
import { range, type Window } from "@sardonyx/core/kit";
import { padAxis, take } from "../layout/arrange.ts";
import { arranged, reshape } from "../layout/order.ts";
import { channelsLast, slotOf, type View, viewOf } from "../layout/view.ts";
import type { Slot } from "../program/slot.ts";

export type Sliding = Pick<Window, "kernel" | "strides" | "dilations" | "padsBegin" | "output">;

/** How far the windows reach before and after each spatial axis. A negative margin is never read. */
export function marginsOf({ dims }: View, { kernel, strides, dilations, padsBegin, output }: Sliding): number[][] {
  return output.map((size, i) => {
    const reach = (size - 1) * strides[i] + (kernel[i] - 1) * dilations[i] + 1;
    return [padsBegin[i], reach - padsBegin[i] - dims[i + 2]];
  });
}

export function padded(x: View, margins: readonly number[][], fill: number): View {
  return margins.reduce((view, [before, after], i) => padAxis(view, i + 2, before, after, fill), x);
}

/** Replaces spatial axis `i` by two: the windows, and the taps of each. */
export function unfold(
  x: View,
  { kernel, strides, dilations, padsBegin, output }: Sliding,
  i: number,
  fill: number,
): View {
  const axis = i + 2;
  const positions = range(output[i] * kernel[i])
    .map((at) => Math.floor(at / kernel[i]) * strides[i] + (at % kernel[i]) * dilations[i] - padsBegin[i])
    .map((position) => (position >= 0 && position < x.dims[axis] ? position : -1));
  return reshape(take(x, axis, positions, fill), x.dims.toSpliced(axis, 1, output[i], kernel[i]));
}

/** A list for one or two spatial axes, as one for two. */
export const inPlane = <Item>(list: readonly Item[], first: Item): Item[] =>
  list.length === 1 ? [first, ...list] : [...list];

const planeShape = ([batch, channels, ...sizes]: readonly number[]): number[] => [
  batch,
  ...inPlane(sizes, 1),
  channels,
];

/** Calls a kernel that takes and gives channels-last planes. */
export function onPlanes(
  x: View,
  dims: readonly number[],
  kernel: string,
  attributes: Record<string, unknown>,
  operands: Record<string, Slot> = {},
): View {
  const order = channelsLast(dims.length);
  const inputs = { x: slotOf(arranged(x, order), planeShape(x.dims)), ...operands };
  return viewOf(x.trace, x.trace.call(kernel, inputs, attributes, "float32", planeShape(dims)), dims, order);
}
