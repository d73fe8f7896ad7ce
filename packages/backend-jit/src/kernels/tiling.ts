import { range } from "@sardonyx/core/internal";
import type { Run } from "./walker.ts";

/** `count` tiles of one height, from the row `start` on. */
export interface Band {
  readonly start: number;
  readonly height: number;
  readonly count: number;
}

/** Covers `rows` with the fewest tiles, whose heights differ by at most one: a single short tile would run badly. */
export function bandsOf(rows: number, mostHeight: number): Band[] {
  const tiles = Math.ceil(rows / mostHeight);
  const height = Math.floor(rows / tiles);
  const taller = rows % tiles;
  const bands = [
    { start: 0, height: height + 1, count: taller },
    { start: taller * (height + 1), height, count: tiles - taller },
  ];
  return bands.filter(({ count }) => count > 0);
}

/** Stands for the rows of a kernel that has but one. */
export const singleRow: Run = { axis: -1, size: 1 };

/** The run to tile by: the innermost of those that fill tiles best. */
export function tallestRun(runs: readonly Run[], mostHeight: number): Run {
  const filling = ({ size }: Run): number => Math.min(size / Math.ceil(size / mostHeight), 0.8 * mostHeight);
  return runs.reduce((best, run) => (filling(run) >= filling(best) ? run : best), singleRow);
}

/** How many of the innermost runs can be unrolled whole into at most `most` copies of a body. */
export function unrollable(runs: readonly Run[], most: number): number {
  return (
    range(runs.length + 1).findLast(
      (count) => runs.slice(runs.length - count).reduce((copies, { size }) => copies * size, 1) <= most,
    ) ?? 0
  );
}
