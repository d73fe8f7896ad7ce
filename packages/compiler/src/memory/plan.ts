import { type Region, regionBytes } from "../program/region.ts";
import { type Program, readsOf, type Step, writesOf } from "../program/steps.ts";
import { Allocator } from "./allocator.ts";

export interface MemoryPlan {
  /** Where each port lies among the ports, and each scratch region in the arena. */
  readonly offsets: ReadonlyMap<Region, number>;
  readonly portBytes: number;
  readonly arenaBytes: number;
  /** The constants that some step reads. */
  readonly constants: readonly Region[];
}

function regionsOf(step: Step): Set<Region> {
  return new Set([...readsOf(step), ...writesOf(step)].map(({ region }) => region));
}

/** Gives regions whose lives do not overlap the same memory. */
export function planMemory({ inputs, outputs, steps }: Program): MemoryPlan {
  const offsets = new Map<Region, number>();
  const constants = new Set<Region>();
  const [ports, arena] = [new Allocator(), new Allocator()];
  for (const { region } of [...inputs, ...outputs]) offsets.set(region, ports.allocate(regionBytes(region)));

  const place = (list: readonly Step[]): void => {
    const used = list.map(regionsOf);
    const lastUse = new Map(used.flatMap((regions, time) => Array.from(regions, (region) => [region, time] as const)));
    const placed = new Set<Region>();
    for (const [time, step] of list.entries()) {
      for (const region of used[time]) {
        if (region.role === "constant") constants.add(region);
        // What only a repeated step uses is planned within its body.
        const isInner = step.kind === "repeat" && lastUse.get(region) === time && step.condition?.region !== region;
        if (region.role !== "scratch" || offsets.has(region) || isInner) continue;
        offsets.set(region, arena.allocate(regionBytes(region)));
        placed.add(region);
      }
      if (step.kind === "repeat") place(step.body);
      for (const region of used[time])
        if (placed.has(region) && lastUse.get(region) === time)
          arena.free(offsets.get(region) ?? 0, regionBytes(region));
    }
  };
  place(steps);
  return { offsets, portBytes: ports.peak, arenaBytes: arena.peak, constants: [...constants] };
}
