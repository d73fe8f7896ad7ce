import { Allocator, aligned, controlRegion, fixedBytes, type Region } from "@sardonyx/compiler";
import { bytesOf, type Constant, type DType, dtypeInfo, fail, messageOf, type TypedArray } from "@sardonyx/core/kit";
import type { Loader } from "./loader.ts";
import { NoThreads } from "./no-threads.ts";

export const PAGE_BYTES = 65536;
export const MOST_PAGES = 65536;
/** The control region lies at address 0. */
export const CONTROL_BYTES: number = fixedBytes(controlRegion);
/** Kernels may read up to one panel past the last element of a tensor. This is two vectors of 512 bits. */
const SLACK_BYTES = 128;

interface Block {
  readonly address: number;
  readonly bytes: number;
  users: number;
}

/** A model that has outgrown one block is likely to outgrow the next. Past this size, spare room would cost too much. */
const MOST_ROUNDED_BYTES = 2 ** 28;

const withRoomToGrow = (bytes: number): number =>
  bytes > MOST_ROUNDED_BYTES ? bytes : 2 ** Math.ceil(Math.log2(bytes));

/** One WebAssembly memory, and the weights and scratch space that the programs on it share. */
export class Heap {
  readonly memory: WebAssembly.Memory;
  readonly isShared: boolean;
  onGrowth: Loader["onGrowth"];
  readonly #allocator = new Allocator(CONTROL_BYTES);
  readonly #weights = new Map<Constant, Map<string, Block>>();
  readonly #scratch = new Map<string, Set<Block>>();

  /** Shared memory cannot move, so it reserves at once all the `sharedPages` that it may grow to. */
  constructor(sharedPages?: number) {
    this.isShared = sharedPages !== undefined;
    this.memory = new WebAssembly.Memory({ initial: 1, ...(this.isShared && { maximum: sharedPages, shared: true }) });
  }

  get size(): number {
    return this.#allocator.top + SLACK_BYTES;
  }

  /** Growing detaches earlier views, so a view lasts only until the next lease is committed. */
  view(dtype: DType, address: number, length: number): TypedArray {
    return new (dtypeInfo[dtype].storage ?? Uint8Array)(this.memory.buffer, address, length);
  }

  /** Takes a block at once. */
  allocate(bytes: number): number {
    const address = this.#allocator.allocate(bytes);
    try {
      this.#grow();
      return address;
    } catch (error) {
      this.free(address, bytes);
      throw error;
    }
  }

  free(address: number, bytes: number): void {
    this.#allocator.free(address, bytes);
  }

  lease(): Lease {
    const releases: (() => void)[] = [];
    const writes: (() => void)[] = [];
    return {
      block: (bytes) => {
        const address = this.#allocator.allocate(bytes);
        releases.push(() => this.#allocator.free(address, bytes));
        return address;
      },
      scratch: (purpose, needed) => {
        const blocks = this.#scratch.get(purpose) ?? new Set<Block>();
        const bytes = blocks.size === 0 ? needed : withRoomToGrow(needed);
        const roomy = [...blocks].find((each) => each.bytes >= needed);
        const block = roomy ?? { address: this.#allocator.allocate(bytes), bytes, users: 0 };
        this.#scratch.set(purpose, blocks.add(block));
        block.users++;
        releases.push(() => {
          if (--block.users > 0) return;
          blocks.delete(block);
          this.#allocator.free(block.address, block.bytes);
        });
        return block.address;
      },
      constant: (region, arrange) => {
        const { source, recipe, write } = region.contents ?? fail("UnknownError", "A constant region has no contents.");
        const forms = this.#weights.get(source) ?? new Map<string, Block>();
        const bytes = fixedBytes(region);
        const weight = forms.get(recipe) ?? { address: this.#allocator.allocate(bytes), bytes, users: 0 };
        this.#weights.set(source, forms.set(recipe, weight));
        if (weight.users++ === 0) {
          const needsClearing = weight.address < this.memory.buffer.byteLength;
          writes.push(() => {
            const target = this.view(region.dtype, weight.address, region.length as number);
            if (needsClearing) bytesOf(target).fill(0);
            if (arrange) arrange(weight.address);
            else write(target);
          });
        }
        releases.push(() => {
          if (--weight.users > 0) return;
          forms.delete(recipe);
          if (forms.size === 0) this.#weights.delete(source);
          this.#allocator.free(weight.address, weight.bytes);
        });
        return weight.address;
      },
      commit: () => {
        this.#grow();
        for (const write of writes.splice(0)) write();
      },
      release: () => {
        for (const release of releases.splice(0)) release();
      },
    };
  }

  #grow(): void {
    const pages = Math.ceil(this.size / PAGE_BYTES);
    if (pages > MOST_PAGES)
      fail(
        "LimitExceeded",
        `The model needs ${this.size} bytes, but compiled code is bound to WebAssembly's 4 GB. Use cpu-native.`,
      );
    const missing = pages - this.memory.buffer.byteLength / PAGE_BYTES;
    try {
      if (missing <= 0) return;
      this.memory.grow(missing);
    } catch (error) {
      const problem = `The model needs ${this.size} bytes, which could not be had: ${messageOf(error)}`;
      if (this.isShared) throw new NoThreads(problem);
      fail("LimitExceeded", problem, error);
    }
    this.onGrowth?.(this.memory);
  }
}

/**
 * A heap that threads can share, for blocks of these sizes. One that `mayGrow` past them reserves as much as the host
 * grants, which on a phone is far less than 4 GB.
 */
export function sharedHeap(blocks: readonly number[], mayGrow: boolean): Heap {
  const bytes = blocks.reduce((sum, each) => sum + aligned(each), CONTROL_BYTES + SLACK_BYTES);
  const needed = Math.min(Math.ceil(bytes / PAGE_BYTES), MOST_PAGES);
  for (let pages = mayGrow ? MOST_PAGES : needed; ; pages = Math.max(pages >> 1, needed)) {
    try {
      return new Heap(pages);
    } catch (error) {
      if (pages === needed)
        throw new NoThreads(`${bytes} bytes of shared memory could not be had: ${messageOf(error)}`);
    }
  }
}

/** The part of a heap that one program uses. Addresses are given at once, but hold nothing until `commit`. */
export interface Lease {
  block(bytes: number): number;
  /** A block that other programs may use for the same purpose, between this one's runs. */
  scratch(purpose: string, bytes: number): number;
  /** `arrange` writes its contents in their own place, if it is given. */
  constant(region: Region, arrange?: (address: number) => void): number;
  commit(): void;
  release(): void;
}
