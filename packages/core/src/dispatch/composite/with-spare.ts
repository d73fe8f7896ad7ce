import type { Executable, KernelProfile, Placement, RunContext } from "../../backends/backend.ts";
import { isHeld } from "../../backends/open.ts";
import { fail, SardonyxError, throwIfAborted } from "../../errors/index.ts";
import type { Value } from "../../tensor/index.ts";

export type CompileSpare = (error: unknown, signal: AbortSignal | undefined) => Promise<Executable>;

/** The other codes tell of the inputs or of the caller, and would come from any backend. */
function isBackendsOwn(error: unknown): boolean {
  return !(error instanceof SardonyxError) || error.code === "BackendError" || error.code === "UnsupportedOperator";
}

/** An engine can build a graph and find only in a run that it cannot compute it. A spare then gets that run, and the rest. */
export class ExecutableWithSpare implements Executable {
  readonly #compileSpare: CompileSpare;
  readonly #first: Executable;
  #spare: Executable | undefined;
  #current: Executable;
  readonly runSync: Executable["runSync"];

  constructor(first: Executable, compileSpare: CompileSpare) {
    this.#first = first;
    this.#current = first;
    this.#compileSpare = compileSpare;
    this.runSync =
      first.runSync &&
      ((inputs) =>
        this.#current.runSync?.(inputs) ??
        fail("BackendError", "The backend that took over has no synchronous run. Use run()."));
  }

  get placement(): readonly Placement[] | undefined {
    return this.#current.placement;
  }

  get freshOutputs(): boolean | undefined {
    return this.#current.freshOutputs;
  }

  async run(inputs: readonly Value[], context: RunContext): Promise<readonly Value[]> {
    try {
      return await this.#current.run(inputs, context);
    } catch (error) {
      if (this.#current !== this.#first || !isBackendsOwn(error)) throw error;
      try {
        this.#spare ??= await this.#compileSpare(error, context.signal);
        const outputs = await this.#spare.run(
          inputs.map((input) => (isHeld(input) ? input.detach() : input)),
          context,
        );
        this.#current = this.#spare;
        return outputs;
      } catch {
        // The inputs were at fault after all, so the first backend keeps its place.
        throwIfAborted(context.signal, "The run");
        throw error;
      }
    }
  }

  canRunSync(inputs: readonly Value[]): boolean {
    return this.#current.runSync !== undefined && (this.#current.canRunSync?.(inputs) ?? true);
  }

  profile(): readonly KernelProfile[] | undefined {
    return this.#current.profile?.();
  }

  async dispose(): Promise<void> {
    await Promise.all([this.#first.dispose(), this.#spare?.dispose()]);
  }
}
