import { fail, quote } from "../errors/index.ts";
import type { Attributes, GraphValue } from "../graph/index.ts";
import { type Dim, type Dims, formatDims, isFloat } from "../tensor/index.ts";
import { badAttribute, dimsOfRank, expectDim, mismatch } from "./dims.ts";

/** Checks an input, if it is present, against `expected`, and gives what is then known of those dims. */
export function checkDims(value: GraphValue | undefined, expected: Dims): Dims {
  if (value === undefined) return expected;
  dimsOfRank(value, expected.length);
  return expected.map((dim, axis) => expectDim(value, axis, dim));
}

/** The dims of a value that must have at least this rank, or `null` if its rank is unknown. */
export function dimsOfLeastRank({ name, dims }: GraphValue, rank: number): Dims | null {
  if (dims !== null && dims.length < rank)
    mismatch(`${quote(name)} has rank ${dims.length}, expected at least ${rank}.`);
  return dims;
}

/** Checks an input that should be a scalar. Exporters often give one of a higher rank, which is as good. */
export function checkOneElement({ name, dims }: GraphValue): void {
  if (dims?.some((dim) => typeof dim === "number" && dim !== 1)) {
    mismatch(`${quote(name)} is ${formatDims(dims)}, expected a scalar.`);
  }
}

/** For an input whose signature allows more dtypes than the operator has a meaning for. */
export function checkFloat({ name, dtype }: GraphValue): void {
  if (dtype !== null && !isFloat(dtype)) fail("InvalidDType", `${quote(name)} is ${dtype}, expected a float.`);
}

/** Splits a size evenly. `what` names the size and `parts` the divisor, as in `axis 1 of "x"` and `groups`. */
export function divideDim(dim: Dim, divisor: Dim, what: string, parts: string): Dim {
  if (typeof dim !== "number" || typeof divisor !== "number") return divisor === 1 ? dim : null;
  if (dim % divisor !== 0) mismatch(`${what} has size ${dim}, which does not divide among ${divisor} ${parts}.`);
  return dim / divisor;
}

export function positiveInt(attributes: Attributes, name: string, fallback?: number): number {
  const value = attributes.int(name, fallback);
  return value > 0 ? value : badAttribute(`the attribute ${quote(name)} is ${value}, expected a positive number.`);
}
