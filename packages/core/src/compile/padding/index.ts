import type { CompileContext, Placement } from "../../backends/backend.ts";
import { placed } from "../../backends/placed.ts";
import { SardonyxError, throwIfAborted } from "../../errors/index.ts";
import { type Graph, Node, nodeLabel } from "../../graph/index.ts";
import { loadKernels } from "../../ops/index.ts";
import { isTensor, type Tensor, tensorType, type Value } from "../../tensor/index.ts";
import { type Assumption, holds, isPinned, specializeInput } from "../assumptions.ts";
import { type CompileFixed, MOST_CACHED_SHAPES, type Variant } from "../per-shape.ts";
import { Bucket, fitOf } from "./bucket.ts";
import { capacitiesFor } from "./capacities.ts";
import { type DimsOfInputs, padGraph } from "./padded-graph.ts";

/** A compilation takes about as long as the padding of this many runs wastes. */
const RUNS_OF_A_FREQUENT_SHAPE = 32;
/** Trying costs time too, so a model that has failed this often in a row is left alone. */
const MOST_FAILURES = 6;
/** One operator of each family that works out sizes. */
const SIZE_OPERATORS = ["Add", "Concat", "ReduceProd", "ScatterND"];

interface Kept {
  /** Their dims are left open, for the bucket to judge. */
  readonly assumptions: readonly Assumption[];
  readonly bucket: Bucket;
  lastUse: number;
}

function dimsOfUnpinned(inputs: readonly Value[], assumptions: readonly Assumption[]): DimsOfInputs {
  return inputs.flatMap((input, i) => (isPinned(assumptions[i]) ? [] : [(input as Tensor).dims]));
}

/** The compilations of a model that each serve a range of dims. */
export class PaddedShapes {
  readonly #graph: Graph;
  readonly #compile: CompileFixed;
  /** The one with the least work comes first. */
  readonly #kept: Kept[] = [];
  /** For each axis of each input, the one size that it has had, or `null`. */
  readonly #seen: (number | null)[][];
  #uses = 0;
  #failures = 0;
  #obstacle: Node | undefined;

  constructor(graph: Graph, compile: CompileFixed, earlier: readonly Variant[]) {
    this.#graph = graph;
    this.#compile = compile;
    this.#seen = graph.inputs.map(() => []);
    for (const { assumptions } of earlier) this.#note(assumptions);
  }

  find(inputs: readonly Value[]): Variant | undefined {
    for (const kept of this.#kept) {
      const { assumptions, bucket } = kept;
      if (!assumptions.every((assumption, i) => holds(assumption, inputs[i]))) continue;
      const executable = bucket.fitted(dimsOfUnpinned(inputs, assumptions));
      if (executable === undefined) continue;
      kept.lastUse = this.#uses++;
      const isFrequent = executable.runs >= RUNS_OF_A_FREQUENT_SHAPE;
      return { assumptions, pinsAny: assumptions.some(isPinned), executable, isFrequent };
    }
    return undefined;
  }

  /** Gives nothing where these inputs need a compilation of their own. */
  async add(
    inputs: readonly Value[],
    exact: readonly Assumption[],
    context: CompileContext,
  ): Promise<Variant | undefined> {
    this.#note(exact);
    const areTensors = inputs.every(isTensor) && this.#graph.inputs.every(({ type }) => type.kind !== "optional");
    if (!areTensors || this.#failures >= MOST_FAILURES) return undefined;
    const assumptions = exact.map((each) => (isPinned(each) ? each : tensorType(each?.dtype ?? null, null)));
    // Whatever is wrong with the inputs themselves, their own compilation reports.
    const bucket = await this.#compileBucket(inputs, assumptions, context).catch((error) => {
      throwIfAborted(context.signal, "The run");
      if (!(error instanceof SardonyxError)) throw error;
      this.#failures++;
    });
    if (bucket === undefined) return undefined;
    [this.#failures, this.#obstacle] = [0, undefined];
    const kept = this.#kept;
    if (kept.length === MOST_CACHED_SHAPES) {
      const [oldest] = kept.sort((a, b) => a.lastUse - b.lastUse).splice(0, 1);
      await oldest.bucket.executable.dispose();
    }
    kept.push({ assumptions, bucket, lastUse: this.#uses++ });
    kept.sort((a, b) => a.bucket.work - b.bucket.work);
    return this.find(inputs);
  }

  /** The placement with a word on the node that has kept the model from being padded, if there is one. */
  explain(placement: readonly Placement[] | undefined, backend: string): Placement[] | undefined {
    if (this.#obstacle === undefined) return undefined;
    const label = nodeLabel(this.#obstacle);
    const why = "it cannot be padded, so each new shape is compiled";
    return (placement ?? this.#graph.nodes.map((node) => placed(nodeLabel(node), backend, undefined))).map((each) =>
      each.node === label ? { ...each, reason: each.reason === undefined ? why : `${each.reason}; ${why}` } : each,
    );
  }

  async dispose(): Promise<void> {
    await Promise.all(this.#kept.splice(0).map(({ bucket }) => bucket.executable.dispose()));
  }

  #note(assumptions: readonly Assumption[]): void {
    for (const [i, seen] of this.#seen.entries()) {
      for (const [axis, size] of assumptions[i]?.dims?.entries() ?? [])
        seen[axis] = seen[axis] === undefined || seen[axis] === size ? Number(size) : null;
    }
  }

  async #compileBucket(
    inputs: readonly Value[],
    assumptions: readonly Assumption[],
    context: CompileContext,
  ): Promise<Bucket | undefined> {
    const { limits } = context;
    const dims = dimsOfUnpinned(inputs, assumptions);
    const seen = this.#seen.filter((_, i) => !isPinned(assumptions[i]));
    const choices = capacitiesFor(dims, (input, axis) => seen[input][axis] === null);
    if (choices.length === 0) return undefined;
    await loadKernels(SIZE_OPERATORS.map((op) => ({ op })));
    const bound = this.#graph.inputs.map((input, i) => specializeInput(input, assumptions[i]));
    let obstacle: Node | undefined;
    for (const capacities of choices) {
      const padded = padGraph(this.#graph, bound, dims, capacities, limits);
      if (padded instanceof Node) obstacle = padded;
      else if (fitOf(padded, dims) !== undefined) return new Bucket(padded, await this.#compile(padded.graph, context));
      else obstacle = undefined;
    }
    this.#obstacle = obstacle;
    if (obstacle !== undefined) this.#failures++;
    return undefined;
  }
}
