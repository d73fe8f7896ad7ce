import { elementCount, range } from "@sardonyx/core/internal";
import { type Expression, viewsIn } from "../program/expression.ts";
import { PANEL_COLUMNS, type ProductStep } from "../program/steps.ts";
import { axisOrder, insertAxes, type View } from "../program/view.ts";
import type { Vector } from "../wasm/code.ts";
import type { Local } from "../wasm/function.ts";
import { i16x8, i32x4, v128 } from "../wasm/instructions.ts";
import { call } from "../wasm/module.ts";
import type { Target } from "../wasm/target.ts";
import { defineKernel, type Emitter, type Kernel, type KernelContext } from "./emitter.ts";
import { evaluate, finish, splitBias } from "./evaluate.ts";
import { movedSite, type Site, sitesAlong, storeSite } from "./lanes.ts";
import { bandsOf, tallestRun, unrollable } from "./tiling.ts";
import { type Position, pointerViews, positionsOf, type Run, runsOf, strideAlong } from "./walker.ts";

/** A block of the right operand is read again for each tile of rows, so it should stay in the second-level cache. */
const BLOCK_BYTES = 192 * 1024;
/**
 * An engine optimises a function only between its calls, so large products are cut into many calls. Under this many
 * multiply-adds for a tile of rows, the calls themselves would show.
 */
const LEAST_WORK_IN_A_CALL = 16384;
const DEPTH_UNROLL = 4;
const MOST_UNROLLED_DEPTH = 9;

/** A product over the axes `[...outer, columns, ...depth]`. */
interface Product {
  readonly output: View;
  readonly left: View;
  readonly right: View;
  readonly bias: Expression | undefined;
  readonly epilogue: Expression;
  readonly rows: Run;
  readonly columnAxis: number;
  readonly depth: readonly Run[];
}

/** The most rows whose sums fit the registers, beside the operands in use and the ones that bytes need. */
function tallestTile({ vectorRegisters, hoistsLoads }: Target, { region }: View): number {
  if (vectorRegisters > 16) return 8;
  return (hoistsLoads ? 4 : 5) - (region.dtype === "uint8" ? 1 : 0);
}

function tileShape(rows: number, columns: number, target: Target, left: View): { height: number; width: number } {
  const isTight = target.hoistsLoads && target.vectorRegisters <= 16;
  if (columns <= 4) return { height: isTight ? 6 : 8, width: 4 };
  if (rows <= 2) return { height: rows, width: isTight ? 16 : 32 / rows };
  return { height: tallestTile(target, left), width: PANEL_COLUMNS };
}

type Accumulate = (left: Vector, right: Vector, sum: Vector) => Vector;

function accumulatorFor(emit: Emitter, { region: { dtype } }: View): Accumulate {
  if (dtype === "int16") return (a, b, sum) => i32x4.add(sum, i32x4.dot(a, b));
  if (dtype !== "uint8") return (a, b, sum) => emit.multiplyAdd(a, b, sum);
  // The instruction that widens by itself makes these ones anew each time, and is a quarter slower.
  const ones = emit.fn.let(emit.int(0x10001));
  return (a, b, sum) => i32x4.add(sum, i32x4.dot(i16x8.relaxedDot(b, a), ones));
}

function writeDepthStep(
  emit: Emitter,
  product: Product,
  sums: readonly (readonly Sum[])[],
  at: Position,
  start: number,
  accumulate: Accumulate,
): void {
  const { fn, walker } = emit;
  const { left, right, rows, columnAxis } = product;
  const loadLeft = (row: number): Vector => fn.let(v128.loadSplat(walker.address(left, [...at, [rows.axis, row]]), 4));
  const loadRight = (vector: number): Vector => {
    const { pointer, offset } = walker.address(right, [...at, [columnAxis, start + (vector >> 1) * PANEL_COLUMNS]]);
    return fn.let(v128.load({ pointer, offset: offset + (vector & 1) * 16 }));
  };
  const add = ({ local }: Sum, a: Vector, b: Vector): void => fn.set(local, accumulate(a, b, local));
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

interface Sum {
  readonly site: Site;
  readonly local: Local<"v128">;
}

function writeTile(emit: Emitter, product: Product, height: number, start: number, width: number): void {
  const { fn, walker } = emit;
  const { bias, depth, rows } = product;
  const sums = range(height).map((row) =>
    sitesAlong(product.columnAxis, start, width, 4).map((column): Sum => {
      const site = movedSite(column, [[rows.axis, row]]);
      return { site, local: fn.let(bias === undefined ? v128.zero : evaluate(emit, bias, site)) };
    }),
  );
  const accumulate = accumulatorFor(emit, product.left);
  const steps = (positions: readonly Position[]): void => {
    for (const at of positions) writeDepthStep(emit, product, sums, at, start, accumulate);
  };
  const looped = depth.length - unrollable(depth, MOST_UNROLLED_DEPTH);
  const inner = depth[looped - 1];
  if (emit.context.target.hoistsLoads) walker.nest(depth, () => steps([[]]));
  else if (looped < depth.length || inner === undefined)
    walker.nest(depth.slice(0, looped), () => steps(positionsOf(depth.slice(looped))));
  else
    walker.nest(depth.slice(0, -1), () =>
      walker.chunks(inner, DEPTH_UNROLL, (first, length) => steps(range(length).map((k) => [[inner.axis, first + k]]))),
    );
  for (const { site, local } of sums.flat())
    storeSite(emit, product.output, site, finish(emit, product.epilogue, site, local));
}

export function productKernel(context: KernelContext, step: ProductStep): Kernel {
  const { output } = step;
  const columnAxis = output.dims.length - 1;
  const columns: Run = { axis: columnAxis, size: output.dims[columnAxis] };
  const left = insertAxes(step.left, columnAxis, [1]);
  const right = {
    ...step.right,
    strides: step.right.strides.with(columnAxis, step.right.strides[columnAxis] / PANEL_COLUMNS),
  };
  const views = [output, left, right, ...viewsIn(step.value)];
  const outer = runsOf(
    output.dims,
    axisOrder(output).filter((axis) => axis !== columnAxis),
    views,
  );
  const batches = outer.filter(({ axis }) => strideAlong(right, axis) !== 0);
  const rowRuns = outer.filter((run) => !batches.includes(run));
  const rows = tallestRun(rowRuns, Math.min(tallestTile(context.target, left), 5));
  const depth = runsOf(left.dims, range(left.dims.length).slice(columnAxis + 1), [left, right]);
  const product: Product = { output, left, right, ...splitBias(step.value), rows, columnAxis, depth };

  const { height: mostHeight, width } = tileShape(rows.size, columns.size, context.target, left);
  const depthSize = elementCount(depth.map(({ size }) => size));
  const isReadOnce = rowRuns.length <= 1 && rows.size <= mostHeight;
  const blocks = isReadOnce ? 1 : Math.ceil((columns.size * depthSize * 4) / BLOCK_BYTES);
  const blockWidth = Math.ceil(columns.size / blocks / Math.max(width, PANEL_COLUMNS)) * Math.max(width, PANEL_COLUMNS);
  const pointers = pointerViews(views);
  const strip = (height: number, count: number, length: number): Kernel =>
    defineKernel(context, pointers, 4, (emit) =>
      emit.walker.loop(rows.axis, count, height, () =>
        emit.walker.chunks({ axis: columnAxis, size: length }, width, (start, tileWidth) =>
          writeTile(emit, product, height, start, tileWidth),
        ),
      ),
    );

  if (isReadOnce && batches.length === 0) return strip(rows.size, 1, columns.size);
  return defineKernel(context, pointers, 4, ({ fn, walker }) => {
    const writeBlock = (firstColumn: number, length: number): void => {
      for (const { start, height, count } of bandsOf(rows.size, mostHeight)) {
        const inCall = height * length * depthSize < LEAST_WORK_IN_A_CALL ? count : 1;
        const { callee } = strip(height, inCall, length);
        walker.loop(rows.axis, count / inCall, height, () =>
          fn.do(
            call(
              callee,
              walker.pointersAt([
                [rows.axis, start],
                [columnAxis, firstColumn],
              ]),
            ),
          ),
        );
      }
    };
    const otherRows = rowRuns.filter((run) => run !== rows);
    walker.nest(batches, () =>
      walker.chunks(columns, blockWidth, (start, length) => walker.nest(otherRows, () => writeBlock(start, length))),
    );
  });
}
