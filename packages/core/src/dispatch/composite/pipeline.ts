import type { Executable, KernelProfile, Placement, RunContext } from "../../backends/backend.ts";
import { backendError } from "../../compile/compile.ts";
import { fail, quote, throwIfAborted } from "../../errors/index.ts";
import type { Graph, GraphValue } from "../../graph/index.ts";
import type { Value } from "../../tensor/index.ts";
import { toStored } from "../../tensor/index.ts";

export interface Piece {
  readonly backend: string;
  readonly executable: Executable;
  readonly reads: readonly GraphValue[];
  readonly gives: readonly GraphValue[];
}

/** The values that have crossed between pieces so far in one run. */
class Crossings {
  readonly #values: Map<GraphValue, Value>;

  constructor(graph: Graph, inputs: readonly Value[]) {
    this.#values = new Map(graph.inputs.map((input, i) => [input, inputs[i]]));
  }

  /** Each piece's outputs last until that piece's next run, so none needs a copy. */
  add({ gives }: Piece, results: readonly Value[]): void {
    for (const [i, value] of gives.entries()) this.#values.set(value, results[i]);
  }

  get(wanted: readonly GraphValue[]): Value[] {
    return wanted.map((key) => {
      const value = this.#values.get(key);
      if (value !== undefined) return value;
      return key.constant?.tensor ?? fail("BackendError", `No backend gave the value ${quote(key.name)}.`);
    });
  }

  inputsOf({ reads }: Piece): Value[] {
    return this.get(reads).map(toStored);
  }
}

/** Runs the pieces of a graph one after another. */
export class Pipeline implements Executable {
  readonly #graph: Graph;
  readonly #pieces: readonly Piece[];
  readonly #isAlwaysSync: boolean;

  constructor(graph: Graph, pieces: readonly Piece[]) {
    this.#graph = graph;
    this.#pieces = pieces;
    this.#isAlwaysSync = pieces.every(
      ({ executable }) => executable.runSync !== undefined && executable.canRunSync === undefined,
    );
  }

  get placement(): readonly Placement[] {
    return this.#pieces.flatMap(({ executable }) => executable.placement ?? []);
  }

  async run(inputs: readonly Value[], context: RunContext): Promise<readonly Value[]> {
    const crossings = new Crossings(this.#graph, inputs);
    for (const piece of this.#pieces) {
      throwIfAborted(context.signal, "The run");
      try {
        crossings.add(piece, await piece.executable.run(crossings.inputsOf(piece), context));
      } catch (error) {
        throw backendError(error, piece.backend, "run");
      }
    }
    return crossings.get(this.#graph.outputs);
  }

  /** Whether a later piece is compiled for its dims is not known until the earlier ones have run. */
  canRunSync(): boolean {
    return this.#isAlwaysSync;
  }

  runSync(inputs: readonly Value[]): readonly Value[] {
    const crossings = new Crossings(this.#graph, inputs);
    for (const piece of this.#pieces) {
      const { executable, backend } = piece;
      if (executable.runSync === undefined)
        fail("BackendError", `The backend ${quote(backend)} has no synchronous run. Use run().`);
      try {
        crossings.add(piece, executable.runSync(crossings.inputsOf(piece)));
      } catch (error) {
        throw backendError(error, backend, "run");
      }
    }
    return crossings.get(this.#graph.outputs);
  }

  profile(): readonly KernelProfile[] | undefined {
    const profiles = this.#pieces
      .map(({ executable }) => executable.profile?.())
      .filter((profile) => profile !== undefined);
    return profiles.length === 0 ? undefined : profiles.flat();
  }

  async dispose(): Promise<void> {
    await Promise.all(this.#pieces.map(({ executable }) => executable.dispose()));
  }
}
