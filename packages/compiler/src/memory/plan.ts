import { fixedBytes, type Region, regionBytes } from "../program/region.ts";
import { type Program, readsOf, type Step, writesOf } from "../program/steps.ts";
import type { Size, Variable } from "../sizes/size.ts";
import { estimateOf, isVariable } from "../sizes/size.ts";
import { Allocator } from "./allocator.ts";

/** Room for regions of variable length whose lives do not overlap. It is placed when its phase begins, to fit the largest. */
export interface Berth {
  readonly phase: number;
  /** In bytes. */
  readonly sizes: Set<Size>;
}

export interface MemoryPlan {
  /** Where each port lies among the ports, and each scratch region in the arena. */
  readonly offsets: ReadonlyMap<Region, number>;
  /** For each region of variable length, but for caches, which the host keeps. */
  readonly berths: ReadonlyMap<Region, Berth>;
  readonly portBytes: number;
  readonly arenaBytes: number;
  /** The constants that some step reads. */
  readonly constants: readonly Region[];
}

function regionsOf(step: Step): Set<Region> {
  return new Set([...readsOf(step), ...writesOf(step)].map(({ region }) => region));
}

function takeBerth(vacant: Set<Berth>, bytes: Variable): Berth {
  const misfit = ({ sizes }: Berth): number =>
    sizes.has(bytes) ? -1 : Math.abs(Math.max(...Array.from(sizes, estimateOf)) - bytes.estimate);
  const [berth = { phase: bytes.phase, sizes: new Set<Size>() }] = [...vacant]
    .filter(({ phase }) => phase === bytes.phase)
    .sort((a, b) => misfit(a) - misfit(b));
  vacant.delete(berth);
  berth.sizes.add(bytes);
  return berth;
}

/** Gives regions whose lives do not overlap the same memory. */
export function planMemory({ inputs, outputs, steps, caches }: Program): MemoryPlan {
  const offsets = new Map<Region, number>();
  const constants = new Set<Region>();
  const [ports, arena] = [new Allocator(), new Allocator()];
  const berths = new Map<Region, Berth>();
  const vacant = new Set<Berth>();
  const take = (region: Region, allocator: Allocator): void => {
    const bytes = regionBytes(region);
    if (isVariable(bytes)) berths.set(region, takeBerth(vacant, bytes));
    else offsets.set(region, allocator.allocate(bytes));
  };
  const leave = (region: Region): void => {
    const berth = berths.get(region);
    if (berth === undefined) arena.free(offsets.get(region) ?? 0, fixedBytes(region));
    else vacant.add(berth);
  };
  const kept = new Set(caches.map(({ input }) => inputs[input].region));
  for (const { region } of [...inputs, ...outputs]) if (!kept.has(region)) take(region, ports);

  const place = (list: readonly Step[]): void => {
    const used = list.map(regionsOf);
    const lastUse = new Map(used.flatMap((regions, time) => Array.from(regions, (region) => [region, time] as const)));
    const placed = new Set<Region>();
    for (const [time, step] of list.entries()) {
      for (const region of used[time]) {
        if (region.role === "constant") constants.add(region);
        // What only a repeated step uses is planned within its body.
        const isInner = step.kind === "repeat" && lastUse.get(region) === time && step.condition?.region !== region;
        if (region.role !== "scratch" || offsets.has(region) || berths.has(region) || isInner) continue;
        take(region, arena);
        placed.add(region);
      }
      if (step.kind === "repeat") place(step.body);
      for (const region of used[time]) if (placed.has(region) && lastUse.get(region) === time) leave(region);
    }
  };
  place(steps);
  return { offsets, berths, portBytes: ports.peak, arenaBytes: arena.peak, constants: [...constants] };
}
