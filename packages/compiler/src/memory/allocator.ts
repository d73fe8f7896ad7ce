/** A cache line, so that no vector of an aligned tensor straddles two. */
const ALIGNMENT = 64;

export const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

/** Hands out ranges of addresses, lowest first. It touches no memory. */
export class Allocator {
  /** The end of the highest range that was ever handed out. */
  peak: number;
  /** Sorted, never touching, and ending in one that has no end. */
  readonly #gaps: { start: number; end: number }[];

  constructor(start = 0) {
    this.peak = aligned(start);
    this.#gaps = [{ start: this.peak, end: Infinity }];
  }

  /** The end of the highest range that is still in use. */
  get top(): number {
    return this.#gaps[this.#gaps.length - 1].start;
  }

  allocate(bytes: number): number {
    const index = this.#gaps.findIndex(({ start, end }) => end - start >= aligned(bytes));
    const gap = this.#gaps[index];
    const { start } = gap;
    gap.start += aligned(bytes);
    this.peak = Math.max(this.peak, gap.start);
    if (gap.start === gap.end) this.#gaps.splice(index, 1);
    return start;
  }

  free(start: number, bytes: number): void {
    if (bytes === 0) return;
    const end = start + aligned(bytes);
    const index = this.#gaps.findIndex((gap) => gap.start >= end);
    const [before, after] = [this.#gaps[index - 1], this.#gaps[index]];
    const [joinsBefore, joinsAfter] = [before?.end === start, after.start === end];
    this.#gaps.splice(index - Number(joinsBefore), Number(joinsBefore) + Number(joinsAfter), {
      start: joinsBefore ? before.start : start,
      end: joinsAfter ? after.end : end,
    });
  }
}
