import { BrokenGuesses, compileOpen, isRefusal } from "@sardonyx/compiler/open";
import {
  type Assumption,
  assumptionOf,
  type CompileContext,
  dependsOnInputs,
  type Executable,
  fail,
  type Graph,
  holds,
  isFixed,
  isPinned,
  isTensor,
  type KernelProfile,
  optimizeForRun,
  type Placement,
  type RunContext,
  SardonyxError,
  shapeDecidingInputs,
  specializeInput,
  type Tensor,
  tensorType,
  throwIfAborted,
  transformGraph,
  type Value,
} from "@sardonyx/core/kit";
import { NoThreads } from "../no-threads.ts";
import { type HostOptions, start } from "../start.ts";
import { asPlain } from "./held-cache.ts";
import { Variant } from "./variant.ts";

/** How much of a run's inputs a program is compiled for, beyond what the graph declares. */
type Fixing = "nothing" | "values" | "dims";

/** How many programs a model keeps. The one that was used longest ago makes room. */
const MOST_VARIANTS = 16;
/** After so many broken guesses, a model is compiled without any. */
const MOST_MISSES = 4;
/** An input that decides a shape often has one or two values, such as a sample rate, and then pinning it pays. */
const MOST_EAGER_PINS = 2;

interface Entry {
  /** `undefined` takes any value of an input. */
  readonly assumptions: readonly Assumption[];
  readonly fixing: Fixing;
  readonly variant: Variant;
  lastUse: number;
}

interface Miss {
  readonly guesses: readonly string[];
  /** The dims are malformed, which inference then says, or they are a rare case that only lowering for them gets right. */
  readonly needsDims?: boolean;
}

const isMismatch = (error: unknown): boolean => error instanceof SardonyxError && error.code === "DimensionMismatch";

function decidingPositions(graph: Graph): boolean[] {
  const deciding = shapeDecidingInputs(graph);
  return graph.inputs.map((input) => deciding.has(input));
}

function inputsFor({ assumptions }: Entry, inputs: readonly Value[]): readonly Tensor[] {
  return inputs.filter((_, i) => !isPinned(assumptions[i])) as Tensor[];
}

/** Runs a graph whose sizes change. One program serves every run, unless a guess breaks or a kernel needs a number. */
class OpenExecutable implements Executable {
  readonly freshOutputs = true;
  readonly #graph: Graph;
  readonly #context: CompileContext;
  readonly #options: HostOptions;
  readonly #deciding: readonly boolean[];
  /** Earlier ones make more guesses, and so are quicker where they fit. */
  readonly #entries: Entry[] = [];
  /** These hold on to the weights until the next program has taken them over. */
  readonly #retired: Variant[] = [];
  readonly #broken = new Set<string>();
  /** The ways to compile that have not been refused, in the order in which they are tried. */
  readonly #fixings: Fixing[];
  #eagerPins: number;
  /** Set once a run has outgrown the memory that threads can share. */
  #noThreads: NoThreads | undefined;
  #misses = 0;
  #runs = 0;
  #latest: Variant | undefined;

  constructor(graph: Graph, context: CompileContext, options: HostOptions) {
    this.#graph = graph;
    this.#context = { ...context, isOneOfManyShapes: true };
    this.#options = options;
    this.#deciding = decidingPositions(graph);
    const isOpen = graph.inputs.some(({ dims }) => !isFixed(dims));
    const pins = this.#deciding.includes(true);
    this.#fixings = ["nothing", ...(pins ? (["values"] as const) : []), ...(isOpen ? (["dims"] as const) : [])];
    this.#eagerPins = pins && !isOpen ? MOST_EAGER_PINS : 0;
  }

  get placement(): readonly Placement[] | undefined {
    return this.#latest?.placement;
  }

  /** Compiles what can be compiled before a run. */
  async prepare(): Promise<void> {
    const isKnown = this.#graph.inputs.every(({ dtype, dims }) => dtype !== null && dims !== null);
    if (!isKnown || this.#eagerPins > 0) return;
    try {
      await this.#compile("nothing", undefined, this.#context.signal);
    } catch (error) {
      if (!dependsOnInputs(this.#graph)) throw error;
      // A guess may be what the graph does not fit, and the first run will tell.
      if (isRefusal(error)) this.#fixings.shift();
      else if (!isMismatch(error)) throw error;
    }
  }

  async run(inputs: readonly Value[], { signal }: RunContext): Promise<readonly Value[]> {
    for (let attempts = 0; ; attempts++) {
      const found = this.#find(inputs);
      const outcome = "variant" in found ? this.#attempt(found, inputs) : found;
      if (!("guesses" in outcome)) return outcome;
      if (attempts > 2 * MOST_MISSES)
        fail("BackendError", `${this.#options.backend} found no code that fits these inputs.`);
      for (const guess of outcome.guesses) this.#broken.add(guess);
      if (outcome.guesses.length > 0) this.#misses++;
      await (outcome.needsDims ? this.#compile("dims", inputs, signal) : this.#add(inputs, signal));
      throwIfAborted(signal, "The run");
    }
  }

  canRunSync(inputs: readonly Value[]): boolean {
    const found = this.#find(inputs);
    // Shared memory may turn out too small, and the run then needs a program for one thread.
    return "variant" in found && !found.variant.binder.mayBreakLate && !found.variant.machine.heap.isShared;
  }

  runSync(inputs: readonly Value[]): readonly Value[] {
    const found = this.#find(inputs);
    const outcome = "variant" in found ? this.#attempt(found, inputs) : found;
    if (!("guesses" in outcome)) return outcome;
    for (const guess of outcome.guesses) this.#broken.add(guess);
    // Malformed dims get their own error.
    this.#specialized(this.#assumptionsFor("dims", inputs));
    return fail(
      "BackendError",
      "runSync cannot compile, and nothing is compiled yet for such inputs. Await one run() with them first.",
    );
  }

  profile(): readonly KernelProfile[] | undefined {
    return this.#options.profile ? (this.#latest?.machine.profiler?.report() ?? []) : undefined;
  }

  dispose(): void {
    for (const { machine } of [...this.#entries.splice(0).map(({ variant }) => variant), ...this.#retired.splice(0)])
      machine.release();
  }

  /** The first program that fits. If none does, what the next one must do differently. */
  #find(inputs: readonly Value[]): Entry | Miss {
    let miss: Miss = { guesses: [] };
    for (const entry of this.#entries) {
      if (!entry.assumptions.every((each, i) => each === undefined || holds(each, inputs[i]))) continue;
      try {
        const guesses = entry.variant.misfit(inputsFor(entry, inputs));
        if (guesses === undefined) return entry;
        miss = { guesses };
      } catch (error) {
        if (error instanceof BrokenGuesses) miss = error;
        else if (isMismatch(error) && entry.fixing !== "dims") miss = { guesses: [], needsDims: true };
        else throw error;
      }
    }
    return miss;
  }

  #attempt(entry: Entry, inputs: readonly Value[]): readonly Value[] | Miss {
    entry.lastUse = ++this.#runs;
    this.#latest = entry.variant;
    try {
      return entry.variant.run(inputsFor(entry, inputs));
    } catch (error) {
      if (error instanceof NoThreads) this.#noThreads = error;
      else if (!(error instanceof BrokenGuesses)) throw error;
      // Only a run would show that it does not fit, so it is not tried again.
      this.#entries.splice(this.#entries.indexOf(entry), 1);
      this.#retired.push(entry.variant);
      return error instanceof BrokenGuesses ? error : { guesses: [] };
    }
  }

  #assumptionsFor(fixing: Fixing, inputs: readonly Value[]): Assumption[] {
    // An input of open dims may turn out to be a short list.
    const types = fixing === "dims" ? inputs.map((value) => assumptionOf(value, false)) : undefined;
    const deciding = types ? decidingPositions(this.#specialized(types)) : this.#deciding;
    return this.#graph.inputs.map((input, i) => {
      const value = inputs[i];
      if (!isTensor(value)) return undefined;
      const assumption = deciding[i] && fixing !== "nothing" ? assumptionOf(asPlain(value), true) : undefined;
      if (isPinned(assumption)) return assumption;
      if (types !== undefined) return types[i];
      return input.dims === null || input.dtype === null
        ? tensorType(value.dtype, input.dims ?? value.dims.map(() => null))
        : undefined;
    });
  }

  #specialized(assumptions: readonly Assumption[]): Graph {
    const { inputs } = this.#graph;
    const bindings = new Map(inputs.map((input, i) => [input, specializeInput(input, assumptions[i])]));
    return transformGraph(this.#graph, { bindings, limits: this.#context.limits });
  }

  async #add(inputs: readonly Value[], signal: AbortSignal | undefined): Promise<void> {
    if (this.#eagerPins > 0) {
      await this.#compile("values", inputs, signal);
      this.#eagerPins--;
      return;
    }
    for (;;) {
      try {
        return await this.#compile(this.#fixings[0], inputs, signal);
      } catch (error) {
        if (isMismatch(error) && this.#fixings[0] !== "dims") return this.#compile("dims", inputs, signal);
        if (!isRefusal(error) || this.#fixings.length === 1) throw error;
        this.#fixings.shift();
      }
    }
  }

  async #compile(fixing: Fixing, inputs: readonly Value[] | undefined, signal: AbortSignal | undefined): Promise<void> {
    const context = { ...this.#context, signal };
    const { limits, heldState = new Map() } = context;
    const assumptions = inputs ? this.#assumptionsFor(fixing, inputs) : [];
    const specialized = this.#specialized(assumptions);
    const graph = specialized === this.#graph ? specialized : await optimizeForRun(specialized, context);
    const options = {
      ...this.#options,
      limits,
      feedback: heldState,
      sample: inputs?.filter((_, i) => !isPinned(assumptions[i])).map((value) => (isTensor(value) ? value.dims : [])),
      mayGuess: (name: string): boolean => this.#misses < MOST_MISSES && !this.#broken.has(name),
      isLastResort: fixing === "dims" || fixing === this.#fixings.at(-1),
    };
    const onHostStep = (step: number): void => variant.binder.doStep(step);
    const compile = (threads: number): ReturnType<typeof compileOpen> =>
      compileOpen(graph, context, { ...options, threads });
    const variant: Variant = new Variant(
      await start(graph, compile, context, { ...options, portSets: 1, noThreads: this.#noThreads, onHostStep }),
      limits,
    );
    this.#latest = variant;
    this.#entries.push({ assumptions, fixing, variant, lastUse: this.#runs });
    if (this.#entries.length > MOST_VARIANTS) {
      const oldest = this.#entries.reduce((a, b) => (b.lastUse < a.lastUse ? b : a));
      this.#retired.push(this.#entries.splice(this.#entries.indexOf(oldest), 1)[0].variant);
    }
    for (const { machine } of this.#retired.splice(0)) machine.release();
  }
}

export async function buildOpen(graph: Graph, context: CompileContext, options: HostOptions): Promise<Executable> {
  const executable = new OpenExecutable(graph, context, options);
  await executable.prepare();
  return executable;
}
