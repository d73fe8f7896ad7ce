import { fail, quote } from "../errors/index.ts";
import type { GraphValue } from "../graph/index.ts";
import { workingBytes } from "../ops/index.ts";
import { isTensor, type Scalar, type TensorData, type Value } from "../tensor/index.ts";

/** The values that are alive in a run, and the bytes that they hold. Data that several share counts once. */
export class LiveValues {
  bytes = 0;
  readonly #values = new Map<GraphValue, Value>();
  readonly #holders = new Map<TensorData | Value, number>();

  get(key: GraphValue): Value {
    const value = this.#values.get(key);
    if (value !== undefined) return value;
    return key.constant?.tensor ?? fail("InvalidGraph", `Nothing gives the value ${quote(key.name)}.`);
  }

  set(key: GraphValue, value: Value): void {
    this.#hold(value, 1);
    this.delete(key);
    this.#values.set(key, value);
  }

  delete(key: GraphValue): void {
    this.#hold(this.#values.get(key), -1);
    this.#values.delete(key);
  }

  #hold(value: Value | Scalar | undefined, change: 1 | -1): void {
    if (typeof value !== "object" || value === null) return;
    const held = isTensor(value) ? value.data : value;
    const before = this.#holders.get(held) ?? 0;
    if (before + change === 0) this.#holders.delete(held);
    else this.#holders.set(held, before + change);
    if (before > 0 && before + change > 0) return;
    if (isTensor(value)) this.bytes += change * workingBytes(value.dtype, value.data.length);
    else for (const item of value.values()) this.#hold(item, change);
  }
}
