import { checkLimit, type Graph } from "@sardonyx/core/kit";
import { cutIntoBands, type Grain, hasSharedSteps, usualGrain } from "./bands/index.ts";
import { entryRoutine } from "./entry-routine.ts";
import { fuse } from "./fusion/index.ts";
import type { Routine } from "./ir/routine.ts";
import { loadKernelsFor } from "./kernels/index.ts";
import { layOut } from "./layout/index.ts";
import type { LayoutOptions } from "./layout/layout.ts";
import { type MemoryPlan, planMemory } from "./memory/plan.ts";
import type { Program } from "./program/steps.ts";

/** What one stage has made. */
export type Stage =
  | { readonly name: "canonical"; readonly graph: Graph }
  | { readonly name: "layout" | "fusion" | "bands"; readonly program: Program }
  | { readonly name: "memory"; readonly memory: MemoryPlan }
  | { readonly name: "kernels"; readonly entry: Routine };

export interface CompileOptions extends LayoutOptions {
  /** Marks the end of each step, for a profiler. */
  readonly profile: boolean;
  readonly threads: number;
  /** Nobody asked for them, so they are used only where a typical run is large. */
  readonly threadsAreOptional?: boolean;
  /** By default, what suits the target. */
  readonly grain?: Grain | undefined;
  /** Sees the finished program before any kernel is written. */
  readonly check?: (program: Program, threads: number) => void;
  readonly observe?: ((stage: Stage) => void) | undefined;
}

/** A program with its kernels. Its regions have no addresses yet. */
export interface Compiled {
  readonly program: Program;
  readonly memory: MemoryPlan;
  readonly entry: Routine;
  readonly usesThreads: boolean;
}

/** Takes a canonical graph through every stage. */
export async function compile(graph: Graph, options: CompileOptions): Promise<Compiled> {
  const { target, limits, observe, grain = usualGrain(target) } = options;
  observe?.({ name: "canonical", graph });
  const laidOut = await layOut(graph, options);
  observe?.({ name: "layout", program: laidOut });
  const fused = fuse(laidOut);
  observe?.({ name: "fusion", program: fused });
  const program = await cutIntoBands(fused, options.threads, grain, options.threadsAreOptional);
  observe?.({ name: "bands", program });
  const memory = planMemory(program);
  observe?.({ name: "memory", memory });
  checkLimit(limits, "arenaBytes", memory.arenaBytes + memory.portBytes, "The size in bytes of the working tensors");
  options.check?.(program, options.threads);
  await loadKernelsFor(target, program.steps);
  const entry = entryRoutine(target, program.steps, limits.loopTrips, options.profile);
  observe?.({ name: "kernels", entry });
  return { program, memory, entry, usesThreads: hasSharedSteps(program.steps) };
}
