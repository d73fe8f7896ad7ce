import { median, sum } from "simple-statistics";
import type { Sample, TimedStep } from "./measure.ts";

/** What one round of a task came to. */
export interface Figures {
  readonly firstMs: number;
  /** Units a second after the first result, with every pause counted. */
  readonly rate: number;
  /** The longest wait for a result after the first. */
  readonly longestPauseMs: number;
  readonly compilations: number;
  readonly laterCompilations: number;
  readonly peakBytes: number | undefined;
  readonly tokenAt50Ms: number | undefined;
  readonly tokenAt900Ms: number | undefined;
}

/** How far past a size of cache the tokens go that stand for it. */
const CACHE_SPAN = 20;

function tokenAt(size: number, steps: readonly TimedStep[]): number | undefined {
  const near = steps.filter(({ cache }) => cache !== undefined && cache >= size && cache <= size + CACHE_SPAN);
  return near.length === 0 ? undefined : median(near.map(({ milliseconds }) => milliseconds));
}

export function figuresOf({ steps, peakBytes }: Omit<Sample, "answer">): Figures {
  const [first, ...later] = steps;
  const waits = later.map(({ milliseconds }) => milliseconds);
  const laterCompilations = sum(later.map(({ compilations }) => compilations));
  return {
    firstMs: first.milliseconds,
    rate: (1000 * sum(later.map(({ units }) => units))) / sum(waits),
    longestPauseMs: Math.max(...waits),
    compilations: first.compilations + laterCompilations,
    laterCompilations,
    peakBytes,
    tokenAt50Ms: tokenAt(50, later),
    tokenAt900Ms: tokenAt(900, later),
  };
}
