import { elementCount, type Node, poolWindow, range, type Window } from "@sardonyx/core/internal";
import { apply, type Expression, identityOf, literal, load, result } from "../program/expression.ts";
import { broadcast, insertAxes, permute, type View } from "../program/view.ts";
import { pad } from "./arrange.ts";
import { dimsOf, type Layout, type Translations } from "./layout.ts";
import { channelsLast } from "./orders.ts";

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

/** How many taps of each window count toward its average. */
function tapCounts(window: Window, includesPadding: boolean): number[] {
  const { input, kernel, strides, dilations, padsBegin, padsEnd, output } = window;
  return output.reduce(
    (counts, size, i) => {
      const [least, end] = includesPadding ? [-padsBegin[i], input[i] + padsEnd[i]] : [0, input[i]];
      const tapsBefore = (bound: number, at: number): number =>
        Math.min(kernel[i], Math.max(0, Math.ceil((bound + padsBegin[i] - at * strides[i]) / dilations[i])));
      const along = range(size).map((at) => tapsBefore(end, at) - tapsBefore(least, at));
      return counts.flatMap((count) => along.map((taps) => count * taps));
    },
    [1],
  );
}

function pool(
  layout: Layout,
  node: Node,
  fold: "Add" | "QuickMax",
  finish: (folded: Expression, window: Window) => Expression,
): View {
  const input = layout.view(node.inputs[0]);
  const { dtype } = input.region;
  const window = poolWindow(node.attributes, input.dims);
  const order = input.dims[1] >= 4 ? channelsLast(input.dims.length) : undefined;
  const output = layout.allocate(dtype, dimsOf(node.outputs[0]), order);
  if (elementCount(output.dims) === 0) return output;
  const source = slide(layout, input, window, literal(dtype, identityOf(fold, dtype)), order);
  layout.add({ kind: "window", fold, source, weights: undefined, output, value: finish(result(dtype), window) });
  return output;
}

export const pools: Translations = {
  MaxPool: (layout, node) => pool(layout, node, "QuickMax", (greatest) => greatest),
  AveragePool: (layout, node) =>
    pool(layout, node, "Add", (sum, window) => {
      const counts = tapCounts(window, node.attributes.flag("count_include_pad")).map((count) => Math.max(count, 1));
      if (counts.every((count) => count === counts[0])) return apply("Div", sum, counts[0]);
      return apply(
        "Div",
        sum,
        load(broadcast(layout.table(sum.dtype, window.output, counts), dimsOf(node.outputs[0]))),
      );
    }),
};
