import type { Element } from "@sardonyx/compiler/ir";
import { CodeBuffer } from "./code-buffer.ts";

type Lane = number | bigint;

const lanesAs: Readonly<Record<Element, (lanes: readonly Lane[]) => ArrayBufferView>> = {
  bool: (lanes) => Int32Array.from(lanes, (truth) => (truth ? -1 : 0)),
  int32: (lanes) => Int32Array.from(lanes, Number),
  uint32: (lanes) => Uint32Array.from(lanes, Number),
  int64: (lanes) => BigInt64Array.from(lanes, BigInt),
  uint64: (lanes) => BigUint64Array.from(lanes, BigInt),
  float32: (lanes) => Float32Array.from(lanes, Number),
  float64: (lanes) => Float64Array.from(lanes, Number),
};

/** The constants of an image: whole vectors, and the addresses of C functions. */
export class Pool {
  readonly #start: number;
  readonly #contents = new CodeBuffer();
  readonly #offsets = new Map<string, number>();

  /** `start` is its own offset in the image. */
  constructor(start: number) {
    this.#start = start;
  }

  get bytes(): Uint8Array {
    return this.#contents.bytes;
  }

  /** The offset in the image of the constant that `key` names. It is aligned to its own size. */
  offsetOf(key: string, element: Element, lanes: () => readonly Lane[]): number {
    let offset = this.#offsets.get(key);
    if (offset === undefined) {
      const { buffer } = lanesAs[element](lanes());
      this.#contents.align(buffer.byteLength);
      offset = this.#start + this.#contents.length;
      this.#contents.append(new Uint8Array(buffer));
      this.#offsets.set(key, offset);
    }
    return offset;
  }
}
