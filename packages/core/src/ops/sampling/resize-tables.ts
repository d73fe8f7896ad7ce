import { fail, quote } from "../../errors/index.ts";
import type { Node } from "../../graph/index.ts";
import { isFixed, toNumbers } from "../../tensor/index.ts";
import { cubicWeight } from "../interpolate.ts";
import {
  type CoordinateMode,
  commonScale,
  type NearestMode,
  type ResizeModes,
  type ResizeNode,
  resizedAxes,
  resizeModes,
  statedScales,
} from "./resize.ts";

/**
 * How one axis is resized: output position `o` is the sum over `t < taps` of
 * `weights[o * taps + t] * input[indices[o * taps + t]]`.
 */
export interface ResizeAxis {
  readonly input: number;
  readonly output: number;
  /** With one tap every weight is 1, and the axis is a gather. */
  readonly taps: number;
  /** Always inside the input. */
  readonly indices: Int32Array;
  readonly weights: Float64Array;
  /** 1 at the positions that take the extrapolation value, or `undefined` when none does. */
  readonly outside: Uint8Array | undefined;
  /** Whether the axis is copied as it is. */
  readonly isIdentity: boolean;
}

/** The axes may be resized in any order. An element that is outside on any of them is then `extrapolationValue`. */
export interface ResizeTables {
  readonly mode: ResizeModes["mode"];
  /** One for each axis of the input. */
  readonly axes: readonly ResizeAxis[];
  readonly extrapolationValue: number;
}

interface Stretch {
  readonly input: number;
  readonly output: number;
  readonly scale: number;
  /** The region of interest, as fractions of the axis. */
  readonly start: number;
  readonly end: number;
}

/** `round` sets the precision of each step. */
function sourceCoordinate(mode: CoordinateMode, at: number, stretch: Stretch, round: (x: number) => number): number {
  const { input, output, start, end } = stretch;
  const scale = round(stretch.scale);
  const centre = round((at + 0.5) / scale);
  switch (mode) {
    case "half_pixel":
      return centre - 0.5;
    case "half_pixel_symmetric":
      return round((input / 2) * (1 - output / round(input * scale)) + centre - 0.5);
    case "pytorch_half_pixel":
      return output > 1 ? centre - 0.5 : 0;
    case "tf_half_pixel_for_nn":
      return centre;
    case "align_corners":
      return output > 1 ? round((at * (input - 1)) / (output - 1)) : 0;
    case "asymmetric":
      return round(at / scale);
    case "tf_crop_and_resize":
      return round((start + (end - start) * (output > 1 ? at / (output - 1) : 0.5)) * (input - 1));
  }
}

/** A coordinate this close to halfway is a tie that single precision missed. */
const TIE = 1e-6;

const roundings: Readonly<Record<NearestMode, (x: number) => number>> = {
  round_prefer_floor: (x) => Math.ceil(x - 0.5 - TIE),
  round_prefer_ceil: (x) => Math.floor(x + 0.5 + TIE),
  floor: Math.floor,
  ceil: Math.ceil,
};

/** Which sources a coordinate reads: `taps` neighbours from `first`, each weighted by its distance. */
interface Filter {
  readonly taps: number;
  first(coordinate: number): number;
  weight(distance: number): number;
}

function nearestFilter(mode: NearestMode): Filter {
  return { taps: 1, first: roundings[mode], weight: () => 1 };
}

function filterOf({ attributes }: ResizeNode, { mode, nearest }: ResizeModes, { scale, output }: Stretch): Filter {
  if (mode === "nearest") return nearestFilter(nearest ?? (scale < 1 ? "ceil" : "floor"));
  // Antialiasing widens the filter by as much as the axis shrinks.
  const narrowing = attributes.flag("antialias") && output > 0 ? Math.min(scale, 1) : 1;
  const reach = Math.ceil((mode === "linear" ? 1 : 2) / narrowing);
  const a = attributes.float("cubic_coeff_a", 0);
  return {
    taps: 2 * reach,
    first: (coordinate) => Math.floor(coordinate) - reach + 1,
    weight: (distance) =>
      mode === "linear" ? Math.max(0, 1 - Math.abs(distance * narrowing)) : cubicWeight(distance * narrowing, a),
  };
}

function tabulate(node: ResizeNode, modes: ResizeModes, stretch: Stretch): ResizeAxis {
  const { input, output, scale, start, end } = stretch;
  const isIdentity = input === output && scale === 1 && start === 0 && end === 1;
  const filter = isIdentity ? nearestFilter("floor") : filterOf(node, modes, stretch);
  const { taps } = filter;
  const dropsOutside = taps > 1 && node.attributes.flag("exclude_outside");
  // The last bit decides which neighbour is nearest, so that choice is made in single precision, as onnxruntime makes it.
  const round = modes.mode === "nearest" ? Math.fround : Number;
  const indices = new Int32Array(output * taps);
  const weights = new Float64Array(output * taps);
  const outside = new Uint8Array(output);
  for (let at = 0; at < output; at++) {
    const coordinate = isIdentity ? at : sourceCoordinate(modes.coordinates, at, stretch, round);
    const isInside = coordinate >= 0 && Math.fround(coordinate) <= input - 1;
    if (modes.coordinates === "tf_crop_and_resize" && !isInside) outside[at] = 1;
    let total = 0;
    for (let tap = at * taps, source = filter.first(coordinate); tap < (at + 1) * taps; tap++, source++) {
      indices[tap] = Math.min(Math.max(source, 0), input - 1);
      weights[tap] = dropsOutside && indices[tap] !== source ? 0 : filter.weight(source - coordinate);
      total += weights[tap];
    }
    for (let tap = at * taps; total !== 0 && tap < (at + 1) * taps; tap++) weights[tap] /= total;
  }
  return { input, output, taps, indices, weights, outside: outside.includes(1) ? outside : undefined, isIdentity };
}

/** The tables of a node whose shape rule has passed for these dims. */
export function tabulateResize(node: ResizeNode, from: readonly number[], to: readonly number[]): ResizeTables {
  const modes = resizeModes(node);
  const resized = resizedAxes(node, from.length);
  const stated = statedScales(node) ?? [];
  // Corners align with the output as it is, whatever scale made it.
  const scales = modes.coordinates === "align_corners" ? [] : stated;
  const roi = (modes.coordinates === "tf_crop_and_resize" && node.numbers(1)) || [];
  const common =
    modes.policy === "stretch" || stated.length > 0
      ? undefined
      : commonScale(
          modes.policy,
          resized.map((axis) => from[axis]),
          node.numbers(3) ?? [],
        );
  const axes = from.map((input, axis) => {
    const output = to[axis];
    const i = resized.indexOf(axis);
    if (i < 0) return tabulate(node, modes, { input, output, scale: 1, start: 0, end: 1 });
    const scale = scales[i] ?? common ?? (input === 0 ? 1 : output / input);
    return tabulate(node, modes, {
      input,
      output,
      scale,
      start: roi[i] ?? 0,
      end: roi[resized.length + i] ?? 1,
    });
  });
  return { mode: modes.mode, axes, extrapolationValue: node.attributes.float("extrapolation_value", 0) };
}

/** The tables of a longer axis would take a build many seconds. */
const LONGEST_TABULATED_AXIS = 2 ** 22;

export function checkResizedAxes(op: string, lengths: readonly number[]): void {
  if (Math.max(...lengths) > LONGEST_TABULATED_AXIS) {
    fail("UnsupportedOperator", `${op} is compiled only for axes of at most ${LONGEST_TABULATED_AXIS} positions.`);
  }
}

/** The tables of a Resize or an Upsample of any version, whose dims are fixed and whose other inputs are constant. */
export function resizeTables({ op, opset, attributes, inputs, outputs }: Node): ResizeTables {
  const numbers = (index: number): number[] | undefined => {
    const input = inputs[index];
    if (input === undefined || input.dims?.includes(0)) return undefined;
    if (input.constant !== undefined) return toNumbers(input.constant.tensor);
    return fail("UnsupportedOperator", `${op} needs ${quote(input.name)} to be constant.`);
  };
  const [from, to] = [inputs[0]?.dims, outputs[0].dims];
  if (!isFixed(from) || !isFixed(to)) return fail("UnsupportedOperator", `${op} needs fixed dims.`);
  checkResizedAxes(op, [...from, ...to]);
  return tabulateResize({ op, opset, attributes, numbers }, from, to);
}

/** The axes that change. Those that shrink go first, which keeps every step within the size of the input or the output. */
export function resizeOrder(axes: readonly Pick<ResizeAxis, "input" | "output" | "isIdentity">[]): number[] {
  const growth = (axis: number): number => axes[axis].output / axes[axis].input;
  return axes.flatMap(({ isIdentity }, axis) => (isIdentity ? [] : [axis])).sort((a, b) => growth(a) - growth(b));
}
