import type { CompileContext, Executable } from "../../backends/backend.ts";
import { placed, withPlacement } from "../../backends/placed.ts";
import { messageOf, throwIfAborted } from "../../errors/index.ts";
import type { Graph } from "../../graph/index.ts";
import type { Value } from "../../tensor/index.ts";
import type { Candidate } from "../composite/assign.ts";
import { compileSplit } from "../composite/split.ts";
import { preferencesOf } from "./rank.ts";

const LEAST_ROUNDS = 3;
const MILLISECONDS_PER_CANDIDATE = 60;
/** Long enough for a browser's coarse clock. */
const MILLISECONDS_PER_ROUND = 5;

/** The mean time of a run in the quickest round. The first round, which warms the backend up, does not count. */
async function timeRuns(executable: Executable, inputs: readonly Value[], { signal }: CompileContext): Promise<number> {
  await executable.run(inputs, { signal });
  const start = performance.now();
  let best = Number.POSITIVE_INFINITY;
  for (let round = 0; round < LEAST_ROUNDS || performance.now() - start < MILLISECONDS_PER_CANDIDATE; round++) {
    const roundStart = performance.now();
    let runs = 0;
    for (; runs === 0 || performance.now() - roundStart < MILLISECONDS_PER_ROUND; runs++)
      await executable.run(inputs, { signal });
    best = Math.min(best, (performance.now() - roundStart) / runs);
  }
  return best;
}

/** Builds the graph on each candidate that is present, and keeps the quickest. Gives nothing when none runs. */
export async function compileFastest(
  graph: Graph,
  candidates: readonly Candidate[],
  inputs: readonly Value[],
  context: CompileContext,
): Promise<Executable | undefined> {
  const findings: string[] = [];
  let best: { readonly executable: Executable; readonly milliseconds: number } | undefined;
  for (const candidate of candidates) {
    if (context.signal?.aborted) break;
    if (typeof (await candidate.resolve()) === "string") continue;
    let spare: Executable | undefined;
    try {
      const preferences = { ...preferencesOf(graph, [candidate], undefined), recoversRuns: false };
      const executable = await compileSplit(graph, preferences, context);
      spare = executable;
      const milliseconds = await timeRuns(executable, inputs, context);
      findings.push(`${candidate.name} ${milliseconds.toPrecision(3)} ms`);
      if (best === undefined || milliseconds < best.milliseconds)
        [spare, best] = [best?.executable, { executable, milliseconds }];
    } catch (error) {
      findings.push(`${candidate.name} failed: ${messageOf(error)}`);
    }
    await spare?.dispose();
  }
  if (context.signal?.aborted) await best?.executable.dispose();
  throwIfAborted(context.signal, "Measuring the backends");
  if (best === undefined) return undefined;
  const reason = `measured: ${findings.join(", ")}`;
  return withPlacement(
    best.executable,
    best.executable.placement?.map(({ node, backend }) => placed(node, backend, reason)) ?? [],
  );
}
