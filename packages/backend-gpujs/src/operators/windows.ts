// Convolutions and pools. Their results lie channels-last, so a thread computes four channels of one pixel.
import type { Node } from "@sardonyx/core";
import { convTransposeWindow, convWindow, poolWindow, range, type Window } from "@sardonyx/core/kit";
import { dimsOf, type Planner, type Translations } from "../plan/planner.ts";
import { type Fold, filled, folded, folds, placed, reshaped, type Term, termOf, type Writer } from "../plan/term.ts";
import { type Position, printIndex, weightedSum } from "../source/index-sum.ts";

const CHANNELS = 1;

type Sliding = Pick<Window, "kernel" | "strides" | "dilations" | "padsBegin" | "output">;

/** Pads the spatial axes by as much as the windows reach. */
function padded(x: Term, { kernel, strides, dilations, padsBegin, output }: Sliding, fill: number): Term {
  const reach = output.map((size, i) => (size - 1) * strides[i] + (kernel[i] - 1) * dilations[i] + 1);
  return placed(x, [0, 0, ...padsBegin], filled([...x.dims.slice(0, 2), ...reach], fill));
}

/** Where a tap of an output's window lies in the padded spatial axes. */
function tapPosition({ strides, dilations }: Sliding, position: Position, taps: Position): Position {
  return strides.map((stride, i) => weightedSum([position[i + 2], taps[i]], [stride, dilations[i]]));
}

function withBias(planner: Planner, sums: Term, { inputs: [, , bias] }: Node): Term {
  if (bias === undefined) return sums;
  const channels = reshaped(planner.readable(planner.term(bias)), sums.dims.slice(CHANNELS).fill(1, 1));
  return planner.map(sums.dims, [sums, channels], ([sum, offset]) => `${sum} + ${offset}`);
}

/** For each tap, one texel of four input channels and four of weights make 16 multiply-adds. */
function conv(planner: Planner, node: Node): Term {
  const [x, w] = node.inputs;
  const window = convWindow(node.attributes, dimsOf(x), dimsOf(w));
  const dims = dimsOf(node.outputs[0]);
  const groups = node.attributes.int("group");
  const [filters, depth] = dimsOf(w);
  const input = padded(planner.packed(planner.term(x), CHANNELS), window, 0);
  const sums = folded(
    { dims, packedAxis: CHANNELS },
    folds.sum,
    [...window.kernel, depth],
    [
      [
        input,
        (at, taps, writer) => {
          const channel = taps[taps.length - 1];
          const group = groups === 1 ? [] : [writer.divide(at[1], filters / groups)[0]];
          return [at[0], weightedSum([channel, ...group], [1, depth]), ...tapPosition(window, at, taps)];
        },
      ],
      [planner.packed(planner.term(w), 0), (at, taps) => [at[1], ...taps.slice(-1), ...taps.slice(0, -1)]],
    ],
  );
  return withBias(planner, sums, node);
}

/** Puts `stride - 1` zeros between neighbours on each spatial axis. */
function spread(x: Term, strides: readonly number[]): Term {
  const steps = [1, 1, ...strides];
  const at: Term["at"] = (writer, lanes) => {
    const divided = lanes.map((lane) => lane.map((index, axis) => writer.divide(index, steps[axis])));
    const elements = x.at(
      writer,
      divided.map((lane) => lane.map(([quotient]) => quotient)),
    );
    return divided.map((lane, i) => {
      const rest = weightedSum(
        lane.map(([, remainder]) => remainder),
        steps.map(() => 1),
      );
      return writer.value(`choose(${writer.value(`fromIndex(${printIndex(rest)})`)}, 0, ${elements[i]})`);
    });
  };
  const dims = x.dims.map((size, axis) => (size - 1) * steps[axis] + 1);
  return strides.every((stride) => stride === 1)
    ? x
    : termOf([x], { dims, effort: "formula", packedAxis: CHANNELS, at });
}

/** A convolution of the spread input with the mirrored kernel. */
function convTranspose(planner: Planner, node: Node): Term {
  const [x, w] = node.inputs;
  const given = convTransposeWindow(node.attributes, dimsOf(x), dimsOf(w));
  const { kernel, dilations } = given;
  const padsBegin = given.padsBegin.map((pad, i) => (kernel[i] - 1) * dilations[i] - pad);
  const window = { ...given, padsBegin, strides: kernel.map(() => 1) };
  const groups = node.attributes.int("group");
  const [depth, filters] = [dimsOf(w)[0] / groups, dimsOf(w)[1]];
  const input = padded(spread(planner.packed(planner.term(x), CHANNELS), given.strides), window, 0);
  const channels = (at: Position, taps: Position, writer: Writer): Position => {
    if (groups === 1) return [taps[kernel.length], at[1]];
    const [group, filter] = writer.divide(at[1], filters);
    return [weightedSum([taps[kernel.length], group], [1, depth]), filter];
  };
  const mirrored = (taps: Position): Position => kernel.map((size, i) => weightedSum([taps[i]], [-1], size - 1));
  const sums = folded(
    { dims: dimsOf(node.outputs[0]), packedAxis: CHANNELS },
    folds.sum,
    [...kernel, depth],
    [
      [input, (at, taps, writer) => [at[0], channels(at, taps, writer)[0], ...tapPosition(window, at, taps)]],
      [planner.packed(planner.term(w), 1), (at, taps, writer) => [...channels(at, taps, writer), ...mirrored(taps)]],
    ],
  );
  return withBias(planner, sums, node);
}

function pool(planner: Planner, node: Node, fold: Fold): [Term, Window] {
  const x = planner.readable(planner.term(node.inputs[0]));
  const window = poolWindow(node.attributes, x.dims);
  const term = folded(
    { dims: dimsOf(node.outputs[0]), packedAxis: x.packedAxis },
    fold,
    // The 1 keeps the taps in loops.
    [...window.kernel, 1],
    [[padded(x, window, fold.initial), (at, taps) => [at[0], at[1], ...tapPosition(window, at, taps)]]],
  );
  return [term, window];
}

/** How many taps of each window count toward its average. */
function tapCounts(
  { input, kernel, strides, dilations, padsBegin, padsEnd, output }: Window,
  countsPads: boolean,
): number[] {
  let counts = [1];
  for (const [i, size] of output.entries()) {
    const [start, end] = countsPads
      ? [0, padsBegin[i] + input[i] + padsEnd[i]]
      : [padsBegin[i], padsBegin[i] + input[i]];
    const along = range(size).map((at) => {
      const tapsBelow = (bound: number): number =>
        Math.min(kernel[i], Math.max(0, Math.ceil((bound - at * strides[i]) / dilations[i])));
      return tapsBelow(end) - tapsBelow(start);
    });
    counts = counts.flatMap((count) => along.map((taps) => count * taps));
  }
  return counts.map((count) => Math.max(count, 1));
}

function averagePool(planner: Planner, node: Node): Term {
  const [sums, window] = pool(planner, node, folds.sum);
  const counts = tapCounts(window, node.attributes.flag("count_include_pad"));
  const divisors = new Set(counts).size === 1 ? filled([], counts[0]) : planner.table(window.output, counts);
  return planner.map(sums.dims, [sums, divisors], ([sum, count]) => `${sum} / ${count}`);
}

export const windows: Translations = {
  AveragePool: averagePool,
  Conv: conv,
  ConvTranspose: convTranspose,
  MaxPool: (planner, node) => pool(planner, node, folds.greatest)[0],
};
