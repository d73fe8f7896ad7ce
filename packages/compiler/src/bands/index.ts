import type { Region } from "../program/region.ts";
import { fixedBytes } from "../program/region.ts";
import { Schedule, type TimedStep, withBodies } from "../program/schedule.ts";
import { isKernel, type KernelStep, mayFault, type Program, type Step } from "../program/steps.ts";
import { areFixed, isVariable } from "../sizes/size.ts";
import type { Target } from "../target.ts";
import { bandChain, readsByViews } from "./chain.ts";
import { effortOf } from "./cost.ts";

/** The sizes from which cutting steps into bands pays. */
export interface Grain {
  /** How much should pass between the steps of one band: a part of the second-level cache. */
  readonly cacheBytes: number;
  /** The least effort of a step that threads share. */
  readonly leastSharedStep: number;
  /** The least effort of all such steps together for which threads are woken at all. */
  readonly leastSharedRun: number;
}

/** The efforts are those of about 6 µs and 1.5 ms: to hand a step to threads that are awake, and to make up for waking them. */
export function usualGrain(target: Target): Grain {
  // The rest of the cache is for the weights, and for what the chain reads and writes at its ends.
  return { cacheBytes: target.cacheBytes / 4, leastSharedStep: 300_000, leastSharedRun: 75_000_000 };
}

/** The search for axes to cut along grows with the chain, and longer ones save little more. */
const MOST_CHAINED_STEPS = 6;

/** The one step that reads what the chain's last one alone writes, if that is large and the chain can wait for it. */
function nextInChain(schedule: Schedule, chain: readonly TimedStep[], { cacheBytes }: Grain): TimedStep | undefined {
  const [region] = chain[chain.length - 1].writes;
  const [reader, another] = schedule.readers(region);
  const isLink =
    schedule.owns(region) &&
    !schedule.isRewritten(region) &&
    schedule.writers(region).size === 1 &&
    (isVariable(region.length) || fixedBytes(region) > 2 * cacheBytes);
  if (!isLink || !reader || another || !isKernel(reader.step) || !readsByViews(reader.step, region)) return undefined;
  // Bands of the last step must not overwrite what later bands of the others have yet to read.
  const [written] = reader.writes;
  const canJoin = (entry: TimedStep): boolean => schedule.canWait(entry, reader.time) && !entry.reads.has(written);
  return chain.every(canJoin) ? reader : undefined;
}

interface Sharing {
  readonly threads: number;
  /** Given if there are several threads. */
  readonly rules: typeof import("./share.ts") | undefined;
  /** Whether a typical run is worth threads. If not, they share only what grows past its typical size. */
  readonly isLarge: boolean;
}

function bandSteps(
  steps: readonly Step[],
  isUsedOutside: (region: Region) => boolean,
  sharing: Sharing,
  grain: Grain,
): Step[] {
  const { threads, isLarge, rules } = sharing;
  const schedule = new Schedule(
    withBodies(steps, isUsedOutside, (body, isOutside) => bandSteps(body, isOutside, sharing, grain)),
    isUsedOutside,
  );
  for (const first of schedule.entries()) {
    if (!schedule.has(first) || !isKernel(first.step)) continue;
    const kernelsOf = (entries: readonly TimedStep[]): KernelStep[] => entries.map(({ step }) => step as KernelStep);
    // Two threads that both met a fault could mix up its number and its value.
    const isShared = (entries: readonly TimedStep[]): boolean =>
      isLarge &&
      !kernelsOf(entries).some(mayFault) &&
      kernelsOf(entries).reduce((sum, step) => sum + effortOf(step), 0) >= grain.leastSharedStep;
    let chain = [first];
    let bands = isShared(chain) ? rules?.bandForThreads(first.step, threads) : undefined;
    while (chain.length < MOST_CHAINED_STEPS) {
      const next = nextInChain(schedule, chain, grain);
      const longer = next === undefined ? [] : [...chain, next];
      const cutLonger = next && bandChain(kernelsOf(longer), grain.cacheBytes, threads, isShared(longer));
      if (cutLonger === undefined) break;
      [chain, bands] = [longer, cutLonger];
    }
    const mayShare = threads > 1 && !kernelsOf(chain).some(mayFault);
    if (mayShare) bands ??= rules?.bandWhenLarge(first.step, grain.leastSharedStep);
    if (bands === undefined) continue;
    for (const entry of chain) schedule.remove(entry);
    const nodes = [...new Set(chain.flatMap(({ step }) => step.nodes))];
    const shares = isShared(chain) || (mayShare && !areFixed(bands.counts));
    const isWorthSharing = shares && rules ? rules.reachesEffort(kernelsOf(chain), grain.leastSharedStep) : 0;
    schedule.add({ kind: "bands", nodes, ...bands, isShared: shares, isWorthSharing }, chain[chain.length - 1].time);
  }
  return schedule.entries().map(({ step }) => step);
}

/** Cuts large steps into bands: so that chains of them work within the cache, and so that threads can share them. */
export async function cutIntoBands(
  program: Program,
  mostThreads: number,
  grain: Grain,
  onlyIfLarge = false,
): Promise<Program> {
  const rules = mostThreads > 1 ? await import("./share.ts") : undefined;
  const isLarge =
    rules !== undefined && rules.sharedEffort(program.steps, grain.leastSharedStep) >= grain.leastSharedRun;
  const threads = isLarge || (!onlyIfLarge && program.inputs.some(({ dims }) => !areFixed(dims))) ? mostThreads : 1;
  return { ...program, steps: bandSteps(program.steps, () => false, { threads, isLarge, rules }, grain) };
}

export function hasSharedSteps(steps: readonly Step[]): boolean {
  return steps.some((step) =>
    step.kind === "repeat" ? hasSharedSteps(step.body) : step.kind === "bands" && step.isShared,
  );
}
