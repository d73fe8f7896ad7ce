/** Takes a sample of each contender in every round. The order rotates, so that none always follows the same other. */
export async function interleave<Sample>(
  contenders: readonly (() => Promise<Sample>)[],
  rounds: number,
): Promise<Sample[][]> {
  const samples = contenders.map((): Sample[] => []);
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < contenders.length; turn++) {
      const index = (round + turn) % contenders.length;
      samples[index].push(await contenders[index]());
    }
  }
  return samples;
}

/** The mean time of one run, over as many as fill `milliseconds`. Reading the clock costs too much to do for each. */
export async function timeRuns(run: () => unknown, milliseconds: number): Promise<number> {
  const start = performance.now();
  for (let runs = 0, batch = 1; ; batch = Math.ceil(runs / 4)) {
    for (let i = 0; i < batch; i++) await run();
    runs += batch;
    const elapsed = performance.now() - start;
    if (elapsed >= milliseconds) return elapsed / runs;
  }
}
