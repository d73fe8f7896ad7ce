import type { Run } from "./runs.ts";

/** `count` tiles of one height, from the row `start` on. */
export interface Strip {
  readonly start: number;
  readonly height: number;
  readonly count: number;
}

/** A tile this full is as fast as a whole one, so the run that lies innermost may then be preferred. */
const FULL_ENOUGH = 0.8;

/** Covers `rows` with the fewest tiles, whose heights differ by at most one: a single short tile would run badly. */
export function stripsOf(rows: number, mostHeight: number): Strip[] {
  const tiles = Math.ceil(rows / mostHeight);
  const height = Math.floor(rows / tiles);
  const taller = rows % tiles;
  const strips = [
    { start: 0, height: height + 1, count: taller },
    { start: taller * (height + 1), height, count: tiles - taller },
  ];
  return strips.filter(({ count }) => count > 0);
}

/** Stands for the rows of a kernel that has but one. */
const singleRow: Run = { axis: -1, size: 1 };

/** The run to tile by: the innermost of those that fill tiles best. */
export function tallestRun(runs: readonly Run[], mostHeight: number): Run {
  const filling = ({ size }: Run): number => Math.min(size / Math.ceil(size / mostHeight), FULL_ENOUGH * mostHeight);
  return runs.reduce((best, run) => (filling(run) >= filling(best) ? run : best), singleRow);
}
