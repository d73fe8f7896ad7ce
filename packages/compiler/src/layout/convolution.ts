import {
  convTransposeWindow,
  convWindow,
  elementCount,
  fail,
  type Node,
  range,
  type TransposedWindow,
} from "@sardonyx/core/kit";
import { apply, literal, load, result } from "../program/expression.ts";
import { broadcast, insertAxes, permute, slice, splitAxis, type View } from "../program/view.ts";
import { arrange, pad } from "./arrange.ts";
import { dimsOf, type Layout, type Translations } from "./layout.ts";
import { channelsLast } from "./orders.ts";
import { multiply } from "./product.ts";
import { type Sliding, slide } from "./windows.ts";
import { tryWinograd } from "./winograd/index.ts";

/** Each phase of a transposed convolution becomes a kernel of its own. */
const MOST_PHASES = 4096;

/** With one input channel in each group, and too few outputs to fill a vector, a product's columns would be mostly empty. */
export function isDepthwise({ options }: Layout, [groups, columns, depth]: readonly number[]): boolean {
  return depth === 1 && columns < options.target.lanes && groups > 1;
}

/** `weights` is `[groups, outputs in a group, inputs in a group, ...kernel]`. */
export function convolve(layout: Layout, output: View, input: View, weights: View, window: Sliding): void {
  if (elementCount(output.dims) === 0 || tryWinograd(layout, output, input, weights, window)) return;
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

/** The outputs `phase`, `phase + stride` and so on of one axis of a transposed convolution, as an ordinary one. */
function phaseOf({ kernel, strides, dilations, padsBegin, output }: TransposedWindow, axis: number, phase: number) {
  const [stride, dilation] = [strides[axis], dilations[axis]];
  const shiftOf = (tap: number): number => (phase + padsBegin[axis] - tap * dilation) / stride;
  const taps = range(kernel[axis])
    .filter((tap) => Number.isInteger(shiftOf(tap)))
    .reverse();
  const [first = 0, second = first - stride] = taps;
  const size = Math.max(0, Math.ceil((output[axis] - phase) / stride));
  return {
    phase,
    size,
    first,
    taps: taps.length,
    tapStep: second - first,
    shift: shiftOf(first),
    dilation: shiftOf(second) - shiftOf(first),
  };
}

function convolveTransposed(layout: Layout, output: View, input: View, weights: View, window: TransposedWindow): void {
  const count = elementCount(window.strides.map((stride, axis) => Math.min(stride, window.output[axis])));
  if (count > MOST_PHASES) fail("UnsupportedOperator", `jit takes strides that multiply to at most ${MOST_PHASES}.`);
  const phases = window.strides.map((stride, axis) =>
    range(Math.min(stride, window.output[axis])).map((phase) => phaseOf(window, axis, phase)),
  );
  // One padded copy serves all phases.
  const margins = phases.map((along, axis): [number, number] => {
    const used = along.filter(({ taps }) => taps > 0);
    const before = used.reduce((most, { shift }) => Math.max(most, -shift), 0);
    return [
      before,
      used.reduce(
        (most, each) => Math.max(most, each.shift + each.size + (each.taps - 1) * each.dilation - window.input[axis]),
        0,
      ),
    ];
  });
  const { dtype } = input.region;
  const padded = pad(
    layout,
    input,
    [[0, 0], [0, 0], ...margins],
    () => literal(dtype, 0),
    isDepthwise(layout, weights.dims) ? channelsLast(input.dims.length) : undefined,
  );
  const combinations = phases.reduce<(typeof phases)[number][]>(
    (partial, along) => partial.flatMap((outer) => along.map((each) => [...outer, each])),
    [[]],
  );
  for (const axes of combinations) {
    const part = axes.reduce((view, { phase, size }, i) => slice(view, i + 2, phase, size, window.strides[i]), output);
    if (axes.some(({ taps }) => taps === 0)) {
      layout.write(part, literal(dtype, 0));
      continue;
    }
    convolve(
      layout,
      part,
      padded,
      axes.reduce((view, { first, taps, tapStep }, i) => slice(view, i + 3, first, taps, tapStep), weights),
      {
        kernel: axes.map(({ taps }) => taps),
        strides: axes.map(() => 1),
        dilations: axes.map(({ dilation }) => dilation),
        padsBegin: axes.map(({ shift }, i) => -(shift + margins[i][0])),
        output: part.dims.slice(2),
      },
    );
  }
}

export function groupWeights(weights: View, { attributes }: Node): View {
  const groups = attributes.int("group");
  return splitAxis(weights, 0, [groups, weights.dims[0] / groups]);
}

function withBias(layout: Layout, node: Node, write: (output: View, input: View, weights: View) => void): View {
  const [x, w, bias] = node.inputs;
  const input = layout.view(x);
  const dims = dimsOf(node.outputs[0]);
  const order = channelsLast(dims.length);
  const output = layout.allocate(input.region.dtype, dims, order);
  write(output, input, groupWeights(layout.view(w), node));
  if (bias === undefined) return output;
  return layout.compute(
    dims,
    apply("Add", load(output), load(broadcast(insertAxes(layout.view(bias), 1, dims.slice(2)), dims))),
    order,
  );
}

export const convolutions: Translations = {
  Conv: (layout, node) =>
    withBias(layout, node, (output, input, weights) =>
      convolve(layout, output, input, weights, convWindow(node.attributes, input.dims, dimsOf(node.inputs[1]))),
    ),
  ConvTranspose: (layout, node) =>
    withBias(layout, node, (output, input, weights) => {
      const byOutput = permute(weights, [0, 2, 1, ...range(weights.dims.length - 3, 3)]);
      convolveTransposed(
        layout,
        output,
        input,
        byOutput,
        convTransposeWindow(node.attributes, input.dims, dimsOf(node.inputs[1])),
      );
    }),
};
