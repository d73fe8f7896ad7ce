import type { Region } from "../program/region.ts";
import { Schedule, type TimedStep, withBodies } from "../program/schedule.ts";
import { isKernel, mayFault, type Program, type Step } from "../program/steps.ts";
import { absorbReduction, type Fusion, inlineProducer, pushIntoProducers } from "./merge.ts";
import { rehomeSource } from "./rehome.ts";

function fuseEntry(schedule: Schedule, entry: TimedStep, fusions: readonly Fusion[]): TimedStep[] | undefined {
  if (!isKernel(entry.step)) return undefined;
  // Of two producers, the later one should take the consumer, so that the earlier one need not wait.
  const writtenAt = (region: Region): number => schedule.writers(region).values().next().value?.time ?? 0;
  const regions = [...entry.reads]
    .filter((region) => schedule.owns(region))
    .sort((a, b) => writtenAt(b) - writtenAt(a));
  for (const fusion of fusions) {
    for (const region of regions) {
      const made = fusion(schedule, entry, region);
      if (made !== undefined) return made;
    }
  }
  return undefined;
}

/** Works back from the outputs, since a value is free to fuse once all its readers have become one step. */
function sweep(schedule: Schedule, fusions: readonly Fusion[]): void {
  const pending = schedule.entries();
  for (let entry = pending.pop(); entry !== undefined; entry = pending.pop()) {
    if (schedule.has(entry)) pending.push(...(fuseEntry(schedule, entry, fusions) ?? []));
  }
}

/** A bad index is an error even where it chooses from, or gives, an empty tensor. */
function hasEffects(step: Step): boolean {
  if (step.kind === "host") return step.phase !== undefined || step.inputs.length > 0 || step.outputs.length === 0;
  return !isKernel(step) || mayFault(step);
}

function removeUnread(schedule: Schedule): void {
  for (const entry of schedule.entries().reverse()) {
    const isUnread = (region: Region): boolean => schedule.owns(region) && schedule.readers(region).size === 0;
    if (!hasEffects(entry.step) && [...entry.writes].every(isUnread)) schedule.remove(entry);
  }
}

function fuseSteps(steps: readonly Step[], isUsedOutside: (region: Region) => boolean): Step[] {
  const schedule = new Schedule(withBodies(steps, isUsedOutside, fuseSteps), isUsedOutside);
  removeUnread(schedule);
  sweep(schedule, [inlineProducer, absorbReduction]);
  sweep(schedule, [inlineProducer, absorbReduction, pushIntoProducers]);
  sweep(schedule, [rehomeSource, inlineProducer, pushIntoProducers]);
  return schedule.entries().map(({ step }) => step);
}

/** Merges steps, so that as few values as possible pass through memory. */
export function fuse(program: Program): Program {
  return { ...program, steps: fuseSteps(program.steps, () => false) };
}
