import type { DressAll } from "@sardonyx/compiler";
import type { Executable, Placement, Tensor, TypedArray, Value } from "@sardonyx/core";
import { elementCount } from "@sardonyx/core/kit";
import type { Heap } from "./heap.ts";
import type { PortPlace } from "./link.ts";
import type { Machine } from "./machine.ts";

interface Built extends Machine {
  /** Given when it does not run as it was asked to. */
  readonly placement?: readonly Placement[] | undefined;
  /** Given when the program's outputs are not yet the graph's. */
  readonly dressAll: DressAll | undefined;
}

type Storage = Tensor<TypedArray>;

function tensorsAt(heap: Heap, places: readonly PortPlace[], address: number): Storage[] {
  return places.map(({ dtype, dims, offset }) => ({
    dtype,
    dims,
    data: heap.view(dtype, address + offset, elementCount(dims)),
  }));
}

const copyOf = (tensor: Storage): Storage => ({ ...tensor, data: tensor.data.slice() });

function copyAll(targets: readonly Storage[], sources: readonly Value[]): void {
  for (let i = 0; i < targets.length; i++) {
    const { data } = sources[i] as Tensor<Uint8Array>;
    if (data !== targets[i].data) (targets[i].data as Uint8Array).set(data);
  }
}

function executableOf(
  { profiler, placement, dressAll }: Built,
  runProgram: (inputs: readonly Value[]) => readonly Value[],
  rest: Omit<Executable, "run">,
): Executable {
  const runSync: typeof runProgram = dressAll === undefined ? runProgram : (inputs) => dressAll(runProgram(inputs));
  return {
    runSync,
    run: async (inputs) => runSync(inputs),
    ...(profiler && { profile: () => profiler.report() }),
    ...(placement && { placement }),
    ...rest,
  };
}

/**
 * For a model with fixed dims, whose heap never grows again. Its buffers are views of the first set of ports. Forks
 * take turns on the second set, and on the arena, which is safe because a run is one synchronous call.
 */
export function fixedExecutable(machine: Built): Executable {
  const { linked, heap, run } = machine;
  const [own, spare] = linked.portSets.map((address) => ({
    address,
    inputs: tensorsAt(heap, linked.inputs, address),
    outputs: tensorsAt(heap, linked.outputs, address),
  }));
  let users = 0;
  function share(
    runSync: (inputs: readonly Value[]) => readonly Value[],
    buffer: (name: string) => TypedArray | undefined,
  ): Executable {
    users++;
    return executableOf(machine, runSync, {
      buffer,
      fork,
      dispose: () => (--users === 0 ? machine.release() : undefined),
    });
  }
  function fork(): Executable {
    const outputs = spare.outputs.map(copyOf);
    const runSync = (inputs: readonly Value[]): readonly Value[] => {
      copyAll(spare.inputs, inputs);
      run(spare.address);
      copyAll(outputs, spare.outputs);
      return outputs;
    };
    return share(runSync, bufferIn([], outputs));
  }
  function bufferIn(inputs: readonly Storage[], outputs: readonly Storage[]): (name: string) => TypedArray | undefined {
    const byName = new Map([
      ...outputs.map(({ data }, i) => [linked.outputs[i].name, data] as const),
      ...inputs.map(({ data }, i) => [linked.inputs[i].name, data] as const),
    ]);
    return (name) => byName.get(name);
  }
  const runSync = (inputs: readonly Value[]): readonly Value[] => {
    copyAll(own.inputs, inputs);
    run(own.address);
    return own.outputs;
  };
  return share(runSync, bufferIn(own.inputs, own.outputs));
}

/** For one of a model's many shapes. Their heap may grow, which detaches views, so values are copied in and out. */
export function shapeExecutable(machine: Built): Executable {
  const { linked, heap } = machine;
  const [address] = linked.portSets;
  const runSync = (inputs: readonly Value[]): readonly Value[] => {
    copyAll(tensorsAt(heap, linked.inputs, address), inputs);
    machine.run(address);
    return tensorsAt(heap, linked.outputs, address).map(copyOf);
  };
  return executableOf(machine, runSync, { freshOutputs: true, dispose: machine.release });
}
