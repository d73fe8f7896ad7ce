import type { Element } from "@sardonyx/compiler/ir";
import { bytesOf, type TypedArray, tensorOf } from "@sardonyx/core/kit";

export const VECTOR_BYTES = 16;
export const POOL_BYTES = 16384;

/** The bytes of these values, one after another. */
export function bytesFor(element: Exclude<Element, "bool">, values: readonly (number | bigint)[]): number[] {
  return [...bytesOf(tensorOf(element, [values.length], values).data as TypedArray)];
}

/** Constant vectors are kept in memory: V8 builds an inline one from scalars, on every round of a loop. */
export class ConstantPool {
  readonly address: number;
  readonly bytes: number[] = [];
  readonly #known = new Map<string, number | readonly number[]>();

  constructor(address: number) {
    this.address = address;
  }

  /** The address of a vector, or its bytes if it is zero or the pool is full. `key` tells it from all others. */
  find(key: string, make: () => readonly number[]): number | readonly number[] {
    let found = this.#known.get(key);
    if (found === undefined) {
      const bytes = make();
      const isInline = this.bytes.length === POOL_BYTES || bytes.every((byte) => byte === 0);
      found = isInline ? bytes : this.address + this.bytes.push(...bytes) - VECTOR_BYTES;
      this.#known.set(key, found);
    }
    return found;
  }
}
