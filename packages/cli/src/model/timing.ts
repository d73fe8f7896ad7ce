import type { Model } from "@sardonyx/core";

export interface Timing {
  /** The median of the rounds' means, and the quickest and slowest of them. */
  readonly milliseconds: number;
  readonly least: number;
  readonly most: number;
  readonly runs: number;
}

const ROUNDS = 9;

export async function timed<Result>(work: () => Promise<Result>): Promise<[Result, milliseconds: number]> {
  const start = performance.now();
  return [await work(), performance.now() - start];
}

/** Runs for at least this long, and gives the mean time of a run with their count. */
export async function runFor(model: Model, milliseconds: number): Promise<[mean: number, runs: number]> {
  const start = performance.now();
  let runs = 0;
  for (; runs === 0 || performance.now() - start < milliseconds; runs++) await model.run();
  return [(performance.now() - start) / runs, runs];
}

/**
 * Gives each model `budget` milliseconds in rounds that take turns, so that a passing load on the machine slows them all
 * alike. The first round warms up. A model whose time is spent sits out, so a slow one may have only that round.
 */
export async function timeInRounds(
  models: readonly Model[],
  budget: number,
  onTurn: (round: string, model: number) => void,
): Promise<Timing[]> {
  const records = models.map(() => ({ rounds: [] as [mean: number, runs: number][], spent: 0 }));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [i, record] of records.entries()) {
      if (record.spent > 2 * budget) continue;
      onTurn(`${round + 1} of ${ROUNDS + 1}`, i);
      const [mean, runs] = await runFor(models[i], budget / (ROUNDS + 1));
      record.rounds.push([mean, runs]);
      record.spent += mean * runs;
    }
  }
  return records.map(({ rounds }) => {
    const counted = rounds.slice(rounds.length > 1 ? 1 : 0);
    const means = counted.map(([mean]) => mean).sort((a, b) => a - b);
    const runs = counted.reduce((sum, [, count]) => sum + count, 0);
    return { milliseconds: means[(means.length - 1) >> 1], least: means[0], most: means[means.length - 1], runs };
  });
}
