import type { Size } from "@sardonyx/compiler";
import { type Compiled, control, type Fault } from "@sardonyx/compiler";
import { fail } from "@sardonyx/core/kit";
import type { Heap } from "./heap.ts";
import { type Linked, link } from "./link.ts";
import type { Callbacks, LoadedCode, Loader } from "./loader.ts";
import { Profiler } from "./profile.ts";
import type { Crew, Member } from "./threads/crew.ts";

/** A program that is ready to run. */
export interface Machine {
  readonly linked: Linked;
  readonly heap: Heap;
  readonly profiler: Profiler | undefined;
  /** Runs on the set of ports at an address, and throws the fault that it meets. */
  run(ports: number, sizeOf?: (size: Size) => number): void;
  release(): void;
}

/** A memory, and the threads that work on it. */
export interface Home {
  readonly heap: Heap;
  readonly crew: Crew | undefined;
}

export interface MachineOptions {
  readonly loader: Loader;
  readonly portSets: number;
  readonly profile: boolean;
  readonly onHostStep?: (step: number) => void;
}

export function throwFault(heap: Heap, { code, message, size }: Fault, sizeOf?: (size: Size) => number): never {
  const ending = size === undefined ? "" : `${sizeOf?.(size)}.`;
  return fail(code, message.join(String(heap.view("int64", control.faultValue, 1)[0])) + ending);
}

// A function of its own, so that what it returns keeps neither the program nor its routines alive.
function machineOf(
  { linked, heap, profiler }: Pick<Machine, "linked" | "heap" | "profiler">,
  code: LoadedCode,
  faults: readonly Fault[],
  member: Member | undefined,
): Machine {
  function run(ports: number, sizeOf?: (size: Size) => number): void {
    profiler?.start();
    const fault = member === undefined ? code.run(ports) : member.run(code.run, ports);
    if (fault !== 0) throwFault(heap, faults[fault - 1], sizeOf);
  }
  function release(): void {
    member?.leave();
    linked.release();
    code.release?.();
  }
  return { linked, heap, profiler, run, release };
}

/** Links a program and loads its code, here and in each thread that it needs. */
export async function startMachine(compiled: Compiled, home: Home, options: MachineOptions): Promise<Machine> {
  const { loader, portSets } = options;
  const { heap } = home;
  const member = compiled.usesThreads ? home.crew?.join() : undefined;
  let linked: Linked | undefined;
  let loaded: LoadedCode | undefined;
  heap.onGrowth = loader.onGrowth;
  try {
    const placed = link(compiled, heap, { ...loader, portSets });
    linked = placed.linked;
    const profiler = options.profile ? new Profiler(compiled.program.steps) : undefined;
    const callbacks: Callbacks = { host: options.onHostStep, mark: profiler?.mark, share: member?.share };
    loaded = await loader.load(compiled.entry, placed.addresses, heap, callbacks);
    await member?.take(loaded);
    return machineOf({ linked, heap, profiler }, loaded, compiled.program.faults, member);
  } catch (error) {
    member?.leave();
    linked?.release();
    loaded?.release?.();
    throw error;
  }
}
