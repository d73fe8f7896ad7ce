import type { Placement } from "@sardonyx/core";
import { fail } from "@sardonyx/core/internal";
import type { Compiled } from "../compile.ts";
import { control } from "../memory/control.ts";
import type { Heap } from "../memory/heap.ts";
import type { Crew } from "../threads/crew.ts";
import { type Callbacks, importsFor } from "../wasm/module.ts";
import type { DressAll } from "./host-outputs.ts";
import { Profiler } from "./profile.ts";

/** An instantiated module. */
export interface Machine {
  readonly compiled: Compiled;
  readonly heap: Heap;
  readonly profiler: Profiler | undefined;
  /** Given when it does not run as it was asked to. */
  readonly placement?: readonly Placement[] | undefined;
  /** Given when the module's outputs are not yet the graph's. */
  readonly dressAll?: DressAll | undefined;
  /** Runs on the set of ports at an address, and throws the fault that it meets. */
  run(ports: number): void;
  release(): void;
}

/** `crew` is given if the module has steps to share. */
export async function instantiate(
  bytes: Uint8Array<ArrayBuffer>,
  compiled: Compiled,
  heap: Heap,
  crew: Crew | undefined,
): Promise<Machine> {
  const profiler = compiled.steps.length > 0 ? new Profiler(compiled.steps) : undefined;
  const share: Callbacks["share"] = (job, count, ports, round) => member?.share(job, count, ports, round);
  const { module, instance } = await WebAssembly.instantiate(
    bytes,
    importsFor(heap.memory, { mark: profiler?.mark, share }),
  );
  const member = await crew?.add(module, instance, heap.memory);
  const main = instance.exports.run as (ports: number) => number;
  function run(ports: number): void {
    profiler?.start();
    const fault = member === undefined ? main(ports) : member.run(main, ports);
    if (fault === 0) return;
    const { code, message } = compiled.faults[fault - 1];
    fail(code, message.join(String(heap.view("int64", control.faultValue, 1)[0])));
  }
  function release(): void {
    member?.leave();
    compiled.release();
  }
  return { compiled, heap, profiler, run, release };
}
