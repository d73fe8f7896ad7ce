import type { Model } from "sardonyx";

/** The mean time of a run on the inputs that the model holds. A page's clock is too coarse for a single one. */
export async function timeRuns(model: Model, milliseconds: number): Promise<number> {
  await model.run();
  const start = performance.now();
  let runs = 0;
  do {
    await model.run();
    runs++;
  } while (performance.now() - start < milliseconds);
  return (performance.now() - start) / runs;
}
