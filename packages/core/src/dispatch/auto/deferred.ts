import type { Executable, KernelProfile, Placement, RunContext } from "../../backends/backend.ts";
import { fail } from "../../errors/index.ts";
import type { Value } from "../../tensor/index.ts";

type Choose = (inputs: readonly Value[], context: RunContext) => Promise<Executable>;

/** An executable that is chosen on the inputs of the first run. */
export class DeferredExecutable implements Executable {
  readonly #choose: Choose;
  #current: Executable;
  #isChosen = false;

  /** `guess` is compiled already, so that a graph that cannot run is refused when it is built. */
  constructor(guess: Executable, choose: Choose) {
    this.#current = guess;
    this.#choose = choose;
  }

  get placement(): readonly Placement[] | undefined {
    return this.#current.placement;
  }

  get freshOutputs(): boolean | undefined {
    return this.#current.freshOutputs;
  }

  async run(inputs: readonly Value[], context: RunContext): Promise<readonly Value[]> {
    if (!this.#isChosen) {
      const guess = this.#current;
      this.#current = await this.#choose(inputs, context);
      this.#isChosen = true;
      await guess.dispose();
    }
    return this.#current.run(inputs, context);
  }

  canRunSync(inputs: readonly Value[]): boolean {
    return this.#isChosen && this.#current.runSync !== undefined && (this.#current.canRunSync?.(inputs) ?? true);
  }

  runSync(inputs: readonly Value[]): readonly Value[] {
    return (
      (this.#isChosen ? this.#current.runSync?.(inputs) : undefined) ??
      fail("BackendError", 'The backend "auto" has nothing compiled that runs these inputs synchronously. Use run().')
    );
  }

  profile(): readonly KernelProfile[] | undefined {
    return this.#current.profile?.();
  }

  async dispose(): Promise<void> {
    await this.#current.dispose();
  }
}
