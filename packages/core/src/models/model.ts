import type { KernelProfile, Placement } from "../backends/backend.ts";
import { fail, type Limits, quote, throwIfAborted } from "../errors/index.ts";
import { describeValueType, type ValueDescription } from "../files/model-data.ts";
import { inputValue } from "../graph/index.ts";
import type { Ports, SlotSpec } from "../tables/ports.ts";
import {
  type Dims,
  type DType,
  formatType,
  isTensor,
  type Tensor,
  type TensorData,
  typeOfValue,
  type Value,
  type ValueType,
} from "../tensor/index.ts";
import type { TensorOf } from "../tensor/typed.ts";
import { copyValue, exportValue, type Feed } from "../tensor/values/convert.ts";
import { describeGiven } from "../tensor/values/given.ts";
import { checkSignal } from "./abort.ts";
import { type Attachments, Buffers, type Feeds } from "./buffers.ts";
import type { Runner } from "./runner.ts";
import type { Slot } from "./slot.ts";
import { Turns } from "./turns.ts";

export interface RunOptions {
  readonly signal?: AbortSignal | undefined;
}

export interface InferOptions extends RunOptions {
  /** The outputs to copy out, in place of all. */
  readonly outputs?: readonly string[] | undefined;
}

/** What a model and all its forks share. */
export interface Blueprint {
  readonly ports: Ports;
  readonly limits: Limits;
  readonly backend: string;
  /** The names of the compiled graph's nodes. */
  readonly nodes: readonly string[];
}

const SETTLED = Promise.resolve();
const NO_ATTACHMENTS: Attachments = { external: new Map(), device: new Map() };

function describeSlots(slots: readonly SlotSpec[]): ValueDescription[] {
  return slots.map(({ name, type }) => describeValueType(inputValue(name, type)));
}

function copyOut(slots: Iterable<Slot>): Record<string, Value> {
  const results: Record<string, Value> = {};
  for (const slot of slots) {
    const value = exportValue(slot.read());
    if (slot.name !== "__proto__") results[slot.name] = value;
    else Object.defineProperty(results, slot.name, { value, enumerable: true, writable: true, configurable: true });
  }
  return results;
}

/** A graph that is compiled for a backend, with its own buffers and state. `makeModel` and `loadModel` make one. */
export class Model<Inputs = Readonly<Record<string, Feed | undefined>>, Outputs = Record<string, TensorOf>>
  implements Disposable, AsyncDisposable
{
  /** State is among them. Pinned inputs, and those that the outputs do not need, are not. */
  readonly inputs: readonly ValueDescription[];
  readonly outputs: readonly ValueDescription[];
  readonly #blueprint: Blueprint;
  readonly #runner: Runner;
  readonly #device: Attachments["device"];
  readonly #turns = new Turns();
  /** What `dispose` must wait for, beyond runs. */
  readonly #holds = new Set<Promise<unknown>>();
  /** `undefined` once disposed. */
  #buffers: Buffers | undefined;
  #disposal: Promise<void> | undefined;

  /** @internal */
  constructor(blueprint: Blueprint, runner: Runner, attachments: Attachments = NO_ATTACHMENTS) {
    const { ports, limits } = blueprint;
    this.inputs = describeSlots(ports.inputs);
    this.outputs = describeSlots(ports.outputs.slice(0, ports.listedOutputs));
    this.#blueprint = blueprint;
    this.#runner = runner;
    this.#device = attachments.device;
    this.#buffers = new Buffers(ports, runner, limits, attachments);
  }

  /** The backend that was named or, for `auto`, the one that it chose: `composite` when it chose several. */
  get backend(): string {
    const { backend } = this.#blueprint;
    if (backend !== "auto") return backend;
    const [chosen = "reference", ...others] = new Set(this.placement.map((entry) => entry.backend.split("/")[0]));
    return others.length === 0 ? chosen : "composite";
  }

  /** Who runs each node of the optimised graph, and why a preferred backend does not. */
  get placement(): readonly Placement[] {
    const { backend, nodes } = this.#blueprint;
    return this.#runner.executable.placement ?? nodes.map((node) => ({ node, backend }));
  }

  getDType(name: string): DType | null {
    const type = this.#presentType(name);
    return type.kind === "tensor" ? type.dtype : null;
  }

  /** Open dims are those of the last write or run, once there has been one. */
  getDims(name: string): Dims | null {
    const type = this.#presentType(name);
    return type.kind === "tensor" ? (type.dims?.slice() ?? null) : null;
  }

  /** Copies a value in. */
  writeBuffer(name: string, values: Feed, dims?: readonly number[]): void {
    this.#whileIdle("written to").write(name, values, dims);
  }

  /** A flat copy of a tensor's elements. */
  readBuffer<Data extends TensorData = Float32Array>(name: string): Data {
    return (exportValue(this.#tensor(name)) as Tensor).data as Data;
  }

  /** A copy of a tensor, sequence, map or optional. */
  readValue<Result extends Value = Value>(name: string): Result {
    return exportValue(this.#whileAlive().hostSlot(name).read()) as Result;
  }

  /** The live storage. With fixed dims it lasts for the model's life, and otherwise until the next write or run. */
  getBuffer<Data extends TensorData = Float32Array>(name: string): Data {
    const { data } = this.#tensor(name);
    return (this.#whileAlive().hostSlot(name).storage ?? data) as Data;
  }

  /** Calls `use` with the live storage, and puts off disposal until it returns, or until its promise settles. */
  withBuffer<Result, Data extends TensorData = Float32Array>(name: string, use: (buffer: Data) => Result): Result {
    const buffer = this.getBuffer<Data>(name);
    if (typeof use !== "function") fail("StdError", `withBuffer takes a function, but got ${describeGiven(use)}.`);
    return this.#hold(() => use(buffer));
  }

  /** Computes the output buffers from the input buffers. */
  run(options?: RunOptions): Promise<void> {
    let buffers: Buffers;
    try {
      buffers = this.#whileIdle("run");
    } catch (error) {
      return Promise.reject(error);
    }
    this.#turns.isTaken = true;
    try {
      // A run that has already ended stays busy until it is awaited, so that every backend behaves alike.
      return (this.#start(buffers, checkSignal(options?.signal)) ?? SETTLED).then(this.#turns.pass, this.#passAndThrow);
    } catch (error) {
      this.#turns.pass();
      return Promise.reject(error);
    }
  }

  runSync(): void {
    const buffers = this.#whileIdle("run");
    this.#turns.isTaken = true;
    try {
      buffers.keep(this.#runner.runSync(buffers.gather()));
    } finally {
      this.#turns.pass();
    }
  }

  /** Captures the feeds now, runs when its turn comes, and gives copies of the outputs. */
  async infer<Results = Outputs>(
    feeds: Inputs | ReadonlyMap<string, Feed> = {} as Inputs,
    options?: InferOptions,
  ): Promise<Results> {
    const buffers = this.#whileAlive();
    const signal = checkSignal(options?.signal);
    const outputs = options?.outputs;
    if (outputs !== undefined && !Array.isArray(outputs)) {
      fail("StdError", `The option "outputs" must be an array of names, but is ${describeGiven(outputs)}.`);
    }
    const wanted = outputs?.map((name) => buffers.output(name));
    let values: Feeds = buffers.checkFeeds(feeds);
    throwIfAborted(signal, "The run");
    const mustWait = this.#turns.isTaken;
    if (mustWait) {
      values = values.map((value) => value && copyValue(value));
      await this.#turns.wait(signal);
    }
    this.#turns.isTaken = true;
    try {
      buffers.feed(values, mustWait);
      await this.#start(buffers, signal);
      return copyOut(wanted ?? buffers.listedOutputs.values()) as Results;
    } finally {
      this.#turns.pass();
    }
  }

  /** Puts every state back to its start. */
  reset(): void {
    this.#whileIdle("reset").reset();
  }

  /** A model with buffers of its own and state at its start, which shares this one's weights and compiled code. */
  async fork(): Promise<Model<Inputs, Outputs>> {
    this.#whileAlive();
    if (this.#device.size > 0) fail("BackendError", "A model with device buffers cannot be forked. Build another.");
    return new Model(this.#blueprint, await this.#runner.fork());
  }

  /** Like `readValue`, and also for a value that lies in a device buffer, or state that is kept on a device. */
  async download<Result extends Value = Tensor>(name: string): Promise<Result> {
    const buffers = this.#whileAlive();
    if (this.#blueprint.ports.deviceStates?.has(name)) {
      const fetchState = async (): Promise<Value> =>
        exportValue((await buffers.residentState(name)?.download()) ?? buffers.slot(name).read());
      return (await this.#runner.call("download", fetchState)) as Result;
    }
    if (!this.#device.has(name)) return this.readValue(name);
    const { executable } = this.#runner;
    return exportValue((await this.#runner.call("download", () => executable.download?.(name))) ?? null) as Result;
  }

  /** The time that each kernel took, from a backend that was configured to record it. */
  profile(): readonly KernelProfile[] {
    this.#whileAlive();
    return (
      this.#runner.executable.profile?.() ??
      fail("BackendError", `The backend ${quote(this.backend)} keeps no profile of this model.`)
    );
  }

  /** Refuses further use at once. Calls made before it still finish, and the promise tells when all is freed. */
  dispose(): Promise<void> {
    const buffers = this.#buffers;
    this.#buffers = undefined;
    this.#disposal ??= this.#release(buffers);
    return this.#disposal;
  }

  [Symbol.dispose](): void {
    void this.dispose();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }

  async #release(buffers: Buffers | undefined): Promise<void> {
    if (this.#turns.isTaken) await this.#turns.wait();
    if (this.#holds.size > 0) await Promise.all(this.#holds);
    buffers?.release();
    await this.#runner.release();
  }

  /** Gives no promise when the run has ended already. */
  #start(buffers: Buffers, signal: AbortSignal | undefined): Promise<void> | undefined {
    const inputs = buffers.gather();
    if (signal !== undefined || !this.#runner.canRunSync(inputs))
      return this.#runner.run(inputs.slice(), signal, buffers.keep);
    buffers.keep(this.#runner.runSync(inputs));
    return undefined;
  }

  readonly #passAndThrow = (error: unknown): never => {
    this.#turns.pass();
    throw error;
  };

  #hold<Result>(use: () => Result): Result {
    let end = (): void => {};
    const hold = new Promise<void>((resolve) => {
      end = () => resolve(void this.#holds.delete(hold));
    });
    this.#holds.add(hold);
    let result: Result | undefined;
    try {
      result = use();
      return result;
    } finally {
      if (typeof result === "object") Promise.resolve(result).then(end, end);
      else end();
    }
  }

  #whileAlive(): Buffers {
    return this.#buffers ?? fail("ModelDisposed", "The model has been disposed.");
  }

  #whileIdle(use: string): Buffers {
    const buffers = this.#whileAlive();
    if (!this.#turns.isTaken) return buffers;
    return fail("ModelBusy", `The model cannot be ${use} during a run. Await that run, or use infer(), which queues.`);
  }

  #presentType(name: string): ValueType {
    const buffers = this.#whileAlive();
    const { inputs, outputs } = this.#blueprint.ports;
    const onDevice = this.#device.has(name) ? [...inputs, ...outputs].find((spec) => spec.name === name) : undefined;
    if (onDevice !== undefined) return onDevice.type;
    const { type, value: onHost } = buffers.slot(name);
    const value = buffers.residentState(name) ?? onHost;
    return isTensor(value) ? typeOfValue(value) : type;
  }

  #tensor(name: string): Tensor {
    const slot = this.#whileAlive().hostSlot(name);
    const value = slot.read();
    if (isTensor(value)) return value;
    return fail(
      "InvalidDType",
      `${slot.label} is ${formatType(typeOfValue(value))}, which has no flat buffer. Use readValue().`,
    );
  }
}
