import { fail, quote } from "../../errors/index.ts";
import { type Graph, type GraphValue, inputValue, weightValue } from "../../graph/index.ts";
import { transformGraph } from "../../ops/index.ts";
import {
  Constant,
  formatType,
  isTensor,
  sameDims,
  type Tensor,
  type TensorType,
  tensorType,
  typeOfValue,
  type Value,
} from "../../tensor/index.ts";
import { copyTensor } from "../../tensor/values/convert.ts";
import type { CompileContext, Executable, KernelProfile, Placement, RunContext } from "../backend.ts";
import { sameElements } from "../table/specialization.ts";
import { optimizeForRun } from "./prepare.ts";
import { MOST_PINNED_ELEMENTS, shapeDecidingInputs } from "./shape-inputs.ts";

/** How many compiled shapes a model keeps. The one that was used longest ago makes room. */
export const MOST_CACHED_SHAPES = 16;

/** What one compilation assumes of an input: its very value, its dtype and dims, or nothing if it is no tensor. */
type Assumption = Tensor | TensorType | undefined;

interface Entry {
  readonly assumptions: readonly Assumption[];
  readonly pinsAny: boolean;
  readonly executable: Executable;
}

const isPinned = (assumption: Assumption): assumption is Tensor => assumption !== undefined && "data" in assumption;

function holds(assumption: Assumption, value: Value): boolean {
  if (assumption === undefined || !isTensor(value)) return assumption === undefined && !isTensor(value);
  if (isPinned(assumption)) return sameElements(assumption, value);
  return assumption.dtype === value.dtype && sameDims(assumption.dims, value.dims);
}

function unpinned({ assumptions, pinsAny }: Entry, inputs: readonly Value[]): readonly Value[] {
  return pinsAny ? inputs.filter((_, i) => !isPinned(assumptions[i])) : inputs;
}

function specializeInput(input: GraphValue, assumption: Assumption): GraphValue {
  if (isPinned(assumption)) return weightValue(input.name, Constant.fromTensor(assumption));
  return assumption === undefined || input.type.kind === "optional" ? input : inputValue(input.name, assumption);
}

export type CompileFixed = (graph: Graph, context: CompileContext) => Promise<Executable>;

/** Compiles a graph anew for each set of input dims, and of values that decide a shape. */
export class PerShapeExecutable implements Executable {
  readonly #graph: Graph;
  readonly #context: CompileContext;
  readonly #compile: CompileFixed;
  readonly #deciding: ReadonlySet<GraphValue>;
  /** The most recently used comes first. */
  readonly #entries: Entry[] = [];

  constructor(graph: Graph, context: CompileContext, compile: CompileFixed) {
    this.#graph = graph;
    this.#context = { ...context, isOneOfManyShapes: true };
    this.#compile = compile;
    this.#deciding = shapeDecidingInputs(graph);
  }

  get placement(): readonly Placement[] | undefined {
    return this.#entries[0]?.executable.placement;
  }

  async run(inputs: readonly Value[], context: RunContext): Promise<readonly Value[]> {
    const entry = this.#find(inputs) ?? (await this.#add(inputs, context));
    return entry.executable.run(unpinned(entry, inputs), context);
  }

  canRunSync(inputs: readonly Value[]): boolean {
    const entry = this.#find(inputs);
    return entry?.executable.runSync !== undefined && (entry.executable.canRunSync?.(unpinned(entry, inputs)) ?? true);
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
    return (
      entry.executable.runSync?.(unpinned(entry, inputs)) ??
      fail("BackendError", "This backend has no synchronous run. Use run().")
    );
  }

  profile(): readonly KernelProfile[] | undefined {
    return this.#entries.length === 0 ? [] : this.#entries[0].executable.profile?.();
  }

  async dispose(): Promise<void> {
    await Promise.all(this.#entries.splice(0).map(({ executable }) => executable.dispose()));
  }

  #find(inputs: readonly Value[]): Entry | undefined {
    const entries = this.#entries;
    const index = entries.findIndex(({ assumptions }) =>
      assumptions.every((assumption, i) => holds(assumption, inputs[i])),
    );
    if (index > 0) entries.unshift(...entries.splice(index, 1));
    return index < 0 ? undefined : entries[0];
  }

  async #add(inputs: readonly Value[], { signal }: RunContext): Promise<Entry> {
    const graph = this.#graph;
    const context = { ...this.#context, signal };
    const assumptions = inputs.map((value, i): Assumption => {
      if (!isTensor(value)) return undefined;
      const decides = this.#deciding.has(graph.inputs[i]) && value.data.length <= MOST_PINNED_ELEMENTS;
      return decides ? copyTensor(value) : tensorType(value.dtype, value.dims.slice());
    });
    const bindings = new Map(graph.inputs.map((input, i) => [input, specializeInput(input, assumptions[i])]));
    const fixed = await optimizeForRun(transformGraph(graph, { bindings, limits: context.limits }), context);
    const entry = { assumptions, pinsAny: assumptions.some(isPinned), executable: await this.#compile(fixed, context) };
    this.#entries.unshift(entry);
    for (const { executable } of this.#entries.splice(MOST_CACHED_SHAPES)) await executable.dispose();
    return entry;
  }
}
