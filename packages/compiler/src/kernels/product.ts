import { range } from "@sardonyx/core/kit";
import {
  constant,
  dotBytes,
  dotPairs,
  loadVector,
  multiplyAdd,
  type Name,
  type Vector,
  type VectorType,
} from "../ir/index.ts";
import type { Expression } from "../program/expression.ts";
import type { ProductStep } from "../program/steps.ts";
import type { Size } from "../sizes/size.ts";
import { estimateOf, isVariable } from "../sizes/size.ts";
import { LANE_BYTES, type Target, VECTORS_IN_A_PANEL } from "../target.ts";
import { type ProductPlan, planProduct, tileSize } from "../tiling/product.ts";
import { type Position, positionsOf } from "../tiling/runs.ts";
import { stripsOf } from "../tiling/strips.ts";
import { storeSite } from "./access.ts";
import { defineKernel, type Emitter, type Kernel } from "./emitter.ts";
import { evaluate, finish, splitBias } from "./evaluate.ts";
import { movedSite, type Site, sitesAlong } from "./sites.ts";
import { pointerViews } from "./walker.ts";

/**
 * A compiler that works in tiers can improve a routine only between its calls, so large products are cut into many
 * calls. Under this many multiply-adds for a tile of rows, the calls themselves would show.
 */
const LEAST_WORK_IN_A_CALL = 16384;

interface Product extends ProductPlan {
  readonly step: ProductStep;
  readonly bias: Expression | undefined;
  readonly epilogue: Expression;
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

function writeTile(emit: Emitter, product: Product, height: number, start: number, width: number): void {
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
  const steps = (positions: readonly Position[]): void => {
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

export function productKernel(target: Target, step: ProductStep): Kernel {
  const plan = planProduct(target, step);
  const { batches, rows, otherRows, columns, tile, depth } = plan;
  const { dtype } = step.left.region;
  const product: Product = {
    ...plan,
    ...splitBias(step.value),
    step,
    element: dtype === "float32" ? dtype : "int32",
    accumulate: dtype === "uint8" ? dotBytes : dtype === "int16" ? dotPairs : multiplyAdd,
  };
  const pointers = pointerViews(plan.views);
  const strip = (height: number, count: Size, length: Size): Kernel => {
    const { width } = isVariable(rows.size) ? tileSize(target, height, columns.size, step.left) : tile;
    return defineKernel("product", pointers, target.lanes, (emit) => {
      const write = (start: number, taken: number): void => writeTile(emit, product, height, start, taken);
      emit.walker.loop(rows.axis, count, height, () =>
        emit.walker.chunks({ axis: columns.axis, size: length }, width, write, [step.panelColumns]),
      );
    });
  };
  if (plan.isReadOnce && batches.length === 0) return strip(rows.size as number, 1, columns.size);
  return defineKernel("products", pointers, target.lanes, ({ code, walker }) => {
    const writeBlock = (firstColumn: number, length: Size): void => {
      for (const { start, height, count } of stripsOf(rows.size, tile.height)) {
        const isOneCall = height * estimateOf(length) * depth.size < LEAST_WORK_IN_A_CALL;
        const { routine } = strip(height, isOneCall ? count : 1, length);
        const corner: Position = [
          [rows.axis, start],
          [columns.axis, firstColumn],
        ];
        walker.loop(rows.axis, isOneCall ? 1 : count, height, () => code.call(routine, walker.pointersAt(corner)));
      }
    };
    const writeBlocks = (start: number, length: Size): void => walker.nest(otherRows, () => writeBlock(start, length));
    const { blockWidth } = plan;
    walker.nest(batches, () =>
      isVariable(blockWidth) ? writeBlocks(0, blockWidth) : walker.chunks(columns, blockWidth, writeBlocks),
    );
  });
}
