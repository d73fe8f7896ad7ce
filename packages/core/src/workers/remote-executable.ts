import type { Executable, KernelProfile, Placement, RunContext } from "../backends/backend.ts";
import { fail, quote, throwIfAborted } from "../errors/index.ts";
import type { Graph } from "../graph/index.ts";
import type { Outline } from "../tables/ports.ts";
import { mapTensors, type Tensor, type Value } from "../tensor/index.ts";
import { plainView } from "../tensor/values/elements.ts";
import { Connection, type Launcher } from "./connection.ts";
import { recordGraph } from "./graph-record.ts";
import { detachable, type Recipe, type Status } from "./protocol.ts";
import { piecesOf, recordWeight } from "./weights.ts";

/** The longest that an aborted run may go on before its worker is stopped. */
const LONGEST_GRACE_MS = 1000;

/** A thread or process outlives every reference to it, so that of a model that was never disposed is stopped here. */
const forgotten = new FinalizationRegistry<Connection>((connection) => void connection.stop());

/** A reply's arrays are of the main realm, while a test runner such as Jest gives its modules another. */
function inThisRealm(tensor: Tensor): Tensor {
  const { data } = tensor;
  return Array.isArray(data) ? tensor : { ...tensor, data: plainView(data, globalThis[data[Symbol.toStringTag]]) };
}

/** Calls `stop` a while after the signal fires, unless `work` has settled by then. */
async function stoppable<Result>(
  work: () => Promise<Result>,
  signal: AbortSignal | undefined,
  graceMs: number,
  stop: () => void,
): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const abort = (): void => {
    timer = setTimeout(stop, graceMs);
  };
  signal?.addEventListener("abort", abort, { once: true });
  try {
    return await work();
  } finally {
    signal?.removeEventListener("abort", abort);
    clearTimeout(timer);
  }
}

/** A graph that is built in a worker. It keeps the graph, to build it again when the worker has crashed or been stopped. */
export class RemoteExecutable implements Executable {
  readonly freshOutputs: boolean = true;
  placement: readonly Placement[] | undefined;
  readonly #graph: Graph;
  readonly #recipe: Recipe;
  readonly #launcher: Launcher;
  #connection: Connection | undefined;
  #profile: readonly KernelProfile[] | undefined;
  #graceMs = 0;

  constructor(graph: Graph, recipe: Recipe, launcher: Launcher) {
    this.#graph = graph;
    this.#recipe = recipe;
    this.#launcher = launcher;
  }

  /** Starts a new worker, in place of any earlier one. */
  async build(signal: AbortSignal | undefined): Promise<Outline> {
    await this.dispose();
    throwIfAborted(signal, "The build");
    const start = performance.now();
    const connection = new Connection(this.#launcher, `The worker of the backend ${quote(this.#recipe.backend)}`);
    this.#connection = connection;
    forgotten.register(this, connection, connection);
    try {
      const outline = await stoppable(
        () => this.#buildOn(connection),
        signal,
        0,
        () => connection.stop(),
      );
      // Waiting for an aborted run is worth as much time as starting anew would take.
      this.#graceMs = Math.min(performance.now() - start, LONGEST_GRACE_MS);
      return outline;
    } catch (error) {
      await this.dispose();
      throw error;
    }
  }

  async run(inputs: readonly Value[], { signal }: RunContext): Promise<readonly Value[]> {
    if (this.#connection?.hasEnded ?? true) await this.build(signal);
    throwIfAborted(signal, "The run");
    const connection = this.#connection as Connection;
    const { values, buffers } = this.#launcher.serializesViews ? { values: inputs, buffers: [] } : detachable(inputs);
    const request = () => connection.request("run", { inputs: values }, buffers);
    const result = await stoppable(request, signal, this.#graceMs, () => connection.stop());
    this.#note(result);
    return result.outputs.map((value) => mapTensors(value, inThisRealm));
  }

  canRunSync(): boolean {
    return false;
  }

  runSync(): never {
    return fail("BackendError", "A model in a worker has no synchronous run. Use run().");
  }

  profile(): readonly KernelProfile[] | undefined {
    return this.#profile;
  }

  async dispose(): Promise<void> {
    const connection = this.#connection;
    if (connection === undefined) return;
    this.#connection = undefined;
    forgotten.unregister(connection);
    await connection.stop();
  }

  async #buildOn(connection: Connection): Promise<Outline> {
    await connection.ready;
    const { record, constants } = recordGraph(this.#graph);
    const weights = constants.map(recordWeight);
    for (const pieces of piecesOf(constants, weights)) {
      await connection.request(
        "weights",
        { pieces },
        pieces.map(({ bytes }) => bytes.buffer),
      );
    }
    const result = await connection.request("build", { recipe: this.#recipe, graph: record, weights });
    this.#note(result);
    return result.outline;
  }

  #note({ placement = this.placement, profile }: Status): void {
    this.placement = placement;
    this.#profile = profile;
  }
}
