// A convolution along one axis that is dilated, or whose filter is long, as those of vocoders are. With a dilation, the
// signal is a plane that many positions wide, and the filter goes down its columns.

import { Constant, type NumberArray } from "@sardonyx/core/kit";
import { literal, load } from "../../program/expression.ts";
import type { FixedView, View } from "../../program/view.ts";
import { insertAxes, permute, splitAxis } from "../../program/view.ts";
import { ceilDivide, larger, minus, plus, times } from "../../sizes/size.ts";
import { pad, recipeOf } from "../arrange.ts";
import type { Layout } from "../layout.ts";
import { channelsLast, offsetsOf } from "../orders.ts";
import type { Sliding } from "../windows.ts";
import { chooseTile, PIECE_TAPS } from "./choose.ts";
import { convolveInTiles } from "./plane.ts";

/** A longer filter leaves room for few outputs in a tile, so it is cut into pieces, which share their transforms. */
export const LEAST_TAPS_TO_SPLIT = 6;

/** Kept for as long as the model's weights are, so that every program of a model finds the same constant. */
const splitWeights = new WeakMap<Constant, Map<string, Constant>>();

/** `[filters, pieces * channels, taps of a piece, 1]`, with zeros past the filter's end. */
function inPieces(source: Constant, weights: FixedView, pieces: number): Constant {
  const forms = splitWeights.get(source) ?? new Map<string, Constant>();
  const known = forms.get(recipeOf(weights));
  if (known !== undefined) return known;
  const [filters, channels, taps] = weights.dims;
  const [from, data] = [source.peek().data as NumberArray, new Float32Array(filters * pieces * channels * PIECE_TAPS)];
  const starts = offsetsOf(permute(weights, [0, 1]));
  for (let i = 0; i < starts.length; i++) {
    const first = (Math.floor(i / channels) * pieces * channels + (i % channels)) * PIECE_TAPS;
    for (let tap = 0; tap < taps; tap++) {
      const inPiece = tap % PIECE_TAPS;
      data[first + (tap - inPiece) * channels + inPiece] = from[weights.offset + starts[i] + tap * weights.strides[2]];
    }
  }
  const split = Constant.fromTensor({ dtype: "float32", dims: [filters, pieces * channels, PIECE_TAPS, 1], data });
  splitWeights.set(source, forms.set(recipeOf(weights), split));
  return split;
}

export function tryLine(
  layout: Layout,
  output: View,
  input: View,
  weights: FixedView,
  given: Constant,
  window: Sliding,
): boolean {
  const [[taps], [width], [length]] = [window.kernel, window.dilations, window.output];
  const pieces = taps < LEAST_TAPS_TO_SPLIT ? 1 : Math.ceil(taps / PIECE_TAPS);
  const filter = insertAxes(weights, 3, [1]) as FixedView;
  const tile = chooseTile(
    layout.options.target,
    splitAxis(output, 2, [ceilDivide(length, width), width]),
    filter,
    given,
    pieces,
  );
  if (tile === undefined) return false;
  const [side, span] = [tile[0].output.length, tile[0].input.length];
  const rows = times(ceilDivide(length, side * width), side);
  const inputRows = plus(rows, (pieces - 2) * side + span);
  const after = minus(times(inputRows, width), plus(window.padsBegin[0], input.dims[2]));
  const margins = [
    [0, 0],
    [0, 0],
    [window.padsBegin[0], larger(after, 0)],
  ] as const;
  const padded = pad(layout, input, margins, () => literal("float32", 0), channelsLast(3));
  const whole = layout.allocate("float32", output.dims.with(2, times(rows, width)), channelsLast(3));
  const source = pieces === 1 ? given : inPieces(given, weights, pieces);
  const convolution = {
    output: splitAxis(whole, 2, [rows, width]),
    input: splitAxis(padded, 2, [inputRows, width]),
    weights: pieces === 1 ? filter : (layout.constant(source) as FixedView),
    source,
    padsBegin: [0, 0],
    pieces,
  };
  convolveInTiles(layout, convolution, tile);
  layout.write(output, load({ ...whole, dims: output.dims }));
  return true;
}
