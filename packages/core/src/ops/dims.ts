import { fail, quote } from "../errors/index.ts";
import { type Fact, type GraphValue, tensorFact } from "../graph/index.ts";
import { type Dim, type Dims, formatDims } from "../tensor/index.ts";
import type { RuleContext } from "./definition.ts";
import { checkListLength } from "./sizes.ts";

export function mismatch(message: string): never {
  return fail("DimensionMismatch", message);
}

export function badAttribute(message: string): never {
  return fail("UnsupportedOperatorAttribute", message);
}

export function unknownDims(rank: number): Dim[] {
  return new Array<Dim>(rank).fill(null);
}

export function range(length: number, start = 0): number[] {
  checkListLength(length);
  // Array.from takes twenty times as long.
  const numbers: number[] = [];
  for (let i = 0; i < Math.floor(length); i++) numbers.push(start + i);
  return numbers;
}

/** Counts a negative axis from the end. */
export function resolveAxis(axis: number, rank: number): number {
  if (axis < -rank || axis >= rank) mismatch(`the axis ${axis} is outside the rank ${rank}.`);
  return axis < 0 ? axis + rank : axis;
}

/** Like `resolveAxis` for a list, in which no axis may come twice. */
export function resolveAxes(axes: readonly number[], rank: number): number[] {
  const resolved = axes.map((axis) => resolveAxis(axis, rank));
  if (new Set(resolved).size < resolved.length) mismatch(`the axes ${formatDims(axes)} name one axis twice.`);
  return resolved;
}

/** The dims of a value that must have this rank, all unknown if its rank is. */
export function dimsOfRank(value: GraphValue, rank: number): Dims {
  if (value.dims === null) return unknownDims(rank);
  if (value.dims.length !== rank) mismatch(`${quote(value.name)} has rank ${value.dims.length}, expected ${rank}.`);
  return value.dims;
}

/** What is known of two dims that must be equal, or `undefined` when they clash. Only two numbers can. */
export function unifyDim(a: Dim, b: Dim): Dim | undefined {
  if (typeof a === "number") return typeof b === "number" && a !== b ? undefined : a;
  return typeof b === "number" ? b : (a ?? b);
}

/** Checks that an axis of `value` has the size `expected`, and gives what is then known of that size. */
export function expectDim(value: GraphValue, axis: number, expected: Dim, why = ""): Dim {
  const actual = value.dims?.at(axis) ?? null;
  const dim = unifyDim(actual, expected);
  if (dim !== undefined) return dim;
  return mismatch(`${quote(value.name)} has size ${actual} on axis ${axis}, expected ${expected}${why && ` ${why}`}.`);
}

export function addDims(a: Dim, b: Dim): Dim {
  if (typeof a === "number" && typeof b === "number") return a + b;
  return a === 0 ? b : b === 0 ? a : null;
}

export function multiplyDims(a: Dim, b: Dim): Dim {
  if (typeof a === "number" && typeof b === "number") return a * b;
  return a === 0 || b === 0 ? 0 : a === 1 ? b : b === 1 ? a : null;
}

export function productOfDims(dims: Dims): Dim {
  return dims.reduce(multiplyDims, 1);
}

function broadcastDim(a: Dim, b: Dim): Dim | undefined {
  if (a === 1 || a === b) return b;
  if (b === 1) return a;
  // An open dim may turn out to be 1, so two of them say nothing about the result.
  return typeof a === "number" || typeof b === "number" ? unifyDim(a, b) : null;
}

/** NumPy's broadcasting. */
export function broadcastDims(a: Dims | null, b: Dims | null): Dims | null {
  if (a === null || b === null) return null;
  const rank = Math.max(a.length, b.length);
  const from = (dims: Dims, axis: number): Dim => (axis < rank - dims.length ? 1 : dims[axis - rank + dims.length]);
  return range(rank).map((axis) => {
    const dim = broadcastDim(from(a, axis), from(b, axis));
    return dim === undefined ? mismatch(`the dims ${formatDims(a)} and ${formatDims(b)} do not broadcast.`) : dim;
  });
}

/** The rule of an operator whose output has the dtype and dims of its first input. */
export function likeFirstInput(node: RuleContext): Fact[] {
  const { dtype, dims } = node.input(0);
  return [tensorFact(dtype, dims)];
}
