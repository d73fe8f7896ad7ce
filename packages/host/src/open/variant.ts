import { control, elementBytes, isVariable, type Port, type Region, sizesRegion } from "@sardonyx/compiler";
import {
  type Berth,
  Binder,
  BrokenGuesses,
  type OpenCompiled,
  type SizePlan,
  type Variable,
  type Workspace,
} from "@sardonyx/compiler/open";
import { type Limits, type Placement, sameDims, type Tensor, type TypedArray, type Value } from "@sardonyx/core/kit";
import { type Machine, throwFault } from "../machine.ts";
import { NoThreads } from "../no-threads.ts";
import type { Started } from "../start.ts";
import { asPlain, CacheStore, HeldCache } from "./held-cache.ts";
import { type Rooms, roomsOn } from "./rooms.ts";

/** Growing moves a cache, so it grows by a share of its size. */
const GROWTH = 1.5;
/** With an odd number of these, the lines of a cache do not all fall in one set of the processor's cache. */
const CAPACITY_UNIT = 17;
const LEAST_CAPACITY = 256;

const capacityFor = (length: number): number =>
  Math.ceil(Math.max(length * GROWTH, LEAST_CAPACITY) / CAPACITY_UNIT) * CAPACITY_UNIT;

/** One program of a model whose sizes change, with the memory that it runs in. */
export class Variant implements Workspace {
  readonly machine: Machine;
  readonly placement: readonly Placement[] | undefined;
  readonly binder: Binder;
  readonly #compiled: OpenCompiled;
  readonly #plan: SizePlan;
  readonly #rooms: Rooms;
  readonly #addressOf: (region: Region) => number;
  readonly #berthWords: ReadonlyMap<Berth, number>;
  /** The dims that were admitted last, which need no second look. */
  #admitted: (readonly number[])[] | undefined;

  constructor({ compiled, machine, placement }: Started<OpenCompiled>, limits: Limits) {
    this.machine = machine;
    this.placement = placement;
    this.#compiled = compiled;
    this.#plan = compiled.program.sizes as SizePlan;
    this.#rooms = roomsOn(machine.heap);
    this.#addressOf = machine.linked.addressOf as (region: Region) => number;
    this.#berthWords = new Map(
      Array.from(compiled.memory.berths, ([region, berth]) => [berth, this.#addressOf(region)]),
    );
    this.binder = new Binder(compiled, this.#plan, this, limits);
  }

  /** The guesses that these inputs break, if the program is not right for them. */
  misfit(inputs: readonly Tensor[]): readonly string[] | undefined {
    const admitted = this.#admitted;
    if (admitted !== undefined && inputs.every(({ dims }, i) => sameDims(dims, admitted[i]))) return undefined;
    this.#admitted = undefined;
    if (this.#rooms.tenant === this) this.#rooms.tenant = undefined;
    const broken = this.#blamingGuesses(() => this.binder.admit(inputs));
    if (broken === undefined) this.#admitted = inputs.map(({ dims }) => dims.slice());
    return broken;
  }

  /** Runs the inputs that `misfit` accepted last. Throws BrokenGuesses if their data needs other code. */
  run(inputs: readonly Tensor[]): readonly Value[] {
    const made: CacheStore[] = [];
    try {
      const outputs = this.#blamingGuesses(() => this.#run(inputs, made));
      made.length = 0;
      return this.#compiled.dressAll?.(outputs) ?? outputs;
    } finally {
      for (const store of made) store.free();
    }
  }

  words(): Int32Array {
    return this.machine.heap.view("int32", this.#addressOf(sizesRegion), this.#plan.algebra.words.length) as Int32Array;
  }

  place(phase: number, berths: readonly Berth[], bytes: readonly number[]): void {
    let address = this.#rooms.take(
      phase,
      bytes.reduce((sum, each) => sum + each, 0),
    );
    const memory = new DataView(this.machine.heap.memory.buffer);
    for (const [i, berth] of berths.entries()) {
      memory.setUint32(this.#berthWords.get(berth) ?? 0, address, true);
      address += bytes[i];
    }
  }

  elements(region: Region, offset: number, length: number): TypedArray {
    const { heap, linked } = this.machine;
    const address = this.#addressOf(region);
    const start = isVariable(region.length)
      ? new DataView(heap.memory.buffer).getUint32(address, true)
      : address + (region.role === "port" ? linked.portSets[0] : 0);
    return heap.view(region.dtype, start + offset * elementBytes(region.dtype), length);
  }

  checkFault(): void {
    const { heap } = this.machine;
    const [fault] = heap.view("int32", control.fault, 1) as Int32Array;
    if (fault !== 0) throwFault(heap, this.#compiled.program.faults[fault - 1], this.binder.sizeOf);
  }

  #run(inputs: readonly Tensor[], made: CacheStore[]): Value[] {
    const { program } = this.#compiled;
    const { binder, machine } = this;
    const tensorAt = ({ region, dims }: Port): Tensor<TypedArray> => binder.tensorAt({ region, dims, offset: 0 });
    const capacities = new Map<Variable, number>();
    const stores = this.#storeCaches(inputs, capacities, made);
    if (this.#rooms.tenant !== this || stores.length > 0) {
      this.#rooms.tenant = undefined;
      binder.start(capacities);
      this.#rooms.tenant = this;
    }
    const cachedInputs = new Set(program.caches.map(({ input }) => input));
    for (const [i, port] of program.inputs.entries())
      if (!cachedInputs.has(i))
        (tensorAt(port).data as Uint8Array).set((asPlain(inputs[i]) as Tensor<Uint8Array>).data);
    machine.run(machine.linked.portSets[0], binder.sizeOf);
    const storesByOutput = new Map(program.caches.map(({ output }, i) => [output, stores[i]]));
    return program.outputs.map((port, i) => {
      const store = storesByOutput.get(i);
      if (store !== undefined) return new HeldCache(port.region.dtype, port.dims.map(binder.sizeOf), store);
      const tensor = tensorAt(port);
      return { ...tensor, data: tensor.data.slice() };
    });
  }

  /** Gives each cache a store with room for what this run appends. Those that it makes for that are added to `made`. */
  #storeCaches(inputs: readonly Tensor[], capacities: Map<Variable, number>, made: CacheStore[]): CacheStore[] {
    const { heap } = this.machine;
    const { caches, outputs, inputs: ports } = this.#compiled.program;
    const held = caches.map(({ input, axis }) => {
      const store = inputs[input] instanceof HeldCache ? inputs[input].store : undefined;
      return store?.heap === heap && store.axis === axis ? store : undefined;
    });
    for (const [i, { output, axis, capacity }] of caches.entries()) {
      const [needed, present] = [this.binder.sizeOf(outputs[output].dims[axis]), held[i]?.capacity ?? -1];
      capacities.set(
        capacity,
        Math.max(capacities.get(capacity) ?? 0, needed <= present ? present : capacityFor(needed)),
      );
    }
    return caches.map(({ input, axis, capacity }, i) => {
      const { dtype, dims } = inputs[input];
      const store = held[i] ?? new CacheStore(heap, dtype, dims, axis);
      if (held[i] === undefined) made.push(store);
      store.resize(capacities.get(capacity) ?? 0, held[i] ? dims[axis] : 0);
      if (held[i] === undefined) store.write(asPlain(inputs[input]) as Tensor);
      new DataView(heap.memory.buffer).setUint32(this.#addressOf(ports[input].region), store.address, true);
      return store;
    });
  }

  /** An error that comes before a premise has been checked may be that premise's doing. */
  #blamingGuesses<Result>(work: () => Result): Result {
    try {
      this.binder.forgetPremises();
      return work();
    } catch (error) {
      const { unproven } = this.binder;
      throw error instanceof BrokenGuesses || error instanceof NoThreads || unproven.length === 0
        ? error
        : new BrokenGuesses(unproven);
    }
  }
}
