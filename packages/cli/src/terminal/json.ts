import type { Value } from "@sardonyx/core";
import type { Scalar } from "@sardonyx/core/kit";
import { isTensor } from "@sardonyx/core/tooling";
import { inert } from "./text.ts";

/** The shortest decimal that reads back as this float32. */
export function shortestFloat(value: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(9));
}

export function elementsOf(data: ArrayLike<Scalar>): Scalar[] {
  return data instanceof Float32Array ? Array.from(data, shortestFloat) : Array.from(data);
}

/** A tensor is `{ dtype, dims, data }` with flat data, a sequence an array, and a map an object. */
export function plainValue(value: Value | Scalar): unknown {
  if (typeof value === "number") return Math.fround(value) === value ? shortestFloat(value) : value;
  if (typeof value !== "object" || value === null) return value;
  if (isTensor(value)) return { dtype: value.dtype, dims: value.dims, data: elementsOf(value.data) };
  return Array.isArray(value) ? value.map(plainValue) : plainValues(value);
}

export function plainValues(values: ReadonlyMap<string | bigint, Value | Scalar>): object {
  return Object.fromEntries(Array.from(values, ([key, value]) => [key, plainValue(value)]));
}

/** A number that JSON cannot hold exactly becomes text, which the command reads back. */
function replacer(_: string, value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

/** One line. JSON lets a string hold some characters that a terminal acts on, so those are escaped too. */
export function toJson(answer: object): string {
  return `${inert(JSON.stringify(answer, replacer))}\n`;
}
