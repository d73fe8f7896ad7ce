import { range } from "@sardonyx/core/internal";
import { lanesOf, viewsIn } from "../program/expression.ts";
import { type ForestStep, operandViews, TREE_NODE_BYTES } from "../program/steps.ts";
import type { I32 } from "../wasm/code.ts";
import { f32, i32, i32x4, int } from "../wasm/instructions.ts";
import { defineKernel, type Emitter, type Kernel, type KernelContext } from "./emitter.ts";
import { finish } from "./evaluate.ts";
import { type Site, sitesAlong, storeSite } from "./lanes.ts";
import { pointerViews } from "./walker.ts";

/** Each level waits on three loads, one after another, so several trees are walked at once to fill the time. */
const TREES_AT_ONCE = 8;

function writeWalks(emit: Emitter, step: ForestStep, sites: readonly Site[]): void {
  const { fn, walker } = emit;
  const [table, row] = [step.table, step.features].map((view) => walker.address(view, []));
  const walks = sites.map(({ position, axis, count }) =>
    range(count).map((lane) => fn.let(i32.load(walker.address(step.roots, [...position, [axis, lane]])))),
  );
  const field = (place: I32, offset: number): { pointer: I32; offset: number } => ({
    pointer: i32.add(table.pointer, place),
    offset: table.offset + offset,
  });
  // No branch depends on a test, since the processor could not predict it.
  fn.doWhile(() => {
    for (const place of walks.flat()) {
      const value = f32.load({ pointer: i32.add(row.pointer, i32.load(field(place, 0))), offset: row.offset });
      const passes = f32.le(value, f32.load(field(place, 4)));
      fn.set(place, i32.load(field(i32.add(place, i32.mul(passes, int(4))), 8)));
    }
    return walks
      .flat()
      .map((place) => i32.ltU(place, int(step.leafStart)))
      .reduce((any, each) => i32.or(any, each));
  });
  for (const [i, site] of sites.entries()) {
    const leaves = walks[i].map((place) => i32.divU(i32.sub(place, int(step.leafStart)), int(TREE_NODE_BYTES)));
    const vector = leaves.reduce((into, leaf, lane) => i32x4.replaceLane(into, lane, leaf), emit.int(0));
    storeSite(emit, step.output, site, finish(emit, step.value, site, fn.let(vector)));
  }
}

export function forestKernel(context: KernelContext, step: ForestStep): Kernel {
  const [rows, trees] = step.output.dims;
  const lanes = lanesOf(step.value);
  const pointers = pointerViews([step.output, ...operandViews(step), ...viewsIn(step.value)]);
  // A few trees stay in the cache while every row passes through them.
  return defineKernel(context, pointers, lanes, (emit) =>
    emit.walker.chunks({ axis: 1, size: trees }, TREES_AT_ONCE, (start, length) =>
      emit.walker.loop(0, rows, 1, () => writeWalks(emit, step, sitesAlong(1, start, length, lanes))),
    ),
  );
}
