import type { Window } from "@sardonyx/core/kit";
import type { Expression } from "../program/expression.ts";
import { insertAxes, permute, type View } from "../program/view.ts";
import { pad } from "./arrange.ts";
import type { Layout } from "./layout.ts";

export type Sliding = Pick<Window, "kernel" | "strides" | "dilations" | "padsBegin" | "output">;

/** Pads `[batch, channels, ...space]` by as much as the windows reach, and views it as `[batch, channels, ...output, ...kernel]`. */
export function slide(layout: Layout, input: View, window: Sliding, fill: Expression, order?: readonly number[]): View {
  const { kernel, strides, dilations, padsBegin, output } = window;
  const margins = output.map((size, i): [number, number] => {
    const reach = (size - 1) * strides[i] + (kernel[i] - 1) * dilations[i] + 1;
    return [padsBegin[i], Math.max(0, reach - padsBegin[i] - input.dims[i + 2])];
  });
  const padded = pad(layout, input, [[0, 0], [0, 0], ...margins], () => fill, order);
  const scaled = (steps: readonly number[]): number[] => steps.map((step, i) => step * padded.strides[i + 2]);
  return insertAxes(permute(padded, [0, 1]), 2, [...output, ...kernel], [...scaled(strides), ...scaled(dilations)]);
}
