import { range } from "@sardonyx/core/kit";
import {
  advance,
  constant,
  dotBytes,
  dotPairs,
  dotSignedBytes,
  loadVector,
  multiplyAdd,
  type Name,
  type Vector,
  type VectorType,
} from "../ir/index.ts";
import { type Expression, viewsIn } from "../program/expression.ts";
import type { ProductStep } from "../program/steps.ts";
import type { View } from "../program/view.ts";
import type { Size } from "../sizes/size.ts";
import { ceilDivide, countOf, estimateOf, isVariable, plus, roundUp, times } from "../sizes/size.ts";
import { LANE_BYTES, type Target, VECTORS_IN_A_PANEL } from "../target.ts";
import { type ProductPlan, planProduct, type TileSize, tileSize } from "../tiling/product.ts";
import { type Position, positionsOf, strideAlong } from "../tiling/runs.ts";
import { stripsOf } from "../tiling/strips.ts";
import { storeSite } from "./access.ts";
import { defineKernel, type Emitter, type Kernel } from "./emitter.ts";
import { evaluate, finish, splitBias } from "./evaluate.ts";
import { isFarAway, isWorthPrefetching, LINE_BYTES, prefetchPast, prefetchShare } from "./prefetch.ts";
import { movedSite, type Site, sitesAlong } from "./sites.ts";
import { bytesTo, pointerViews } from "./walker.ts";

/**
 * A compiler that works in tiers can improve a routine only between its calls, so large products are cut into many
 * calls. Under this many multiply-adds for a tile of rows, the calls themselves would show.
 */
const LEAST_WORK_IN_A_CALL = 16384;

export interface Product extends ProductPlan {
  readonly step: ProductStep;
  readonly bias: Expression | undefined;
  readonly epilogue: Expression;
  /** What a tile reads or writes only at its end, and asks for at its start. */
  readonly awaited: readonly View[];
  /** A lane of each operand, and of a sum. */
  readonly element: "float32" | "int32";
  accumulate(left: Vector, right: Vector, sum: Vector): Vector;
}

interface Sum {
  readonly site: Site;
  readonly name: Name<VectorType>;
}

function writeDepthStep(
  { code, walker, lanes }: Emitter,
  { step, left, right, rows, columns, element: stored, accumulate }: Product,
  sums: readonly (readonly Sum[])[],
  at: Position,
  start: number,
): void {
  const { type } = sums[0][0].name;
  const loadLeft = (row: number): Vector =>
    code.let(
      loadVector(type, { address: walker.address(left, [...at, [rows.axis, row]]), stored, stride: 0, count: 1 }),
    );
  const loadRight = (vector: number): Vector => {
    const panel = Math.floor(vector / VECTORS_IN_A_PANEL);
    const { pointer, offset } = walker.address(right, [...at, [columns.axis, start + panel * step.panelColumns]]);
    const address = { pointer, offset: offset + (vector % VECTORS_IN_A_PANEL) * lanes * LANE_BYTES };
    return code.let(loadVector(type, { address, stored, stride: LANE_BYTES, count: lanes }));
  };
  const add = ({ name }: Sum, a: Vector, b: Vector): void => code.set(name, accumulate(a, b, name));
  // The shorter side of the tile is held in registers while the longer one passes by.
  if (sums.length >= sums[0].length) {
    const held = sums[0].map((_, vector) => loadRight(vector));
    for (const [row, line] of sums.entries()) {
      const a = loadLeft(row);
      for (const [vector, sum] of line.entries()) add(sum, a, held[vector]);
    }
  } else {
    const held = sums.map((_, row) => loadLeft(row));
    for (const vector of sums[0].keys()) {
      const b = loadRight(vector);
      for (const [row, line] of sums.entries()) add(line[vector], held[row], b);
    }
  }
}

/** Called for each stretch of the depth that is written out, with the first column of its tile. */
export type Prefetch = (positions: readonly Position[], start: number, width: number) => void;

/** Another way to compute the taller tiles of a product than in registers. */
export interface TallTiles {
  readonly tile: TileSize;
  readonly leastHeight: number;
  /** Surrounds all the tiles of one routine. */
  within(emit: Emitter, height: number, write: () => void): void;
  readonly writeTile: typeof writeTile;
}

function writeTile(
  emit: Emitter,
  product: Product,
  height: number,
  start: number,
  width: number,
  prefetch?: Prefetch,
): void {
  const { code, walker, lanes } = emit;
  const { step, bias, rows, columns } = product;
  const { loops, chunked, unrolled } = product.depth;
  const zero = constant(`${product.element}[]`, 0);
  const sums = range(height).map((row) =>
    sitesAlong(columns.axis, start, width, lanes).map((column): Sum => {
      const site = movedSite(column, [[rows.axis, row]]);
      return { site, name: code.let(bias === undefined ? zero : evaluate(emit, bias, site)) };
    }),
  );
  for (const view of product.awaited)
    for (const { site } of sums.flat())
      if (estimateOf(bytesTo(view, site.position.slice(0, 1))) % LINE_BYTES === 0)
        code.prefetch(walker.address(view, site.position));
  const steps = (positions: readonly Position[]): void => {
    prefetch?.(positions, start, width);
    for (const at of positions) writeDepthStep(emit, product, sums, at, start);
  };
  walker.nest(loops, () => {
    if (chunked === undefined) return steps(positionsOf(unrolled));
    const { run, unroll } = chunked;
    walker.chunks(run, unroll, (first, length) => steps(range(length, first).map((k) => [[run.axis, k]])));
  });
  for (const { site, name } of sums.flat())
    storeSite(emit, step.output, site, finish(emit, product.epilogue, site, name));
}

export function productKernel(target: Target, step: ProductStep, tall?: TallTiles): Kernel {
  const plan = planProduct(target, step, tall?.tile);
  const { batches, rows, otherRows, columns, tile, depth } = plan;
  const { dtype } = step.left.region;
  const product: Product = {
    ...plan,
    ...splitBias(step.value),
    step,
    awaited: [step.output, ...viewsIn(step.value)].filter(
      (view) => isFarAway(target, view) && strideAlong(view, columns.axis) === 1,
    ),
    element: dtype === "float32" ? dtype : "int32",
    accumulate: { uint8: dotBytes, int8: dotSignedBytes, int16: dotPairs }[dtype as string] ?? multiplyAdd,
  };
  const pointers = pointerViews(plan.views);
  const streams = step.right.region.role === "constant" && isWorthPrefetching(target, step.right);
  const stepBytes = step.panelColumns * LANE_BYTES;
  const passes = times(ceilDivide(rows.size, tile.height), countOf(otherRows.map(({ size }) => size)));
  // Where several tiles of rows pass over a block, each fetches a share of the next block.
  const isSpread = (height: number): boolean =>
    streams && passes !== 1 && (!isVariable(rows.size) || height === tile.height);
  const strip = (height: number, count: Size, length: Size): Kernel => {
    const { width } = isVariable(rows.size) ? tileSize(target, height, columns.size, step.left) : tile;
    const isTall = tall !== undefined && height >= tall.leastHeight;
    const write = (emit: Emitter, cursor: Name<"pointer">): void => {
      const prefetch: Prefetch = (positions, start, taken) => {
        const panels = range(Math.ceil(taken / step.panelColumns));
        const bytes = positions.length * stepBytes;
        if (isSpread(height)) return prefetchShare(emit, cursor, bytes * panels.length, passes);
        for (const panel of panels) {
          const address = emit.walker.address(plan.right, [
            ...positions[0],
            [columns.axis, start + panel * step.panelColumns],
          ]);
          prefetchPast(emit, address, bytes, Math.min(panels.length * depth.size * stepBytes, target.cacheBytes / 2));
        }
      };
      const writeAt = (start: number, taken: number): void =>
        (isTall ? tall.writeTile : writeTile)(emit, product, height, start, taken, streams ? prefetch : undefined);
      const writeAll = (): void =>
        emit.walker.loop(rows.axis, count, height, () =>
          emit.walker.chunks({ axis: columns.axis, size: length }, width, writeAt, [step.panelColumns]),
        );
      if (isTall) tall.within(emit, height, writeAll);
      else writeAll();
    };
    return defineKernel("product", pointers, target.lanes, write, isSpread(height));
  };
  if (plan.isReadOnce && batches.length === 0) return strip(rows.size as number, 1, columns.size);
  return defineKernel("products", pointers, target.lanes, ({ code, walker }) => {
    const writeBlocks = (firstColumn: number, length: Size): void => {
      const blockEnd = walker.address(plan.right, [
        [columns.axis, plus(firstColumn, roundUp(length, step.panelColumns))],
      ]);
      const cursor = streams ? code.let(advance(blockEnd.pointer, blockEnd.offset)) : undefined;
      const share = ceilDivide(times(ceilDivide(length, step.panelColumns), depth.size * stepBytes), passes);
      walker.nest(otherRows, () => {
        for (const { start, height, count } of stripsOf(rows.size, tile.height)) {
          const isOneCall = height * estimateOf(length) * depth.size < LEAST_WORK_IN_A_CALL;
          const { routine } = strip(height, isOneCall ? count : 1, length);
          const corner: Position = [
            [rows.axis, start],
            [columns.axis, firstColumn],
          ];
          walker.loop(rows.axis, isOneCall ? 1 : count, height, () => {
            const extra = cursor && isSpread(height) ? [cursor] : [];
            code.call(routine, [...walker.pointersAt(corner), ...extra]);
            for (const each of extra) code.set(each, advance(each, walker.size(times(share, isOneCall ? count : 1))));
          });
        }
      });
    };
    const { blockWidth } = plan;
    walker.nest(batches, () =>
      isVariable(blockWidth) ? writeBlocks(0, blockWidth) : walker.chunks(columns, blockWidth, writeBlocks),
    );
  });
}
