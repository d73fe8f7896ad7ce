import type { Region } from "./region.ts";
import { hostStepsOf, readsOf, type Step, writesOf } from "./steps.ts";

/** A step and its time. Steps of equal time do not depend on one another. */
export interface TimedStep {
  readonly step: Step;
  readonly time: number;
  readonly reads: ReadonlySet<Region>;
  readonly writes: ReadonlySet<Region>;
}

const NONE: ReadonlySet<TimedStep> = new Set();

/** A list of steps that knows who reads and writes each region, so that one change costs the same at any length. */
export class Schedule {
  readonly #entries = new Set<TimedStep>();
  readonly #readers = new Map<Region, Set<TimedStep>>();
  readonly #writers = new Map<Region, Set<TimedStep>>();
  readonly #rewritten = new Set<Region>();
  readonly #phaseTimes: readonly number[];
  readonly #isUsedOutside: (region: Region) => boolean;

  constructor(steps: readonly Step[], isUsedOutside: (region: Region) => boolean) {
    this.#isUsedOutside = isUsedOutside;
    for (const [time, step] of steps.entries()) this.add(step, time);
    const beginsPhase = (step: Step): boolean => hostStepsOf([step]).some(({ phase }) => phase !== undefined);
    this.#phaseTimes = steps.flatMap((step, time) => (beginsPhase(step) ? time : []));
  }

  /** Whether sizes that are known at `to` may not be at `from`. */
  spansPhases(from: number, to: number): boolean {
    return this.#phaseTimes.some((time) => time >= from && time <= to);
  }

  entries(): TimedStep[] {
    return [...this.#entries].sort((a, b) => a.time - b.time);
  }

  has(entry: TimedStep): boolean {
    return this.#entries.has(entry);
  }

  readers(region: Region): ReadonlySet<TimedStep> {
    return this.#readers.get(region) ?? NONE;
  }

  writers(region: Region): ReadonlySet<TimedStep> {
    return this.#writers.get(region) ?? NONE;
  }

  /** Whether these steps alone use the region. */
  owns(region: Region): boolean {
    return region.role === "scratch" && !this.#isUsedOutside(region);
  }

  isRewritten(region: Region): boolean {
    return region.isRewritten === true || this.#rewritten.has(region);
  }

  markRewritten(region: Region): void {
    this.#rewritten.add(region);
  }

  /** Whether `entry` would read the same if it ran at `time`, or as part of the step there. */
  canWait(entry: TimedStep, time: number): boolean {
    return [...entry.reads].every(
      (region) =>
        !this.isRewritten(region) ||
        [...this.writers(region)].every((writer) => writer.time < entry.time || writer.time > time),
    );
  }

  add(step: Step, time: number): TimedStep {
    const regionsOf = (views: readonly { region: Region }[]): Set<Region> => new Set(views.map(({ region }) => region));
    const entry = { step, time, reads: regionsOf(readsOf(step)), writes: regionsOf(writesOf(step)) };
    this.#entries.add(entry);
    for (const region of entry.reads)
      this.#readers.set(region, (this.#readers.get(region) ?? new Set<TimedStep>()).add(entry));
    for (const region of entry.writes)
      this.#writers.set(region, (this.#writers.get(region) ?? new Set<TimedStep>()).add(entry));
    return entry;
  }

  remove(entry: TimedStep): void {
    this.#entries.delete(entry);
    for (const region of entry.reads) this.#readers.get(region)?.delete(entry);
    for (const region of entry.writes) this.#writers.get(region)?.delete(entry);
  }
}

type IsUsedOutside = (region: Region) => boolean;

/** Changes the body of each repeated step, telling `change` which regions that body does not have to itself. */
export function withBodies(
  steps: readonly Step[],
  isUsedOutside: IsUsedOutside,
  change: (body: readonly Step[], isUsedOutside: IsUsedOutside) => Step[],
): readonly Step[] {
  if (!steps.some(({ kind }) => kind === "repeat")) return steps;
  const users = new Map<Region, Set<Step>>();
  for (const step of steps)
    for (const { region } of [...readsOf(step), ...writesOf(step)])
      users.set(region, (users.get(region) ?? new Set<Step>()).add(step));
  const isShared: IsUsedOutside = (region) =>
    isUsedOutside(region) || region.isRewritten === true || (users.get(region)?.size ?? 0) > 1;
  return steps.map((step) => (step.kind === "repeat" ? { ...step, body: change(step.body, isShared) } : step));
}
