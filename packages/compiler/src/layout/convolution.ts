import { elementCount, fail, type Node, range } from "@sardonyx/core/kit";
import { apply, literal, load, result } from "../program/expression.ts";
import { broadcast, insertAxes, permute, slice, splitAxis, type View } from "../program/view.ts";
import type { Size, Sizes } from "../sizes/size.ts";
import { ceilDivide, floorDivide, isAtLeast, isVariable, larger, minus, plus } from "../sizes/size.ts";
import { arrange, pad } from "./arrange.ts";
import type { Layout, Translations } from "./layout.ts";
import { fixedSizes } from "./layout.ts";
import { channelsLast } from "./orders.ts";
import { multiply } from "./product.ts";
import { type Sliding, slide, slidingOf } from "./windows.ts";
import { tryWinograd } from "./winograd/index.ts";

/** Each phase of a transposed convolution becomes a kernel of its own. */
const MOST_PHASES = 4096;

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

/** The outputs `phase`, `phase + stride` and so on of one axis of a transposed convolution, as an ordinary one. */
function phaseOf({ kernel, strides, dilations, padsBegin, output }: Sliding, axis: number, phase: number) {
  const [stride, dilation] = [strides[axis], dilations[axis]];
  const shiftOf = (tap: number): number => (phase + (padsBegin[axis] as number) - tap * dilation) / stride;
  const taps = range(kernel[axis])
    .filter((tap) => Number.isInteger(shiftOf(tap)))
    .reverse();
  const [first = 0, second = first - stride] = taps;
  const size = ceilDivide(minus(output[axis], phase), stride);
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

function convolveTransposed(layout: Layout, output: View, input: View, weights: View, window: Sliding): void {
  const counts = window.output.map((size, axis) => Math.min(window.strides[axis], isVariable(size) ? Infinity : size));
  if (elementCount(counts) > MOST_PHASES)
    fail("UnsupportedOperator", `The compiler takes strides that multiply to at most ${MOST_PHASES}.`);
  const phases = counts.map((count, axis) => range(count).map((phase) => phaseOf(window, axis, phase)));
  // One padded copy serves all phases.
  const margins = phases.map((along, axis): [Size, Size] => {
    const used = along.filter(({ taps }) => taps > 0);
    const before = used.reduce((most, { shift }) => Math.max(most, -shift), 0);
    return [
      before,
      used.reduce<Size>(
        (most, { shift, size, taps, dilation }) =>
          larger(most, minus(plus(size, shift + (taps - 1) * dilation), input.dims[axis + 2])),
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
        padsBegin: axes.map(({ shift }, i) => minus(-shift, margins[i][0])),
        output: part.dims.slice(2),
      },
    );
  }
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

function withBias(layout: Layout, node: Node, write: typeof convolve, order?: (rank: number) => number[]): View {
  const [x, w, bias] = node.inputs;
  const { window, input: inputDims, output: dims } = geometryOf(layout, node);
  const input = { ...layout.view(x), dims: inputDims };
  const output = layout.allocate(input.region.dtype, dims, channelsLast(dims.length));
  const weights = groupWeights(layout.view(w), node);
  write(layout, output, input, order ? permute(weights, order(weights.dims.length)) : weights, window);
  if (bias === undefined) return output;
  const perChannel = insertAxes(layout.fit(layout.view(bias), [dims[1]]), 1, dims.slice(2));
  return layout.compute(dims, apply("Add", load(output), load(broadcast(perChannel, dims))), channelsLast(dims.length));
}

export const convolutions: Translations = {
  Conv: (layout, node) => withBias(layout, node, convolve),
  ConvTranspose: (layout, node) =>
    withBias(layout, node, convolveTransposed, (rank) => [0, 2, 1, ...range(rank - 3, 3)]),
};
