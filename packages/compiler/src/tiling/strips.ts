import type { Size } from "../sizes/size.ts";
import { floorDivide, isVariable, minus, plus, times } from "../sizes/size.ts";
import type { Run } from "./runs.ts";
import { typicalLength } from "./runs.ts";

/** `count` tiles of one height, from the row `start` on. */
export interface Strip {
  readonly start: Size;
  readonly height: number;
  readonly count: Size;
}

/** A tile this full is as fast as a whole one, so the run that lies innermost may then be preferred. */
const FULL_ENOUGH = 0.8;

/** Each height costs a copy of the tile's code. */
const LEFTOVER_HEIGHTS = [16, 8, 4, 2, 1];

/** Covers `size` positions with as many as fit of each length in turn. */
export function descendingStrips(size: Size, heights: readonly number[]): Strip[] {
  let start: Size = 0;
  return heights.flatMap((height) => {
    const strip = { start, height, count: floorDivide(minus(size, start), height) };
    start = plus(start, times(strip.count, height));
    return strip.count === 0 ? [] : strip;
  });
}

/** Covers `rows` with the fewest tiles, whose heights differ by at most one: a single short tile would run badly. */
export function stripsOf(rows: Size, mostHeight: number): Strip[] {
  if (isVariable(rows))
    return descendingStrips(rows, [mostHeight, ...LEFTOVER_HEIGHTS.filter((each) => 2 * each <= mostHeight)]);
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
  const filling = (run: Run): number => {
    const size = typicalLength(run);
    return Math.min(size / Math.ceil(size / mostHeight), FULL_ENOUGH * mostHeight);
  };
  return runs.reduce((best, run) => (filling(run) >= filling(best) ? run : best), singleRow);
}
