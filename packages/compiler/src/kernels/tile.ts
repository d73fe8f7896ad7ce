import { range } from "@sardonyx/core/kit";
import { add, constant, mul, multiplyAdd, neg, shiftLeft, shiftRight, sub, type Vector } from "../ir/index.ts";
import { viewsIn } from "../program/expression.ts";
import type { TileStep } from "../program/steps.ts";
import type { Target } from "../target.ts";
import { runsOf } from "../tiling/runs.ts";
import { loadSite, storeSite } from "./access.ts";
import { defineKernel, type Emitter, floats, ints, type Kernel } from "./emitter.ts";
import { finish } from "./evaluate.ts";
import { movedSite, type Site, scalarSite, walkSites } from "./sites.ts";
import { pointerViews } from "./walker.ts";

type AddTerm = (partial: Vector | undefined, x: Vector, weight: number) => Vector;

function timesInteger(x: Vector, factor: number): Vector {
  const shift = Math.log2(factor);
  if (factor === 1) return x;
  return Number.isInteger(shift) ? shiftLeft(x, shift) : mul(x, ints(factor));
}

const addIntegers: AddTerm = (partial, x, weight) => {
  const term = timesInteger(x, Math.abs(weight));
  if (partial === undefined) return weight > 0 ? term : neg(term);
  return (weight > 0 ? add : sub)(partial, term);
};

const addFloats: AddTerm = (partial, x, weight) => {
  if (partial === undefined) return weight === 1 ? x : mul(x, floats(weight));
  return Math.abs(weight) === 1 ? (weight > 0 ? add : sub)(partial, x) : multiplyAdd(x, floats(weight), partial);
};

/** A weighted sum that spends nothing on weights of 0, and no multiplication on those of ±1. */
function combine({ code }: Emitter, addTerm: AddTerm, weights: readonly number[], vectors: readonly Vector[]): Vector {
  const terms = range(weights.length)
    .filter((i) => weights[i] !== 0)
    .sort((a, b) => Number(weights[b] === 1) - Number(weights[a] === 1));
  const sum = terms.reduce<Vector | undefined>((partial, i) => addTerm(partial, vectors[i], weights[i]), undefined);
  return code.let(sum ?? constant(vectors[0].type, 0));
}

/** Divides a multiple that may have wrapped around. An odd factor goes by its inverse modulo 2³², which loses no bit. */
function divideExactly(emit: Emitter, x: Vector, divisor: number): Vector {
  if (divisor === 1) return x;
  const twos = divisor & -divisor;
  const odd = divisor / twos;
  let inverse = odd;
  while (Math.imul(inverse, odd) !== 1) inverse = Math.imul(inverse, 2 - Math.imul(inverse, odd));
  return emit.code.let(shiftRight(timesInteger(x, inverse), Math.log2(twos)));
}

function writeTile(emit: Emitter, { output, source, down, across, divisor, value }: TileStep, site: Site): void {
  const rowAxis = output.dims.length - 2;
  const at = (row: number, column: number): Site =>
    movedSite(site, [
      [rowAxis, row],
      [rowAxis + 1, column],
    ]);
  const [rows, columns] = output.dims.slice(rowAxis).map((size) => range(size as number));
  const addTerm = source.region.dtype === "float32" ? addFloats : addIntegers;
  const halfway = down[0].map((_, row) => {
    const line = across[0].map((_, column) => emit.code.let(loadSite(emit, source, at(row, column))));
    return columns.map((column) => combine(emit, addTerm, across[column], line));
  });
  for (const column of columns) {
    const line = halfway.map((each) => each[column]);
    for (const row of rows) {
      const sum = divideExactly(emit, combine(emit, addTerm, down[row], line), divisor);
      storeSite(emit, output, at(row, column), finish(emit, value, at(row, column), sum));
    }
  }
}

export function tileKernel(target: Target, step: TileStep): Kernel {
  const { dims } = step.output;
  const { lanes } = target;
  const views = [step.output, step.source, ...viewsIn(step.value)];
  const pointers = pointerViews(views);
  const channels = { axis: dims.length - 3, size: dims[dims.length - 3] };
  const { routine } = defineKernel("tile", pointers, lanes, (emit) =>
    walkSites(emit, [channels], channels, 1, [scalarSite], ([site]) => writeTile(emit, step, site)),
  );
  return defineKernel("tiles", pointers, lanes, ({ code, walker }) =>
    walker.nest(runsOf(dims, range(channels.axis), views), () => code.call(routine, walker.pointersAt([]))),
  );
}
