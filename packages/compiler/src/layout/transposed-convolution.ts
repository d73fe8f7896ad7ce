import { elementCount, fail, range } from "@sardonyx/core/kit";
import { literal, load } from "../program/expression.ts";
import { denseView, permute, reversed, slice, splitAxis, type View } from "../program/view.ts";
import { ceilDivide, isAtLeast, isVariable, larger, minus, plus, type Size, times } from "../sizes/size.ts";
import { pad } from "./arrange.ts";
import { convolve, isDepthwise, withBias } from "./convolution.ts";
import type { Layout, Translations } from "./layout.ts";
import { channelsLast } from "./orders.ts";
import type { Sliding } from "./windows.ts";

/** Each phase of a transposed convolution becomes a kernel of its own. */
const MOST_PHASES = 4096;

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

function convolveByPhases(layout: Layout, output: View, input: View, weights: View, window: Sliding): void {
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

/** A long stride onto one channel, as in an inverse STFT, would give many phases of one column each. */
function isOverlapAdd(
  { options }: Layout,
  { dims }: View,
  { kernel, strides, dilations, padsBegin }: Sliding,
): boolean {
  const [groups, columns] = dims;
  const isOneSignal = kernel.length === 1 && groups === 1 && columns === 1;
  const fillsTaps = kernel[0] % strides[0] === 0 && dilations[0] === 1;
  return isOneSignal && fillsTaps && 2 * strides[0] >= options.target.lanes && isAtLeast(padsBegin[0], 0);
}

/** One convolution, whose channels are the phases. Its frames, laid end to end, are the signal. */
function overlapAdd(layout: Layout, output: View, input: View, weights: View, window: Sliding): void {
  const [[stride], [skipped], [batch, , length]] = [window.strides, window.padsBegin, output.dims];
  const taps = window.kernel[0] / stride;
  const count = ceilDivide(plus(skipped, length), stride);
  const frames = layout.allocate(input.region.dtype, [batch, stride, count], channelsLast(3));
  const byPhase = reversed(permute(splitAxis(weights, 3, [taps, stride]), [0, 4, 2, 3]), 3);
  const sliding = { kernel: [taps], strides: [1], dilations: [1], padsBegin: [taps - 1], output: [count] };
  convolve(layout, frames, input, byPhase, sliding);
  layout.write(output, load(slice(denseView(frames.region, [batch, 1, times(count, stride)]), 2, skipped, length)));
}

function convolveTransposed(layout: Layout, output: View, input: View, given: View, window: Sliding): void {
  const weights = permute(given, [0, 2, 1, ...range(given.dims.length - 3, 3)]);
  (isOverlapAdd(layout, weights, window) ? overlapAdd : convolveByPhases)(layout, output, input, weights, window);
}

export const translations: Translations = {
  ConvTranspose: (layout, node) => withBias(layout, node, convolveTransposed),
};
