import { type Constant, range } from "@sardonyx/core/kit";
import { literal, result } from "../../program/expression.ts";
import { insertAxes, permute, pick, slice, splitAxis, type View } from "../../program/view.ts";
import { plainSource } from "../arrange.ts";
import type { Layout } from "../layout.ts";
import { channelsLast } from "../orders.ts";
import { type Sliding, slide } from "../windows.ts";
import { chooseTile, type Tile } from "./choose.ts";
import { transformWeights } from "./weights.ts";

/** A convolution over two axes, with strides and dilations of 1. */
interface Convolution {
  readonly output: View;
  readonly input: View;
  readonly weights: View;
  readonly source: Constant;
  readonly padsBegin: readonly number[];
}

/** Whole tiles, and the one that an edge cuts short. */
function spansOf(size: number, side: number): { first: number; count: number; length: number }[] {
  const whole = Math.floor(size / side);
  return [
    { first: 0, count: whole, length: side },
    { first: whole, count: 1, length: size % side },
  ];
}

function convolveInTiles(layout: Layout, { output, input, weights, source, padsBegin }: Convolution, tile: Tile): void {
  const [down, across] = tile;
  const [batch, columns, ...space] = output.dims;
  const sides = tile.map((transform) => transform.output.length);
  const grid = space.map((size, axis) => Math.ceil(size / sides[axis]));
  const kernel = tile.map((transform) => transform.input.length);
  const sliding = { kernel, strides: sides, dilations: [1, 1], padsBegin, output: grid };
  const [dtype, sumType] = [input.region.dtype, output.region.dtype];
  const windows = permute(slide(layout, input, sliding, literal(dtype, 0), channelsLast(4)), [0, 2, 3, 1, 4, 5]);
  // Both hold `[batch, ...grid, channels, ...kernel]`.
  const order = [0, 1, 2, 4, 5, 3];
  const transformed = layout.allocate(dtype, windows.dims, order);
  const products = layout.allocate(sumType, windows.dims.with(3, columns), order);
  const inward = { down: down.input, across: across.input, divisor: 1 };
  layout.add({ kind: "tile", output: transformed, source: windows, ...inward, value: result(dtype) });

  const right = insertAxes(transformWeights(layout, source, weights, tile), 2, [batch, ...grid]);
  const byPlane = [4, 5, ...range(4)];
  const pairs = right.dims[6];
  const left = slice(permute(transformed, byPlane), 5, 0, pairs, windows.dims[3] / pairs);
  const value = result(sumType);
  layout.add({
    kind: "product",
    output: permute(products, byPlane),
    left,
    right,
    panelColumns: layout.panelColumns,
    value,
  });

  const outward = { down: down.output, across: across.output, divisor: down.divisor * across.divisor };
  const tiled = permute(
    splitAxis(splitAxis(output, 3, [grid[1], sides[1]]), 2, [grid[0], sides[0]]),
    [0, 2, 4, 1, 3, 5],
  );
  for (const rows of spansOf(space[0], sides[0])) {
    for (const cells of spansOf(space[1], sides[1])) {
      const chosen = (view: View): View => slice(slice(view, 1, rows.first, rows.count), 2, cells.first, cells.count);
      const part = slice(slice(chosen(tiled), 4, 0, rows.length), 5, 0, cells.length);
      layout.add({ kind: "tile", output: part, source: chosen(products), ...outward, value });
    }
  }
}

/** Uses Winograd's convolution if it applies and is faster, and tells whether it did. */
export function tryWinograd(layout: Layout, output: View, input: View, grouped: View, window: Sliding): boolean {
  const source = plainSource(grouped);
  const rank = window.output.length;
  const isDense = grouped.dims[0] === 1 && [...window.strides, ...window.dilations].every((step) => step === 1);
  if (!layout.options.winograd || !isDense || rank > 2) return false;
  if (source?.dtype !== "float32" && source?.dtype !== "int16") return false;
  const asPlane = (view: View): View => (rank === 1 ? insertAxes(view, 3, [1]) : view);
  const convolution = {
    output: asPlane(output),
    input: asPlane(input),
    weights: asPlane(pick(grouped, 0, 0)),
    source,
    padsBegin: [...window.padsBegin, 0].slice(0, 2),
  };
  const tile = chooseTile(convolution.output, convolution.weights, source);
  if (tile !== undefined) convolveInTiles(layout, convolution, tile);
  return tile !== undefined;
}
