import { range } from "@sardonyx/core/internal";
import { viewsIn } from "../program/expression.ts";
import type { TileStep } from "../program/steps.ts";
import type { Vector } from "../wasm/code.ts";
import { f32x4, i32x4, v128 } from "../wasm/instructions.ts";
import { call } from "../wasm/module.ts";
import { defineKernel, type Emitter, type Kernel, type KernelContext } from "./emitter.ts";
import { finish } from "./evaluate.ts";
import { loadSite, movedSite, type Site, scalarSite, storeSite, walkSites } from "./lanes.ts";
import { pointerViews, runsOf } from "./walker.ts";

function timesInteger(emit: Emitter, x: Vector, factor: number): Vector {
  const shift = Math.log2(factor);
  if (factor === 1) return x;
  return Number.isInteger(shift) ? i32x4.shl(x, shift) : i32x4.mul(x, emit.int(factor));
}

function addIntegers(emit: Emitter, partial: Vector | undefined, x: Vector, weight: number): Vector {
  const term = timesInteger(emit, x, Math.abs(weight));
  if (partial === undefined) return weight > 0 ? term : i32x4.neg(term);
  return i32x4[weight > 0 ? "add" : "sub"](partial, term);
}

function addFloats(emit: Emitter, partial: Vector | undefined, x: Vector, weight: number): Vector {
  if (partial === undefined) return weight === 1 ? x : f32x4.mul(x, emit.float(weight));
  return Math.abs(weight) === 1
    ? f32x4[weight > 0 ? "add" : "sub"](partial, x)
    : emit.multiplyAdd(x, emit.float(weight), partial);
}

/** A weighted sum that spends nothing on weights of 0, and no multiplication on those of ±1. */
function combine(emit: Emitter, add: typeof addFloats, weights: readonly number[], vectors: readonly Vector[]): Vector {
  const terms = range(weights.length)
    .filter((i) => weights[i] !== 0)
    .sort((a, b) => Number(weights[b] === 1) - Number(weights[a] === 1));
  const sum = terms.reduce<Vector | undefined>((partial, i) => add(emit, partial, vectors[i], weights[i]), undefined);
  return emit.fn.let(sum ?? v128.zero);
}

/** Divides a multiple that may have wrapped around. An odd factor goes by its inverse modulo 2³², which loses no bit. */
function divideExactly(emit: Emitter, x: Vector, divisor: number): Vector {
  if (divisor === 1) return x;
  const twos = divisor & -divisor;
  const odd = divisor / twos;
  let inverse = odd;
  while (Math.imul(inverse, odd) !== 1) inverse = Math.imul(inverse, 2 - Math.imul(inverse, odd));
  return emit.fn.let(i32x4.shrS(timesInteger(emit, x, inverse), Math.log2(twos)));
}

function writeTile(emit: Emitter, { output, source, down, across, divisor, value }: TileStep, site: Site): void {
  const rowAxis = output.dims.length - 2;
  const at = (row: number, column: number): Site =>
    movedSite(site, [
      [rowAxis, row],
      [rowAxis + 1, column],
    ]);
  const add = source.region.dtype === "float32" ? addFloats : addIntegers;
  const halfway = down[0].map((_, row) => {
    const line = across[0].map((_, column) => emit.fn.let(loadSite(emit, source, at(row, column))));
    return range(output.dims[rowAxis + 1]).map((column) => combine(emit, add, across[column], line));
  });
  for (const column of range(output.dims[rowAxis + 1])) {
    const line = halfway.map((each) => each[column]);
    for (const row of range(output.dims[rowAxis])) {
      const sum = divideExactly(emit, combine(emit, add, down[row], line), divisor);
      storeSite(emit, output, at(row, column), finish(emit, value, at(row, column), sum));
    }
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
