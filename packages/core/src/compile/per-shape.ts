import type { CompileContext, Executable, KernelProfile, Placement, RunContext } from "../backends/backend.ts";
import { fail, quote } from "../errors/index.ts";
import type { Graph, GraphValue } from "../graph/index.ts";
import { transformGraph } from "../ops/index.ts";
import { formatType, typeOfValue, type Value } from "../tensor/index.ts";
import { type Assumption, assumptionOf, holds, isPinned, specializeInput } from "./assumptions.ts";
import { optimizeForRun } from "./prepare.ts";
import { shapeDecidingInputs } from "./shape-inputs.ts";

/** How many compiled shapes a model keeps. The one that was used longest ago makes room. */
export const MOST_CACHED_SHAPES = 16;
interface Variant {
  readonly assumptions: readonly Assumption[];
  readonly pinsAny: boolean;
  readonly executable: Executable;
}

function unpinned({ assumptions, pinsAny }: Variant, inputs: readonly Value[]): readonly Value[] {
  return pinsAny ? inputs.filter((_, i) => !isPinned(assumptions[i])) : inputs;
}

type CompileFixed = (graph: Graph, context: CompileContext) => Promise<Executable>;

/** Compiles a graph anew for each set of input dims, and of values that decide a shape. */
export class PerShapeExecutable implements Executable {
  readonly #graph: Graph;
  readonly #context: CompileContext;
  readonly #compile: CompileFixed;
  readonly #deciding: ReadonlySet<GraphValue>;
  /** The most recently used comes first. */
  readonly #entries: Variant[] = [];
  #latest: Variant | undefined;

  constructor(graph: Graph, context: CompileContext, compile: CompileFixed) {
    this.#graph = graph;
    this.#context = { ...context, isOneOfManyShapes: true, heldState: undefined };
    this.#compile = async (fixed, each) => compile(await optimizeForRun(fixed, each), each);
    this.#deciding = shapeDecidingInputs(graph);
  }

  get placement(): readonly Placement[] | undefined {
    return this.#latest?.executable.placement;
  }

  get freshOutputs(): boolean | undefined {
    return this.#latest?.executable.freshOutputs;
  }

  async run(inputs: readonly Value[], context: RunContext): Promise<readonly Value[]> {
    const entry = this.#find(inputs) ?? (await this.#add(inputs, context));
    this.#latest = entry;
    return entry.executable.run(unpinned(entry, inputs), context);
  }

  canRunSync(inputs: readonly Value[]): boolean {
    const entry = this.#find(inputs);
    if (entry?.executable.runSync === undefined) return false;
    return entry.executable.canRunSync?.(unpinned(entry, inputs)) ?? true;
  }

  runSync(inputs: readonly Value[]): readonly Value[] {
    const entry = this.#find(inputs);
    if (entry === undefined) {
      const given = this.#graph.inputs.map(({ name }, i) => `${quote(name)} ${formatType(typeOfValue(inputs[i]))}`);
      fail(
        "BackendError",
        `runSync cannot compile, and nothing is compiled yet for ${given.join(", ")}. Await one run() with such inputs first.`,
      );
    }
    this.#latest = entry;
    return (
      entry.executable.runSync?.(unpinned(entry, inputs)) ??
      fail("BackendError", "This backend has no synchronous run. Use run().")
    );
  }

  profile(): readonly KernelProfile[] | undefined {
    return this.#latest === undefined ? [] : this.#latest.executable.profile?.();
  }

  async dispose(): Promise<void> {
    await Promise.all(this.#entries.splice(0).map(({ executable }) => executable.dispose()));
  }

  #find(inputs: readonly Value[]): Variant | undefined {
    const entries = this.#entries;
    const index = entries.findIndex(({ assumptions }) =>
      assumptions.every((assumption, i) => holds(assumption, inputs[i])),
    );
    if (index > 0) entries.unshift(...entries.splice(index, 1));
    return index < 0 ? undefined : entries[0];
  }

  async #add(inputs: readonly Value[], { signal }: RunContext): Promise<Variant> {
    const graph = this.#graph;
    const context = { ...this.#context, signal };
    const assumptions = inputs.map((value, i) => assumptionOf(value, this.#deciding.has(graph.inputs[i])));
    const bindings = new Map(graph.inputs.map((input, i) => [input, specializeInput(input, assumptions[i])]));
    const executable = await this.#compile(transformGraph(graph, { bindings, limits: context.limits }), context);
    const entry = { assumptions, pinsAny: assumptions.some(isPinned), executable };
    this.#entries.unshift(entry);
    for (const evicted of this.#entries.splice(MOST_CACHED_SHAPES)) await evicted.executable.dispose();
    return entry;
  }
}
