import { type DType, dtypeInfo, elementCount, range, type Tensor, tensorOf } from "@sardonyx/core/kit";

export type Interval = readonly [least: number, most: number];

function usualInterval(dtype: DType): Interval {
  const { kind } = dtypeInfo[dtype];
  return kind === "float" ? [-2, 2] : kind === "int" ? [-9, 9] : kind === "uint" ? [0, 15] : [0, 1];
}

/** A stream of choices that its seed alone decides. */
export class Random {
  #state = 0;

  constructor(seed: string) {
    for (const character of seed) this.#state = Math.imul(this.#state ^ character.charCodeAt(0), 0x01000193);
  }

  /** From 0 up to 1: a counter, scrambled by MurmurHash3's finaliser. */
  next(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  float(least: number, most: number): number {
    return least + (most - least) * this.next();
  }

  /** Both bounds are included. */
  int(least: number, most: number): number {
    return Math.floor(this.float(least, most + 1));
  }

  ints(length: number, least: number, most: number): number[] {
    return range(length).map(() => this.int(least, most));
  }

  floats(length: number, least = -1, most = 1): number[] {
    return range(length).map(() => this.float(least, most));
  }

  chance(probability = 0.5): boolean {
    return this.next() < probability;
  }

  pick<const Item>(items: readonly Item[]): Item {
    return items[this.int(0, items.length - 1)];
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.map(() => left.splice(this.int(0, left.length - 1), 1)[0]);
  }

  /** Mostly small or odd, and often at or beside a multiple of a vector's or a tile's width. */
  size(most = 40): number {
    const nearTile = this.pick([4, 8, 16, 32, 64]) + this.int(-1, 1);
    return this.chance(0.4) && nearTile <= most ? nearTile : this.int(1, this.chance() ? Math.min(most, 7) : most);
  }

  /** Dims with at most `elements` elements in all. */
  dims(rank: number = this.int(1, 4), elements = 1500): number[] {
    let left = elements;
    const dims = range(rank).map((axis) => {
      const size = this.size(Math.min(70, Math.floor(left ** (axis === rank - 1 ? 1 : 0.55))));
      left /= size;
      return size;
    });
    return this.shuffle(dims);
  }

  /** One of the two ways to write an axis or an index. */
  spell(position: number, count: number): number {
    return this.chance(0.3) ? position - count : position;
  }

  axis(rank: number): number {
    return this.spell(this.int(0, rank - 1), rank);
  }

  /** At least one axis, none twice, in any order. */
  axes(rank: number): number[] {
    const chosen = this.shuffle(range(rank)).slice(0, this.int(1, rank));
    return chosen.map((axis) => this.spell(axis, rank));
  }

  /** Dims that broadcast to `dims`. */
  narrowed(dims: readonly number[]): number[] {
    if (this.chance(0.3)) return [...dims];
    return dims.slice(this.chance() ? 0 : this.int(0, dims.length)).map((dim) => (this.chance(0.4) ? 1 : dim));
  }

  tensor(dtype: DType, dims: readonly number[], [least, most]: Interval = usualInterval(dtype)): Tensor {
    const count = elementCount(dims);
    const values = dtypeInfo[dtype].kind === "float" ? this.floats(count, least, most) : this.ints(count, least, most);
    return tensorOf(dtype, dims, values);
  }
}
