import type { Executable } from "../backends/backend.ts";
import { backendError } from "../compile/compile.ts";
import { fail, quote, throwIfAborted } from "../errors/index.ts";
import type { TypedArray, Value } from "../tensor/index.ts";
import { untilAborted } from "./abort.ts";

function ignore(): void {}

/** An executable and the models that use it. Keeps core's promise that two calls on it never overlap. */
export class Runner {
  readonly executable: Executable;
  readonly #backend: string;
  #users = 1;
  #unfinishedCalls = 0;
  #lastCall: Promise<unknown> | undefined;

  constructor(executable: Executable, backend: string) {
    this.executable = executable;
    this.#backend = backend;
  }

  /** Forks that take turns on one executable cannot each have its storage. */
  bufferOf(name: string): TypedArray | undefined {
    return this.executable.fork === undefined ? undefined : this.executable.buffer?.(name);
  }

  canRunSync(inputs: readonly Value[]): boolean {
    const { executable } = this;
    return this.#unfinishedCalls === 0 && executable.runSync !== undefined && (executable.canRunSync?.(inputs) ?? true);
  }

  runSync(inputs: readonly Value[]): readonly Value[] {
    if (this.executable.runSync === undefined) {
      fail("BackendError", `The backend ${quote(this.#backend)} has no synchronous run. Use run().`);
    }
    if (this.#unfinishedCalls > 0)
      fail("ModelBusy", "runSync cannot wait for a fork's run, or an aborted one, to end.");
    try {
      return this.executable.runSync(inputs);
    } catch (error) {
      throw backendError(error, this.#backend, "run");
    }
  }

  /** `keep` gets the outputs while they are still valid, unless the run has been aborted by then. */
  run(
    inputs: readonly Value[],
    signal: AbortSignal | undefined,
    keep: (outputs: readonly Value[]) => void,
  ): Promise<void> {
    const finished = this.call("run", async () => {
      throwIfAborted(signal, "The run");
      const outputs = await this.executable.run(inputs, { signal });
      throwIfAborted(signal, "The run");
      keep(outputs);
    });
    return untilAborted(finished, signal, "The run");
  }

  /** Starts `work` once every earlier call has ended. `activity` completes "The backend failed to". */
  call<Result>(activity: string, work: () => Result | Promise<Result>): Promise<Result> {
    const earlier = this.#unfinishedCalls++ === 0 ? undefined : this.#lastCall;
    const inTurn = async (): Promise<Result> => {
      try {
        if (earlier !== undefined) await earlier.then(ignore, ignore);
        return await work();
      } catch (error) {
        throw backendError(error, this.#backend, activity);
      } finally {
        this.#unfinishedCalls--;
      }
    };
    const finished = inTurn();
    this.#lastCall = finished;
    return finished;
  }

  async fork(): Promise<Runner> {
    const { executable } = this;
    const fork = executable.fork?.bind(executable);
    if (fork !== undefined) return new Runner(await this.call("fork", fork), this.#backend);
    this.#users++;
    return this;
  }

  /** The last user's release disposes of the executable. */
  async release(): Promise<void> {
    if (--this.#users === 0) await this.call("dispose", () => this.executable.dispose());
  }
}
