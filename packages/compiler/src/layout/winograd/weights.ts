import { type Constant, type NumberArray, range, stridesOf, type TypedArray } from "@sardonyx/core/kit";
import type { FixedView } from "../../program/view.ts";
import { permute, slice, splitAxis, type View } from "../../program/view.ts";
import { recipeOf } from "../arrange.ts";
import type { Layout } from "../layout.ts";
import type { Tile } from "./choose.ts";

/** How much of a panel's depth is transformed at a time, so that the planes stay in the first-level cache. */
const BLOCK_DEPTH = 16;

/** What lies at one position of a panel's depth: `group` elements, which is 2 for pairs of int16, for each column. */
interface PanelShape {
  readonly panelColumns: number;
  readonly group: number;
}

/** Gives each tap a plane, in the order of a packed panel. */
function gatherTaps(
  planes: Float64Array,
  source: NumberArray,
  block: FixedView,
  { panelColumns, group }: PanelShape,
): void {
  const plane = BLOCK_DEPTH * panelColumns;
  const [columns, depth, height, width] = block.dims;
  const [columnStride, depthStride, down, across] = block.strides;
  if (columns < panelColumns) planes.fill(0);
  for (let column = 0; column < columns; column++) {
    for (let k = 0; k < depth; k++) {
      const from = block.offset + column * columnStride + k * depthStride;
      const inGroup = k & (group - 1);
      let to = (k - inGroup) * panelColumns + column * group + inGroup;
      for (let y = 0; y < height; y++)
        for (let x = 0; x < width; x++, to += plane) planes[to] = source[from + y * down + x * across];
    }
  }
}

/** Writes a weighted sum of the planes that lie `step` apart from `first` on. Three at a time is the usual case. */
function mixPlanes(
  target: NumberArray,
  at: number,
  length: number,
  planes: Float64Array,
  first: number,
  step: number,
  weights: Float64Array,
): void {
  for (let tap = 0; tap < weights.length; tap += 3) {
    const [a, b, c] = [weights[tap], weights[tap + 1], weights[tap + 2]];
    const from = first + tap * step;
    for (let i = 0; i < length; i++) {
      const sum = a * planes[from + i] + b * planes[from + step + i] + c * planes[from + 2 * step + i];
      target[at + i] = tap === 0 ? sum : target[at + i] + sum;
    }
  }
}

const inThrees = (count: number): number => Math.ceil(count / 3) * 3;

function writePanels(
  target: NumberArray,
  source: NumberArray,
  weights: FixedView,
  tile: Tile,
  shape: PanelShape,
): void {
  const { panelColumns } = shape;
  const plane = BLOCK_DEPTH * panelColumns;
  const [columns, depth, height, width] = weights.dims;
  const [downs, acrosses] = tile.map(({ filter }) =>
    filter.map((row) => Float64Array.from(range(inThrees(row.length)), (tap) => row[tap] ?? 0)),
  );
  const taps = new Float64Array(inThrees(height) * width * plane);
  const halfway = new Float64Array(inThrees(width) * plane);
  const planeSize = target.length / downs.length / acrosses.length;
  for (let column = 0; column < columns; column += panelColumns) {
    const panel = slice(weights, 0, column, Math.min(panelColumns, columns - column));
    for (let k = 0; k < depth; k += BLOCK_DEPTH) {
      const block = slice(panel, 1, k, Math.min(BLOCK_DEPTH, depth - k));
      gatherTaps(taps, source, block, shape);
      let at = column * depth + k * panelColumns;
      for (const down of downs) {
        mixPlanes(halfway, 0, width * plane, taps, 0, width * plane, down);
        for (const across of acrosses) {
          mixPlanes(target, at, block.dims[1] * panelColumns, halfway, 0, plane, across);
          at += planeSize;
        }
      }
    }
  }
}

/** Gives `filter · taps · filterᵀ` as a product's right operand: `[rows, columns, panels, depth]`. */
export function transformWeights(layout: Layout, source: Constant, weights: FixedView, tile: Tile): View {
  const [columns, depth] = weights.dims;
  const { panelColumns } = layout;
  const group = source.dtype === "int16" ? 2 : 1;
  const spans = tile.map(({ filter }) => filter.length);
  const dims = [...spans, Math.ceil(columns / panelColumns), depth / group, panelColumns * group];
  const write = (target: TypedArray): void =>
    writePanels(target as NumberArray, source.peek().data as NumberArray, weights, tile, { panelColumns, group });
  const recipe = `winograd ${dims} ${recipeOf(weights)}`;
  const [down, across, panel, pair] = stridesOf(dims);
  const panels = {
    from: splitAxis(weights, 1, [depth / group, group]) as FixedView,
    columnAxis: 0,
    panelColumns,
    strides: [panel, group, pair, 1, down, across],
    matrices: tile.map(({ filter }) => filter),
  };
  return permute(layout.derive(source.dtype, dims, { source, recipe, write, panels }), range(4));
}
