import { convTransposeWindow, convWindow, type Node, poolWindow, type Window } from "@sardonyx/core/kit";
import type { Expression } from "../program/expression.ts";
import { insertAxes, permute, type View } from "../program/view.ts";
import { areFixed, larger, minus, plus, type Size, type Sizes, times } from "../sizes/size.ts";
import { type Margins, pad } from "./arrange.ts";
import type { Layout } from "./layout.ts";

export interface Sliding extends Pick<Window, "kernel" | "strides" | "dilations"> {
  readonly padsBegin: Sizes;
  readonly output: Sizes;
}

/** A node's window over an input of these dims. */
export type WindowAt = (dims: readonly number[]) => Window;

export function windowRuleOf({ op, attributes }: Node, weights: readonly number[] = []): WindowAt {
  if (op === "ConvTranspose") return (dims) => convTransposeWindow(attributes, dims, weights);
  return (dims) => (op.endsWith("Pool") ? poolWindow(attributes, dims) : convWindow(attributes, dims, weights));
}

export function slidingOf(layout: Layout, node: Node, dims: Sizes, weights?: readonly number[]): Sliding {
  const [windowAt, space] = [windowRuleOf(node, weights), dims.slice(2)];
  return areFixed(space) ? windowAt([1, 1, ...space]) : layout.open.rules.sliding(layout, node, space, windowAt);
}

/** How far the windows reach past `[batch, channels, ...space]`. */
export function marginsOf(input: View, { kernel, strides, dilations, padsBegin, output }: Sliding): Margins {
  const margins = output.map((size, i): [Size, Size] => {
    const reach = plus(times(minus(size, 1), strides[i]), (kernel[i] - 1) * dilations[i] + 1);
    return [padsBegin[i], larger(0, minus(reach, plus(padsBegin[i], input.dims[i + 2])))];
  });
  return [[0, 0], [0, 0], ...margins];
}

/** Pads an input by that much, and views it as `[batch, channels, ...output, ...kernel]`. */
export function slide(layout: Layout, input: View, window: Sliding, fill: Expression, order?: readonly number[]): View {
  const { kernel, strides, dilations, output } = window;
  const padded = pad(layout, input, marginsOf(input, window), () => fill, order);
  const scaled = (steps: readonly number[]): Size[] => steps.map((step, i) => times(step, padded.strides[i + 2]));
  return insertAxes(permute(padded, [0, 1]), 2, [...output, ...kernel], [...scaled(strides), ...scaled(dilations)]);
}
