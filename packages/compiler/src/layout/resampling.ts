// Which positions and weights a Resize takes along each axis: constant tables, or ones that the host fills for each size.
import {
  checkResizedAxes,
  type DType,
  fail,
  isFixed,
  type Node,
  type ResizeAxis,
  range,
  resizedAxes,
  resizeModes,
  resizeTables,
  scaledSize,
  tabulateResize,
  toNumbers,
} from "@sardonyx/core/kit";
import type { View } from "../program/view.ts";
import { areFixed, derived, divideExactly, larger, minus, type Size, type Sizes, times } from "../sizes/size.ts";
import { type Layout, needsFixed } from "./layout.ts";

export interface Resampling {
  readonly input: Size;
  readonly output: Size;
  readonly taps: number;
  readonly isIdentity: boolean;
  /** Given when each position is only repeated so many times. */
  readonly factor: number | undefined;
  /** True where an output takes the extrapolation value, if any can. */
  readonly outside: View | undefined;
  positions(tap: number): number[] | View;
  weights(tap: number, dtype: DType): { table: View; mayBeZero: boolean };
}

const TAPS = { nearest: 1, linear: 2, cubic: 4 };
/** A size at which to try whether an axis is only repeated. */
const TRIAL_SIZE = 7;

/** An axis that turns out to stay as it is has one tap, and `fill` stands for the others. */
function column({ output, taps }: ResizeAxis, table: ArrayLike<number>, tap: number, fill = 0): number[] {
  return range(output).map((at) => (tap < taps ? table[at * taps + tap] : fill));
}

function factorOf({ input, output, taps, indices }: ResizeAxis): number | undefined {
  const factor = output / input;
  const repeats =
    taps === 1 && Number.isInteger(factor) && indices.every((index, at) => index === Math.floor(at / factor));
  return repeats ? factor : undefined;
}

function fixedResampling(layout: Layout, axis: ResizeAxis): Resampling {
  return {
    ...axis,
    factor: factorOf(axis),
    outside: axis.outside && layout.table("bool", [axis.output], axis.outside),
    positions: (tap) => column(axis, axis.indices, tap),
    weights(tap, dtype) {
      const values = column(axis, axis.weights, tap);
      return { table: layout.table(dtype, [axis.output], values), mayBeZero: values.includes(0) };
    },
  };
}

type AxisAt = (input: number, output: number) => ResizeAxis;

function openResampling(layout: Layout, node: Node, input: Size, output: Size, axisAt: AxisAt): Resampling {
  const { mode, coordinates } = resizeModes(node);
  const crops = coordinates === "tf_crop_and_resize";
  const ratio = divideExactly(output, input);
  // Dividing by a power of two never rounds, so what holds for one size holds for all.
  const isExact = typeof ratio === "number" && Number.isInteger(Math.log2(ratio));
  const trial = isExact ? axisAt(TRIAL_SIZE, TRIAL_SIZE * ratio) : undefined;
  const isIdentity = trial?.isIdentity ?? false;
  if (!isIdentity && node.attributes.flag("antialias")) needsFixed("the size of an axis that is antialiased");
  let latest: ResizeAxis | undefined;
  const axisFor: AxisAt = (from, to) =>
    (latest = latest?.input === from && latest.output === to ? latest : axisAt(from, to));
  const table = (dtype: DType, read: (axis: ResizeAxis) => ArrayLike<number>): View =>
    layout.tabulate(dtype, [output], [input, output], (from, to) => read(axisFor(from, to)));
  return {
    input,
    output,
    isIdentity,
    taps: isIdentity ? 1 : TAPS[mode],
    factor: trial && !crops && coordinates !== "align_corners" ? factorOf(trial) : undefined,
    outside: crops && !isIdentity ? table("bool", (axis) => axis.outside ?? new Uint8Array(axis.output)) : undefined,
    positions: (tap) => table("int32", (axis) => column(axis, axis.indices, tap)),
    weights: (tap, dtype) => ({ table: table(dtype, (axis) => column(axis, axis.weights, tap)), mayBeZero: true }),
  };
}

function resizedSizes(layout: Layout, node: Node, from: Sizes, scales: readonly number[] | undefined): Sizes {
  if (scales !== undefined) {
    return from.map((size, i) =>
      Number.isInteger(scales[i])
        ? times(size, scales[i])
        : derived(`scaled ${scales[i]}`, [size], (each) => Math.max(scaledSize(each, scales[i]), 0)),
    );
  }
  if (node.attributes.string("keep_aspect_ratio_policy", "stretch") !== "stretch")
    needsFixed("sizes that keep a ratio");
  const sizes = layout.sizesOf(node.inputs[3]);
  if (sizes.length !== from.length) fail("DimensionMismatch", `it has ${sizes.length} sizes, expected ${from.length}.`);
  return sizes.map((size, i) => {
    const message = ["the dims ", from, " cannot be resized to ", sizes, "."];
    layout.require(size, message);
    if (size !== from[i]) layout.require(times(minus(from[i], 1), size), message);
    return larger(size, 0);
  });
}

export function resamplingsOf(layout: Layout, node: Node): { dims: Sizes; axes: Resampling[] } {
  const { op, opset, attributes, inputs, outputs } = node;
  const known = outputs[0].dims;
  if (isFixed(inputs[0]?.dims) && isFixed(known) && areFixed(layout.view(inputs[0]).dims)) {
    const axes = known.includes(0) ? [] : resizeTables(node).axes;
    return { dims: known, axes: axes.map((axis) => fixedResampling(layout, axis)) };
  }
  const crops = attributes.string("coordinate_transformation_mode") === "tf_crop_and_resize";
  const [roi, scales] = [crops ? inputs[1] : undefined, inputs[2]].map((input) =>
    input === undefined || input.dims?.includes(0)
      ? undefined
      : toNumbers(input.constant?.tensor ?? needsFixed("its scales and its region")),
  );
  const from = layout.view(inputs[0]).dims;
  const resized = resizedAxes(node, from.length);
  const sizes = resizedSizes(
    layout,
    node,
    resized.map((axis) => from[axis]),
    scales,
  );
  const dims = from.map((size, axis) => sizes[resized.indexOf(axis)] ?? size);
  const settings = { op, opset, attributes, numbers: (index: number) => [undefined, roi, scales][index] };
  const ones = from.map(() => 1);
  const resamplingAlong = (input: Size, axis: number): Resampling => {
    const axisAt: AxisAt = (a, b) => tabulateResize(settings, ones.with(axis, a), ones.with(axis, b)).axes[axis];
    const both = [input, dims[axis]];
    if (!areFixed(both)) return openResampling(layout, node, input, dims[axis], axisAt);
    checkResizedAxes(op, both);
    return fixedResampling(layout, axisAt(both[0], both[1]));
  };
  return { dims, axes: dims.includes(0) ? [] : from.map(resamplingAlong) };
}
