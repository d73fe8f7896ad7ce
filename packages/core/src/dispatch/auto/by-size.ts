import type { CompileContext, Executable } from "../../backends/backend.ts";
import { MOST_CACHED_SHAPES } from "../../compile/per-shape.ts";
import { type Graph, inputValue } from "../../graph/index.ts";
import { transformGraph } from "../../ops/index.ts";
import { fixedTensorType, isTensor, typeOfValue, type Value } from "../../tensor/index.ts";
import { compileSplit } from "../composite/split.ts";
import { type AutoConfig, describeGrowingState, leaderOf, orderingFor, rankBackends } from "./rank.ts";
import { RoutedExecutable } from "./routed.ts";
import { type Workload, workloadOf } from "./work.ts";

/** The backends in their order of speed. A model is restless once it has had more shapes than are kept compiled. */
type Route = string;
const RESTLESS: Route = "restless";

type Ordering = (workload: Workload) => string[];

/** With open dims, the size of a graph is known only in a run: a batch of 1 may be small, and one of 100 large. */
class SizeRouter {
  readonly #graph: Graph;
  readonly #config: AutoConfig;
  readonly #context: CompileContext;
  readonly #sizesByElements = new Map<number, Route>();
  /** Routes that lead to one backend share its executable. */
  readonly #byLeader = new Map<string, Executable>();
  readonly #ordering: Ordering;
  #latestSize: Route;

  constructor(graph: Graph, config: AutoConfig, context: CompileContext, ordering: Ordering, size: Route) {
    this.#ordering = ordering;
    this.#graph = graph;
    this.#config = config;
    this.#context = context;
    this.#latestSize = size;
  }

  readonly routeOf = (inputs: readonly Value[]): Route => {
    let elements = 0;
    for (const input of inputs) if (isTensor(input)) elements += input.data.length;
    const known = this.#sizesByElements.get(elements);
    if (known !== undefined) return known;
    if (this.#sizesByElements.size >= MOST_CACHED_SHAPES) return RESTLESS;
    const bindings = new Map(
      this.#graph.inputs.map((input, i) => [
        input,
        isTensor(inputs[i]) ? inputValue(input.name, typeOfValue(inputs[i])) : input,
      ]),
    );
    const sized = transformGraph(this.#graph, { bindings, limits: this.#context.limits, lenient: true });
    this.#latestSize = JSON.stringify(this.#ordering(workloadOf(sized)));
    this.#sizesByElements.set(elements, this.#latestSize);
    return this.#latestSize;
  };

  async compile(route: Route, signal: AbortSignal | undefined): Promise<Executable> {
    const whyShapesChange = route === RESTLESS ? "the inputs have had many shapes" : undefined;
    const preferences = await rankBackends(
      this.#graph,
      this.#config,
      JSON.parse(route === RESTLESS ? this.#latestSize : route),
      whyShapesChange,
    );
    const leader = await leaderOf(preferences);
    // Without an engine, compiling for each shape is still far quicker than `reference`.
    if (route === RESTLESS && leader === "reference") return this.compile(this.#latestSize, signal);
    const executable =
      this.#byLeader.get(leader) ?? (await compileSplit(this.#graph, preferences, { ...this.#context, signal }));
    this.#byLeader.set(leader, executable);
    return executable;
  }
}

/** Chooses backends by an estimate of the work in a run. */
export async function compileBySize(graph: Graph, config: AutoConfig, context: CompileContext): Promise<Executable> {
  const ordering = await orderingFor(config);
  const order = ordering(workloadOf(graph));
  const growing = describeGrowingState(graph, context);
  const hasOpenDims = graph.inputs.some(({ type }) => type.kind === "tensor" && fixedTensorType(type) === undefined);
  if (!hasOpenDims || growing !== undefined)
    return compileSplit(graph, await rankBackends(graph, config, order, growing), context);
  const size = JSON.stringify(order);
  const router = new SizeRouter(graph, config, context, ordering, size);
  const first = await router.compile(size, context.signal);
  return new RoutedExecutable<Route>([size, first], router.routeOf, (route, _, { signal }) =>
    router.compile(route, signal),
  );
}
