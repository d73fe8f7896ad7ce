import { type Node, range } from "@sardonyx/core/kit";
import { apply, literal, load, result } from "../program/expression.ts";
import { broadcast, insertAxes, permute, splitAxis, type View } from "../program/view.ts";
import type { Sizes } from "../sizes/size.ts";
import { floorDivide, isAtLeast } from "../sizes/size.ts";
import { arrange } from "./arrange.ts";
import type { Layout, Translations } from "./layout.ts";
import { fixedSizes } from "./layout.ts";
import { channelsLast } from "./orders.ts";
import { multiply } from "./product.ts";
import { type Sliding, slide, slidingOf } from "./windows.ts";
import { tryWinograd } from "./winograd/index.ts";

/** With one input channel in each group, and too few outputs to fill a vector, a product's columns would be mostly empty. */
export function isDepthwise({ options }: Layout, [groups, columns, depth]: Sizes): boolean {
  return depth === 1 && isAtLeast(options.target.lanes - 1, columns) && groups !== 1;
}

/** `weights` is `[groups, outputs in a group, inputs in a group, ...kernel]`. */
export function convolve(layout: Layout, output: View, input: View, weights: View, window: Sliding): void {
  if (output.dims.includes(0) || tryWinograd(layout, output, input, weights, window)) return;
  const [groups, columns, depth] = weights.dims;
  const { dtype } = input.region;
  const rank = window.output.length;
  const byWindow = dtype === "float32" && isDepthwise(layout, weights.dims);
  // A pair of int16 must lie side by side, which the input's strides do not tell where an axis has one position.
  const order = byWindow || dtype === "int16" ? channelsLast(rank + 2) : undefined;
  const windows = splitAxis(slide(layout, input, window, literal(dtype, 0), order), 1, [groups, depth]);
  const outer = [0, ...range(rank, 3), 1];
  const grouped = permute(splitAxis(output, 1, [groups, columns]), [...outer, 2]);
  const left = permute(windows, [...outer, 2, ...range(rank, rank + 3)]);
  const arranged = byWindow ? arrange(layout, weights, [...range(rank + 1, 2), 0, 1]) : weights;
  const right = broadcast(arranged, [...grouped.dims, ...weights.dims.slice(2)]);
  if (byWindow)
    layout.add({
      kind: "window",
      fold: "Add",
      output: grouped,
      source: insertAxes(left, outer.length, [columns]),
      weights: right,
      value: result(dtype),
    });
  else multiply(layout, { output: grouped, left, right });
}

export function groupWeights(weights: View, { attributes }: Node): View {
  const groups = attributes.int("group");
  return splitAxis(weights, 0, [groups, floorDivide(weights.dims[0], groups)]);
}

/** The window of a convolution, and the dims that its input must have and that its output has. */
export function geometryOf(layout: Layout, node: Node): { window: Sliding; input: Sizes; output: Sizes } {
  const [x, w] = node.inputs.slice(0, 2).map((value) => layout.view(value));
  const weights = fixedSizes(w.dims, "the dims of a convolution's weights");
  const channels = [weights[0], weights[1] * node.attributes.int("group")];
  const [filters, depth] = node.op === "ConvTranspose" ? channels.toReversed() : channels;
  const window = slidingOf(layout, node, x.dims, weights);
  return { window, input: layout.fit(x, x.dims.with(1, depth)).dims, output: [x.dims[0], filters, ...window.output] };
}

export function withBias(layout: Layout, node: Node, write: typeof convolve): View {
  const [x, w, bias] = node.inputs;
  const { window, input: inputDims, output: dims } = geometryOf(layout, node);
  const input = { ...layout.view(x), dims: inputDims };
  const output = layout.allocate(input.region.dtype, dims, channelsLast(dims.length));
  write(layout, output, input, groupWeights(layout.view(w), node), window);
  if (bias === undefined) return output;
  const perChannel = insertAxes(layout.fit(layout.view(bias), [dims[1]]), 1, dims.slice(2));
  return layout.compute(dims, apply("Add", load(output), load(broadcast(perChannel, dims))), channelsLast(dims.length));
}

export const convolutions: Translations = { Conv: (layout, node) => withBias(layout, node, convolve) };
