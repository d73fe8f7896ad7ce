import { type Constant, elementCount, type NumberArray, range, type TypedArray } from "@sardonyx/core/internal";
import { literal, result } from "../program/expression.ts";
import { PANEL_COLUMNS } from "../program/steps.ts";
import { insertAxes, permute, pick, slice, splitAxis, type View } from "../program/view.ts";
import { plainSource, recipeOf } from "./arrange.ts";
import type { Layout } from "./layout.ts";
import { channelsLast } from "./orders.ts";
import { type Sliding, slide } from "./windows.ts";

type Matrix = readonly (readonly number[])[];

/** Computes a square of a 3×3 convolution's outputs with one multiplication for each input that the square reads. */
export interface WinogradTile {
  readonly input: Matrix;
  readonly filter: Matrix;
  readonly output: Matrix;
  /** The time to transform one channel of a tile, counted in a product's multiply-adds. */
  readonly transformCost: number;
}

// biome-ignore format: matrices read better by rows
const TILES: readonly WinogradTile[] = [
  {
    input: [[1, 0, -1, 0], [0, 1, 1, 0], [0, -1, 1, 0], [0, 1, 0, -1]],
    filter: [[1, 0, 0], [1 / 2, 1 / 2, 1 / 2], [1 / 2, -1 / 2, 1 / 2], [0, 0, 1]],
    output: [[1, 1, 1, 0], [0, 1, -1, -1]],
    transformCost: 100,
  },
  {
    input: [[4, 0, -5, 0, 1, 0], [0, -4, -4, 1, 1, 0], [0, 4, -4, -1, 1, 0], [0, -2, -1, 2, 1, 0], [0, 2, -1, -2, 1, 0], [0, 4, 0, -5, 0, 1]],
    filter: [[1 / 4, 0, 0], [-1 / 6, -1 / 6, -1 / 6], [-1 / 6, 1 / 6, -1 / 6], [1 / 24, 1 / 12, 1 / 6], [1 / 24, -1 / 12, 1 / 6], [0, 0, 1]],
    output: [[1, 1, 1, 1, 1, 0], [0, 1, -1, 2, -2, 0], [0, 1, 1, 4, 4, 0], [0, 1, -1, 8, -8, 1]],
    transformCost: 350,
  },
];

/** The time to fetch one weight from main memory, in the same unit. The transformed weights are larger. */
const WEIGHT_COST = 6;
/** Smaller convolutions gain too little to be worth their rounding error and their code. */
const LEAST_WORK = 500_000;

/** The tile that is expected to be fastest, if any beats the direct convolution. */
export function winogradTileFor(
  layout: Layout,
  output: View,
  weights: View,
  window: Sliding,
): WinogradTile | undefined {
  const [groups, columns, depth] = weights.dims;
  const isDense3x3 = groups === 1 && `${window.kernel} ${window.strides} ${window.dilations}` === "3,3 1,1 1,1";
  if (!layout.options.winograd || !isDense3x3 || plainSource(weights)?.dtype !== "float32") return undefined;
  const [batch, , height, width] = output.dims;
  const direct = 9 * columns * depth * (batch * height * width + WEIGHT_COST);
  const costOf = ({ input, output: { length: side }, transformCost }: WinogradTile): number => {
    const tiles = batch * Math.ceil(height / side) * Math.ceil(width / side);
    return (
      input.length ** 2 * columns * (depth + 2) * (tiles + WEIGHT_COST) + tiles * (columns + depth) * transformCost
    );
  };
  const [best] = TILES.toSorted((a, b) => costOf(a) - costOf(b));
  return direct >= LEAST_WORK && costOf(best) < 0.85 * direct ? best : undefined;
}

/** Writes `filter · taps · filterᵀ` for each column and depth of one panel. */
function transformPanel(
  target: NumberArray,
  at: number,
  planeSize: number,
  source: NumberArray,
  panel: View,
  filter: Float64Array,
): void {
  const side = filter.length / 3;
  const [columns, depth] = panel.dims;
  const [columnStride, depthStride, down, across] = panel.strides;
  const halfway = new Float64Array(side * 3 * PANEL_COLUMNS);
  for (let k = 0; k < depth; k++) {
    for (let column = 0; column < columns; column++) {
      for (let x = 0; x < 3; x++) {
        const from = panel.offset + column * columnStride + k * depthStride + x * across;
        const top = source[from];
        const middle = source[from + down];
        const bottom = source[from + 2 * down];
        for (let i = 0; i < side; i++)
          halfway[(i * PANEL_COLUMNS + column) * 3 + x] =
            filter[3 * i] * top + filter[3 * i + 1] * middle + filter[3 * i + 2] * bottom;
      }
    }
    for (let i = 0, to = at + k * PANEL_COLUMNS; i < side; i++) {
      for (let j = 0; j < side; j++, to += planeSize) {
        const first = filter[3 * j];
        const second = filter[3 * j + 1];
        const third = filter[3 * j + 2];
        for (let column = 0, from = i * PANEL_COLUMNS * 3; column < columns; column++, from += 3) {
          target[to + column] = first * halfway[from] + second * halfway[from + 1] + third * halfway[from + 2];
        }
      }
    }
  }
}

/** Gives `[side, side, panels, depth]`. */
function transformWeights(layout: Layout, source: Constant, weights: View, filter: Matrix): View {
  const [columns, depth] = weights.dims;
  const dims = [filter.length, filter.length, Math.ceil(columns / PANEL_COLUMNS), depth, PANEL_COLUMNS];
  const write = (target: TypedArray): void => {
    const { data } = source.peek();
    for (let column = 0; column < columns; column += PANEL_COLUMNS) {
      const panel = slice(weights, 0, column, Math.min(PANEL_COLUMNS, columns - column));
      transformPanel(
        target as NumberArray,
        column * depth,
        elementCount(dims.slice(2)),
        data as NumberArray,
        panel,
        Float64Array.from(filter.flat()),
      );
    }
  };
  return pick(
    layout.derive("float32", dims, { source, recipe: `winograd ${filter.length} ${recipeOf(weights)}`, write }),
    4,
    0,
  );
}

/** Whole tiles, and the one that an edge cuts short. */
function spansOf(size: number, side: number): { first: number; count: number; length: number }[] {
  const whole = Math.floor(size / side);
  return [
    { first: 0, count: whole, length: side },
    { first: whole, count: 1, length: size % side },
  ];
}

export function convolveByWinograd(
  layout: Layout,
  output: View,
  input: View,
  weights: View,
  { padsBegin }: Sliding,
  tile: WinogradTile,
): void {
  const [side, span] = [tile.output.length, tile.input.length];
  const [batch, columns, height, width] = output.dims;
  const grid = [Math.ceil(height / side), Math.ceil(width / side)];
  const sliding = { kernel: [span, span], strides: [side, side], dilations: [1, 1], padsBegin, output: grid };
  const source = permute(slide(layout, input, sliding, literal("float32", 0), channelsLast(4)), [0, 2, 3, 1, 4, 5]);
  // Both hold `[batch, ...grid, channels, span, span]`.
  const order = [0, 1, 2, 4, 5, 3];
  const transformed = layout.allocate("float32", source.dims, order);
  const products = layout.allocate("float32", source.dims.with(3, columns), order);
  const value = result("float32");
  layout.add({ kind: "tile", output: transformed, source, matrix: tile.input, value });
  const right = insertAxes(
    transformWeights(layout, plainSource(weights) as Constant, pick(weights, 0, 0), tile.filter),
    2,
    [batch, ...grid],
  );
  const byPlane = [4, 5, ...range(4)];
  layout.add({
    kind: "product",
    output: permute(products, byPlane),
    left: permute(transformed, byPlane),
    right,
    value,
  });
  for (const rows of spansOf(height, side)) {
    for (const across of spansOf(width, side)) {
      const tiled = splitAxis(splitAxis(output, 3, [grid[1], side]), 2, [grid[0], side]);
      const chosen = (view: View): View => slice(slice(view, 1, rows.first, rows.count), 2, across.first, across.count);
      const part = slice(slice(chosen(permute(tiled, [0, 2, 4, 1, 3, 5])), 4, 0, rows.length), 5, 0, across.length);
      layout.add({ kind: "tile", output: part, source: chosen(products), matrix: tile.output, value });
    }
  }
}
