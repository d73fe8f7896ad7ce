import { range } from "@sardonyx/core/internal";
import { viewsIn } from "../program/expression.ts";
import type { TileStep } from "../program/steps.ts";
import type { Vector } from "../wasm/code.ts";
import { f32x4, v128 } from "../wasm/instructions.ts";
import { call } from "../wasm/module.ts";
import { defineKernel, type Emitter, type Kernel, type KernelContext } from "./emitter.ts";
import { finish } from "./evaluate.ts";
import { loadSite, movedSite, type Site, scalarSite, storeSite, walkSites } from "./lanes.ts";
import { pointerViews, runsOf } from "./walker.ts";

/** A weighted sum that spends nothing on weights of 0, and no multiplication on those of ±1. */
function combine(emit: Emitter, weights: readonly number[], vectors: readonly Vector[]): Vector {
  const terms = range(weights.length)
    .filter((i) => weights[i] !== 0)
    .sort((a, b) => Number(weights[b] === 1) - Number(weights[a] === 1));
  const sum = terms.reduce<Vector | undefined>((partial, i) => {
    const [weight, x] = [weights[i], vectors[i]];
    if (partial === undefined) return weight === 1 ? x : f32x4.mul(x, emit.float(weight));
    return Math.abs(weight) === 1
      ? f32x4[weight > 0 ? "add" : "sub"](partial, x)
      : emit.multiplyAdd(x, emit.float(weight), partial);
  }, undefined);
  return emit.fn.let(sum ?? v128.zero);
}

function writeTile(emit: Emitter, { output, source, matrix, value }: TileStep, site: Site): void {
  const rowAxis = output.dims.length - 2;
  const at = (row: number, column: number): Site =>
    movedSite(site, [
      [rowAxis, row],
      [rowAxis + 1, column],
    ]);
  const sides = range(matrix[0].length);
  const halfway = sides.map((row) => {
    const line = sides.map((column) => emit.fn.let(loadSite(emit, source, at(row, column))));
    return range(output.dims[rowAxis + 1]).map((column) => combine(emit, matrix[column], line));
  });
  for (const column of range(output.dims[rowAxis + 1])) {
    const line = halfway.map((each) => each[column]);
    for (const row of range(output.dims[rowAxis]))
      storeSite(emit, output, at(row, column), finish(emit, value, at(row, column), combine(emit, matrix[row], line)));
  }
}

export function tileKernel(context: KernelContext, step: TileStep): Kernel {
  const { dims } = step.output;
  const views = [step.output, step.source, ...viewsIn(step.value)];
  const pointers = pointerViews(views);
  const channels = { axis: dims.length - 3, size: dims[dims.length - 3] };
  const { callee } = defineKernel(context, pointers, 4, (emit) =>
    walkSites(emit, [channels], channels, 1, [scalarSite], ([site]) => writeTile(emit, step, site)),
  );
  return defineKernel(context, pointers, 4, ({ fn, walker }) =>
    walker.nest(runsOf(dims, range(channels.axis), views), () => fn.do(call(callee, walker.pointersAt([])))),
  );
}
