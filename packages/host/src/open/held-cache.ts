import { elementBytes } from "@sardonyx/compiler";
import {
  allocateStorage,
  bytesOf,
  type DType,
  elementCount,
  type HeldTensor,
  type Tensor,
  type TypedArray,
  type Value,
} from "@sardonyx/core/kit";
import type { Heap } from "../heap.ts";

/** Where a cache lies: `lines` runs, each with room for `capacity` positions of `positionBytes`. */
export class CacheStore {
  readonly heap: Heap;
  readonly axis: number;
  address = 0;
  capacity = 0;
  readonly #lines: number;
  readonly #positionBytes: number;

  constructor(heap: Heap, dtype: DType, dims: readonly number[], axis: number) {
    this.heap = heap;
    this.axis = axis;
    this.#lines = elementCount(dims.slice(0, axis));
    this.#positionBytes = elementCount(dims.slice(axis + 1)) * elementBytes(dtype);
  }

  /** Moves the first `length` positions to a block of this capacity. */
  resize(capacity: number, length: number): void {
    if (capacity === this.capacity) return;
    const address = this.heap.allocate(this.#bytesFor(capacity));
    const memory = new Uint8Array(this.heap.memory.buffer);
    this.#eachLine(length, (line, _, i) => memory.set(line, address + i * capacity * this.#positionBytes));
    this.free();
    [this.address, this.capacity] = [address, capacity];
  }

  write({ dims, data }: Tensor): void {
    const bytes = bytesOf(data as TypedArray);
    this.#eachLine(dims[this.axis], (line, start) => line.set(bytes.subarray(start, start + line.length)));
  }

  read(dtype: DType, dims: readonly number[]): Tensor {
    const data = allocateStorage(dtype, elementCount(dims));
    const bytes = bytesOf(data as TypedArray);
    this.#eachLine(dims[this.axis], (line, start) => bytes.set(line, start));
    return { dtype, dims, data };
  }

  free(): void {
    this.heap.free(this.address, this.#bytesFor(this.capacity));
    this.capacity = 0;
  }

  #bytesFor(capacity: number): number {
    return this.#lines * capacity * this.#positionBytes;
  }

  /** `start` is where the line would lie in a dense tensor. */
  #eachLine(length: number, visit: (line: Uint8Array, start: number, index: number) => void): void {
    const [bytes, apart] = [length, this.capacity].map((count) => count * this.#positionBytes);
    for (let i = 0; bytes > 0 && i < this.#lines; i++)
      visit(new Uint8Array(this.heap.memory.buffer, this.address + i * apart, bytes), i * bytes, i);
  }
}

const NO_ELEMENTS = new Uint8Array(0);

/** The first positions of a store. A run writes only past them, so one that fails leaves this as it was. */
export class HeldCache implements HeldTensor {
  readonly dtype: DType;
  readonly dims: readonly number[];
  readonly data: Uint8Array = NO_ELEMENTS;
  /** Until it is detached. */
  store: CacheStore | undefined;
  #detached: Tensor | undefined;

  constructor(dtype: DType, dims: readonly number[], store: CacheStore) {
    this.dtype = dtype;
    this.dims = dims;
    this.store = store;
  }

  read(): Tensor {
    return this.store?.read(this.dtype, this.dims) ?? (this.#detached as Tensor);
  }

  async download(): Promise<Tensor> {
    return this.read();
  }

  detach(): Tensor {
    this.#detached = this.read();
    this.release();
    return this.#detached;
  }

  release(next?: Value): void {
    if (!(next instanceof HeldCache && next.store === this.store)) this.store?.free();
    this.store = undefined;
  }
}

export const asPlain = (value: Value): Value => (value instanceof HeldCache ? value.read() : value);
