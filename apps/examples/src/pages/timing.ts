import type { Model } from "sardonyx";

async function runFor(model: Model, milliseconds: number): Promise<number> {
  const start = performance.now();
  let runs = 0;
  do {
    await model.run();
    runs++;
  } while (performance.now() - start < milliseconds);
  return (performance.now() - start) / runs;
}

const ROUND_MILLISECONDS = 100;
const STEADY_ROUNDS = 3;

/**
 * The mean time of a run in the quickest round, on the inputs that the model holds. A page's clock is too coarse for a
 * single run. A browser optimises code while it runs, so rounds go on until they stop gaining or `budget` is spent.
 */
export async function timeRuns(model: Model, budget: number): Promise<number> {
  await model.run();
  const end = performance.now() + budget;
  let best = Number.POSITIVE_INFINITY;
  let steady = 0;
  do {
    const mean = await runFor(model, ROUND_MILLISECONDS);
    steady = mean < 0.95 * best ? 0 : steady + 1;
    best = Math.min(best, mean);
  } while (steady < STEADY_ROUNDS && performance.now() < end);
  return best;
}
