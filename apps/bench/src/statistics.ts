import { interquartileRange, median } from "simple-statistics";

export interface Summary {
  readonly median: number;
  /** The interquartile range, as a share of the median. */
  readonly spread: number;
}

export function summarize(samples: readonly number[]): Summary {
  const middle = median([...samples]);
  return { median: middle, spread: middle === 0 ? 0 : interquartileRange([...samples]) / middle };
}

/** How many times smaller `ours` is. Samples are paired by round, so a slow spell of the machine cancels out. */
export function pairedRatio(theirs: readonly number[], ours: readonly number[]): number {
  return median(theirs.map((sample, round) => sample / ours[round]));
}
