import { type Constant, range } from "@sardonyx/core/kit";
import { literal, load, result } from "../../program/expression.ts";
import type { FixedView } from "../../program/view.ts";
import { insertAxes, permute, slice, splitAxis, type View } from "../../program/view.ts";
import type { Size, Sizes } from "../../sizes/size.ts";
import { ceilDivide, floorDivide, isVariable, plus, sameSizes, times } from "../../sizes/size.ts";
import type { Layout } from "../layout.ts";
import { channelsLast } from "../orders.ts";
import { slide } from "../windows.ts";
import type { Tile } from "./choose.ts";
import { transformWeights } from "./weights.ts";

/** A convolution over two axes, with strides and dilations of 1. */
export interface Convolution {
  readonly output: View;
  readonly input: View;
  readonly weights: FixedView;
  readonly source: Constant;
  readonly padsBegin: Sizes;
  /** The filter is this many pieces, each one tile further down. Their weights lie one after another along the depth. */
  readonly pieces?: number;
}

/** Whole tiles, and the one that an edge cuts short. */
function spansOf(size: Size, side: number): { first: Size; count: Size; length: number }[] {
  if (isVariable(size)) return [{ first: 0, count: ceilDivide(size, side), length: side }];
  const whole = Math.floor(size / side);
  return [
    { first: 0, count: whole, length: side },
    { first: whole, count: 1, length: size % side },
  ];
}

export function convolveInTiles(
  layout: Layout,
  { output, input, weights, source, padsBegin, pieces = 1 }: Convolution,
  tile: Tile,
): void {
  const [down, across] = tile;
  const [batch, columns, ...space] = output.dims;
  const sides = tile.map((transform) => transform.output.length);
  const grid = space.map((size, axis) => ceilDivide(size, sides[axis]));
  const kernel = tile.map((transform) => transform.input.length);
  const sliding = {
    kernel,
    strides: sides,
    dilations: [1, 1],
    padsBegin,
    output: grid.with(0, plus(grid[0], pieces - 1)),
  };
  const [dtype, sumType] = [input.region.dtype, output.region.dtype];
  const windows = permute(slide(layout, input, sliding, literal(dtype, 0), channelsLast(4)), [0, 2, 3, 1, 4, 5]);
  // Both hold `[batch, ...grid, channels, ...kernel]`.
  const order = [0, 1, 2, 4, 5, 3];
  const transformed = layout.allocate(dtype, windows.dims, order);
  const products = layout.allocate(sumType, windows.dims.with(1, grid[0]).with(3, columns), order);
  const inward = { down: down.input, across: across.input, divisor: 1 };
  layout.add({ kind: "tile", output: transformed, source: windows, ...inward, value: result(dtype) });

  const packed = insertAxes(transformWeights(layout, source, weights, tile), 2, [batch, ...grid]);
  const byPlane = [4, 5, ...range(4)];
  const pairs = floorDivide(packed.dims[6], pieces);
  const right = splitAxis(packed, 6, [pieces, pairs]);
  const first = slice(
    permute(slice(transformed, 1, 0, grid[0]), byPlane),
    5,
    0,
    pairs,
    floorDivide(windows.dims[3], pairs),
  );
  const left = insertAxes(first, 5, [pieces], [transformed.strides[1]]);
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
  // Along a variable axis every tile is written whole, so the result needs room of its own.
  const room = space.map((size, axis) => (isVariable(size) ? times(grid[axis], sides[axis]) : size));
  const whole = sameSizes(room, space) ? output : layout.allocate(sumType, [batch, columns, ...room], channelsLast(4));
  const tiled = permute(
    splitAxis(splitAxis(whole, 3, [grid[1], sides[1]]), 2, [grid[0], sides[0]]),
    [0, 2, 4, 1, 3, 5],
  );
  for (const rows of spansOf(space[0], sides[0])) {
    for (const cells of spansOf(space[1], sides[1])) {
      const chosen = (view: View): View => slice(slice(view, 1, rows.first, rows.count), 2, cells.first, cells.count);
      const part = slice(slice(chosen(tiled), 4, 0, rows.length), 5, 0, cells.length);
      layout.add({ kind: "tile", output: part, source: chosen(products), ...outward, value });
    }
  }
  if (whole !== output) layout.write(output, load({ ...whole, dims: output.dims }));
}
