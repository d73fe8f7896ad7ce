import { range } from "@sardonyx/core/kit";
import { viewsIn } from "../program/expression.ts";
import type { ProductStep } from "../program/steps.ts";
import { axisOrder, insertAxes, typicalCount, type View } from "../program/view.ts";
import type { Size } from "../sizes/size.ts";
import { isVariable, wholePart } from "../sizes/size.ts";
import { LANE_BYTES, type Target, VECTORS_IN_A_PANEL } from "../target.ts";
import { type Run, runsOf, strideAlong, typicalLength, unrollable } from "./runs.ts";
import { tallestRun } from "./strips.ts";

/** A block of the right operand is read again for each tile of rows, so it may take this share of the cache. */
const BLOCK_SHARE = 3 / 8;
/** Where each block prefetches the next, only the first is waited for. So there a larger one loses. */
const MOST_PREFETCHED_BLOCK_BYTES = 192 * 1024;
/** A depth of up to this many steps, as a 3×3 window's, is written out whole. */
const MOST_UNROLLED_DEPTH = 9;
/** A taller tile gains nothing, and leaves more rows over at the edge. */
const MOST_ROWS = 8;
/** Enough sums that no multiply-add waits for the one before it. */
const SUMS_TO_HIDE_LATENCY = 8;
/** A run that fills tiles of this height is good enough to tile by, whatever the target could hold. */
const GOOD_HEIGHT = 5;
/** With so few rows, a tile goes across several panels to get its sums. */
const MOST_FLAT_ROWS = 2;
/** Where loads are hoisted, every operand of a step needs a register at once, and only these are left spare. */
const SPARE_WHEN_HOISTED = 2;

/** How a product over the axes `[...outer, columns, ...depth]` is cut into loops and tiles. */
export interface ProductPlan {
  readonly left: View;
  /** Moves along the columns as if by single ones, but only the start of a panel may be asked for. */
  readonly right: View;
  /** Every view that the kernel moves through. */
  readonly views: readonly View[];
  /** The outer runs along which the right operand moves, and so cannot be read again. */
  readonly batches: readonly Run[];
  /** The run that tiles go along, and the other ones that share the right operand. */
  readonly rows: Run;
  readonly otherRows: readonly Run[];
  readonly columns: Run;
  readonly tile: TileSize;
  /** Whether one tile covers all rows, so that the right operand is read once. */
  readonly isReadOnce: boolean;
  /** How many columns stay in the cache while all rows pass by. A variable number of columns is one block. */
  readonly blockWidth: Size;
  readonly depth: DepthPlan;
}

export interface TileSize {
  readonly height: number;
  /** In columns. */
  readonly width: number;
}

/** The depth as loops, then one that goes `unroll` steps at a time, then runs that are written out whole. */
export interface DepthPlan {
  /** Typical, if it is a variable. */
  readonly size: number;
  readonly loops: readonly Run[];
  readonly chunked?: { readonly run: Run; readonly unroll: number };
  readonly unrolled: readonly Run[];
}

/** The most rows whose sums fit the registers, for a tile of `vectors` across. */
function mostRows({ vectorRegisters, spareRegisters, hoistsLoads }: Target, vectors: number): number {
  // Beside the sums and one row of the right operand, there is a value of the left one.
  const [spare, forARow] = hoistsLoads ? [SPARE_WHEN_HOISTED, vectors + 1] : [spareRegisters + 1, vectors];
  return Math.floor((vectorRegisters - spare - vectors) / forARow);
}

function panelHeight(target: Target, left: View): number {
  // A product of bytes in several instructions needs a constant and a partial result too.
  const needsMore = left.region.dtype === "uint8" && target.byteProduct === "saturating";
  return Math.min(mostRows(target, VECTORS_IN_A_PANEL) - Number(needsMore), MOST_ROWS);
}

export function tileSize(target: Target, rows: Size, columns: Size, left: View): TileSize {
  const { lanes, hoistsLoads, vectorRegisters } = target;
  if (!isVariable(columns) && columns <= lanes)
    return { height: Math.min(mostRows(target, 1), MOST_ROWS), width: lanes };
  if (isVariable(rows) || rows > MOST_FLAT_ROWS)
    return { height: panelHeight(target, left), width: VECTORS_IN_A_PANEL * lanes };
  const vectors = SUMS_TO_HIDE_LATENCY / rows;
  const fits = !hoistsLoads || (rows + 1) * vectors + rows + SPARE_WHEN_HOISTED <= vectorRegisters;
  return { height: rows, width: (fits ? vectors : vectors / 2) * lanes };
}

function planDepth({ hoistsLoads, depthUnroll }: Target, runs: readonly Run[]): DepthPlan {
  const size = typicalCount(runs.map((run) => run.size));
  const looped = runs.length - (hoistsLoads ? 0 : unrollable(runs, MOST_UNROLLED_DEPTH));
  const innermost = runs.at(-1);
  if (hoistsLoads || looped < runs.length || innermost === undefined)
    return { size, loops: runs.slice(0, looped), unrolled: runs.slice(looped) };
  return { size, loops: runs.slice(0, -1), chunked: { run: innermost, unroll: depthUnroll }, unrolled: [] };
}

/** `given` takes the place of the tile that the registers would hold. */
export function planProduct(target: Target, step: ProductStep, given?: TileSize): ProductPlan {
  const { output, panelColumns } = step;
  const axis = output.dims.length - 1;
  const columns: Run = { axis, size: output.dims[axis] };
  const left = insertAxes(step.left, axis, [1]);
  const right = {
    ...step.right,
    strides: step.right.strides.with(axis, wholePart(step.right.strides[axis], panelColumns)),
  };
  const views = [output, left, right, ...viewsIn(step.value)];
  const outerAxes = axisOrder(output).filter((each) => each !== axis);
  const outer = runsOf(output.dims, outerAxes, views);
  const batches = outer.filter((run) => strideAlong(right, run.axis) !== 0);
  const rowRuns = outer.filter((run) => !batches.includes(run));
  const rows = tallestRun(rowRuns, Math.min(panelHeight(target, left), GOOD_HEIGHT));
  const depth = planDepth(target, runsOf(left.dims, range(left.dims.length).slice(axis + 1), [left, right]));
  const tile = given ?? tileSize(target, rows.size, columns.size, left);
  const isReadOnce = rowRuns.length <= 1 && !isVariable(rows.size) && rows.size <= tile.height;
  const blockBytes = Math.min(
    BLOCK_SHARE * target.cacheBytes,
    target.prefetches ? MOST_PREFETCHED_BLOCK_BYTES : Infinity,
  );
  const blocks = isReadOnce ? 1 : Math.ceil((typicalLength(columns) * depth.size * LANE_BYTES) / blockBytes);
  // Variable rows may be a single one in all, whose tile is the widest. For one left over in each line, the cache comes first.
  const widest = isVariable(rows.size) && rowRuns.length === 1 ? tileSize(target, 1, columns.size, left) : tile;
  const multiple = Math.max(widest.width, panelColumns);
  const blockWidth = isVariable(columns.size) ? columns.size : Math.ceil(columns.size / blocks / multiple) * multiple;
  const otherRows = rowRuns.filter((run) => run !== rows);
  return { left, right, views, batches, rows, otherRows, columns, tile, isReadOnce, blockWidth, depth };
}
