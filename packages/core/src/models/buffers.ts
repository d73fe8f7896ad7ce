import type { DeviceTensor } from "../backends/backend.ts";
import { isHeld } from "../backends/open.ts";
import { fail, type Limits, quote, quoteAll, suggestNames } from "../errors/index.ts";
import type { Ports, SlotSpec } from "../tables/ports.ts";
import {
  fixedTensorType,
  formatType,
  isTensor,
  type Tensor,
  type TypedArray,
  toStored,
  type Value,
} from "../tensor/index.ts";
import { isMap } from "../tensor/values/convert.ts";
import { describeGiven } from "../tensor/values/given.ts";
import { isDeviceTensor } from "./device-state.ts";
import type { Runner } from "./runner.ts";
import { describeResult, Slot } from "./slot.ts";

/** What a ModelBuilder was given, by the name of an input or output. */
export interface Attachments {
  readonly external: ReadonlyMap<string, TypedArray>;
  readonly device: ReadonlyMap<string, unknown>;
}

/** Checked values for inputs, by position. A state that is not fed has none. */
export type Feeds = readonly (Value | undefined)[];

/** One model's inputs, outputs and state. */
export class Buffers {
  /** `undefined` stands for a value that lies on a device. */
  readonly #inputs: readonly (Slot | undefined)[];
  readonly #outputs: readonly (Slot | undefined)[];
  readonly #ports: Ports;
  readonly #device: Attachments["device"];
  readonly #byName = new Map<string, Slot>();
  readonly #inputPositions: ReadonlyMap<string, number>;
  readonly #stateInputs: ReadonlySet<number>;
  /** By position, each state that a run has left on the device. Its slot is out of date meanwhile. */
  readonly #resident: (DeviceTensor | undefined)[] = [];
  readonly #runner: Runner;
  /** Handed to every run, so that none allocates it. */
  readonly #values: Value[];
  readonly listedOutputs: ReadonlyMap<string, Slot>;

  constructor(ports: Ports, runner: Runner, limits: Limits, { external, device }: Attachments) {
    this.#ports = ports;
    this.#runner = runner;
    this.#device = device;
    const makeSlot = (spec: SlotSpec, isListed = true): Slot | undefined => {
      const { name, type } = spec;
      if (device.has(name)) return undefined;
      // An input that is also an output keeps its storage to itself.
      const hasStorage = fixedTensorType(type) !== undefined && !this.#byName.has(name);
      const slot = new Slot(spec, limits, hasStorage ? (external.get(name) ?? runner.bufferOf(name)) : undefined);
      if (isListed && !this.#byName.has(name)) this.#byName.set(name, slot);
      return slot;
    };
    this.#inputs = ports.inputs.map((spec) => makeSlot(spec));
    this.#outputs = ports.outputs.map((spec, i) => makeSlot(spec, i < ports.listedOutputs));
    this.listedOutputs = new Map(
      this.#outputs.slice(0, ports.listedOutputs).flatMap((slot) => (slot ? [[slot.name, slot]] : [])),
    );
    this.#inputPositions = new Map(ports.inputs.map(({ name }, i) => [name, i]));
    this.#stateInputs = new Set(ports.states.map(({ input }) => input));
    this.#values = ports.inputs.map(() => null);
    this.reset();
  }

  slot(name: string): Slot {
    return this.#byName.get(name) ?? this.#refuseName(name, "input or output", this.#byName.keys());
  }

  /** A slot whose value is always at hand. */
  hostSlot(name: string): Slot {
    const resident = this.residentState(name);
    if (isHeld(resident)) {
      this.slot(name).adopt(resident.detach());
      this.#leaveDevice(this.#inputPositions.get(name) ?? -1);
    }
    if (!this.#ports.deviceStates?.has(name)) return this.slot(name);
    const remedy = "Await download(), or list its feedback among the outputs";
    return fail("BackendError", `The state ${quote(name)} is kept on the backend's device. ${remedy}.`);
  }

  residentState(name: string): DeviceTensor | undefined {
    return this.#resident[this.#inputPositions.get(name) ?? -1];
  }

  output(name: string): Slot {
    return this.listedOutputs.get(name) ?? this.#refuseName(name, "output", this.listedOutputs.keys());
  }

  write(name: string, given: unknown, dims: readonly number[] | undefined): void {
    const slot = this.#byName.get(name) ?? (this.#ports.ignored.has(name) ? undefined : this.slot(name));
    slot?.store(slot.convert(given, dims));
    if (this.#resident.length > 0) this.#leaveDevice(this.#inputPositions.get(name) ?? -1);
  }

  /** Checks a call's feeds and changes nothing. The values may share the caller's memory. */
  checkFeeds(given: unknown): Feeds {
    if (typeof given !== "object" || given === null || Array.isArray(given) || ArrayBuffer.isView(given)) {
      fail("StdError", `The feeds must be an object with a key for each input, but are ${describeGiven(given)}.`);
    }
    const feeds = new Array<Value | undefined>(this.#inputs.length);
    const record = (given.constructor !== Object && isMap(given) ? Object.fromEntries(given) : given) as Record<
      string,
      unknown
    >;
    let fed = 0;
    for (const name of Object.keys(record)) {
      if (record[name] === undefined) continue;
      const position = this.#inputPositions.get(name) ?? -1;
      const slot = position < 0 ? undefined : this.#inputs[position];
      if (slot !== undefined) {
        feeds[position] = slot.convert(record[name]);
        fed++;
      } else if (!this.#ports.ignored.has(name)) {
        this.#refuseName(name, "input", this.#inputPositions.keys());
      }
    }
    if (fed < feeds.length) this.#checkNoneMissing(feeds);
    return feeds;
  }

  /** `areOwn` says that the feeds are already private copies. */
  feed(feeds: Feeds, areOwn: boolean): void {
    for (let i = 0; i < feeds.length; i++) {
      const value = feeds[i];
      if (value === undefined) continue;
      if (areOwn) this.#inputs[i]?.adopt(value);
      else this.#inputs[i]?.store(value);
      this.#leaveDevice(i);
    }
  }

  /** The inputs for a run, in the graph's order. */
  gather(): readonly Value[] {
    const values = this.#values;
    for (let i = 0; i < values.length; i++) values[i] = this.#resident[i] ?? this.#inputs[i]?.read() ?? null;
    for (const slot of this.#outputs) if (slot?.isFixed) slot.checkStorage();
    if (this.#ports.equalAxes.size > 0) this.#checkEqualAxes(values);
    return values;
  }

  /** Keeps a run's outputs, and moves the state on. Nothing changes unless all of them are as expected. */
  readonly keep = (results: readonly Value[]): void => {
    this.#checkResults(results);
    const areFresh = this.#runner.executable.freshOutputs === true;
    for (let i = 0; i < this.#outputs.length; i++) {
      const slot = this.#outputs[i];
      if (slot === undefined || (slot.isFixed && (results[i] as Tensor).data === (slot.value as Tensor).data)) continue;
      if (isDeviceTensor(results[i])) continue;
      if (areFresh) slot.adopt(toStored(results[i]));
      else slot.store(toStored(results[i]));
    }
    // State moves last, as an output may be the very array of a state.
    for (const { input, output } of this.#ports.states) {
      const result = results[output];
      if (isDeviceTensor(result)) this.#leaveDevice(input, result);
      else this.#moveState(input, output);
    }
  };

  /** Frees the state that a backend holds. */
  release(): void {
    for (const input of this.#resident.keys()) this.#leaveDevice(input);
    this.#resident.length = 0;
  }

  reset(): void {
    this.release();
    for (const { input, initial } of this.#ports.states) {
      const slot = this.#inputs[input];
      if (initial !== undefined) slot?.store(initial);
      else if (isTensor(slot?.value)) clear(slot.read() as Tensor);
    }
  }

  #leaveDevice(input: number, next?: DeviceTensor): void {
    const resident = this.#resident[input];
    if (isHeld(resident)) resident.release(next);
    if (resident !== next) this.#resident[input] = next;
  }

  #moveState(input: number, output: number): void {
    this.#leaveDevice(input);
    const [state, source] = [this.#inputs[input], this.#outputs[output]];
    if (state === undefined || source === undefined) return;
    const isOnlyReader = output >= this.#ports.listedOutputs && !source.isFixed && !state.isFixed;
    if (!isOnlyReader || this.#ports.states.some((other) => other.output === output && other.input !== input)) {
      state.store(source.read());
      return;
    }
    // A growing cache is handed on without a second copy.
    state.adopt(source.read());
    source.value = undefined;
  }

  #checkResults(results: readonly Value[]): void {
    for (let i = 0; i < this.#outputs.length; i++) {
      const slot = this.#outputs[i];
      if (slot?.isFixed) slot.checkStorage();
      if (slot === undefined || slot.accepts(results[i])) continue;
      const expected = formatType(slot.type);
      fail(
        "BackendError",
        `The backend gave ${describeResult(results[i])} for the output ${quote(slot.name)}, expected ${expected}.`,
      );
    }
    for (const { input, output } of this.#ports.states) {
      const state = this.#inputs[input];
      if (state === undefined || state.accepts(results[output])) continue;
      const came = `its feedback ${quote(this.#ports.outputs[output].name)} came out as ${describeResult(results[output])}`;
      fail("DimensionMismatch", `The state ${quote(state.name)} is ${formatType(state.type)}, but ${came}.`);
    }
  }

  #checkEqualAxes(values: readonly Value[]): void {
    for (const [name, axes] of this.#ports.equalAxes) {
      const sizes = axes.map(({ input, axis }) => (values[input] as Tensor).dims[axis]);
      const other = sizes.findIndex((size) => size !== sizes[0]);
      if (other < 0) continue;
      const place = (i: number): string =>
        `${sizes[i]} on axis ${axes[i].axis} of ${quote(this.#ports.inputs[axes[i].input].name)}`;
      fail("DimensionMismatch", `The dimension ${quote(name)} is ${place(0)}, but ${place(other)}.`);
    }
  }

  #checkNoneMissing(feeds: Feeds): void {
    const missing = this.#inputs.flatMap((slot, i) =>
      slot && feeds[i] === undefined && !this.#stateInputs.has(i) ? slot.name : [],
    );
    if (missing.length === 0) return;
    fail("VariableNotFound", `The feeds lack the input${missing.length > 1 ? "s" : ""} ${quoteAll(missing)}.`);
  }

  #refuseName(given: unknown, role: string, known: Iterable<string>): never {
    const name = String(given);
    if (this.#device.has(name)) {
      fail(
        "BackendError",
        `The value ${quote(name)} lies in a device buffer. Write to that buffer, or await download().`,
      );
    }
    const { pinned, ignored } = this.#ports;
    const why = pinned.has(name)
      ? "The table pins it to a constant."
      : ignored.has(name)
        ? "The table's outputs do not need it."
        : suggestNames(name, known);
    return fail("VariableNotFound", `The model has no ${role} ${quote(name)}. ${why}`);
  }
}

function clear({ data }: Tensor): void {
  if (Array.isArray(data)) data.fill("");
  else new Uint8Array(data.buffer, data.byteOffset, data.byteLength).fill(0);
}
