import { type Graph, inputValue } from "../../graph/index.ts";
import { transformGraph } from "../../ops/index.ts";
import { isTensor, typeOfValue, type Value } from "../../tensor/index.ts";
import type { CompileContext, Executable } from "../backend.ts";
import { MOST_CACHED_SHAPES } from "../compile/per-shape.ts";
import { compileSplit } from "../composite/split.ts";
import { fixedTensorType } from "../model/slot.ts";
import { type AutoConfig, describeGrowingState, leaderOf, rankBackends } from "./rank.ts";
import { RoutedExecutable } from "./routed.ts";
import { type GraphSize, sizeOf } from "./work.ts";

/** A model is restless once it has had more shapes than are kept compiled. */
type Route = GraphSize | "restless";

/** With open dims, the size of a graph is known only in a run: a batch of 1 may be small, and one of 100 large. */
class SizeRouter {
  readonly #graph: Graph;
  readonly #config: AutoConfig;
  readonly #context: CompileContext;
  readonly #sizesByElements = new Map<number, GraphSize>();
  /** Routes that lead to one backend share its executable. */
  readonly #byLeader = new Map<string, Executable>();
  #latestSize: GraphSize;

  constructor(graph: Graph, config: AutoConfig, context: CompileContext, size: GraphSize) {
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
    if (this.#sizesByElements.size >= MOST_CACHED_SHAPES) return "restless";
    const bindings = new Map(
      this.#graph.inputs.map((input, i) => [
        input,
        isTensor(inputs[i]) ? inputValue(input.name, typeOfValue(inputs[i])) : input,
      ]),
    );
    const sized = transformGraph(this.#graph, { bindings, limits: this.#context.limits, lenient: true });
    this.#latestSize = sizeOf(sized, this.#config.threads);
    this.#sizesByElements.set(elements, this.#latestSize);
    return this.#latestSize;
  };

  async compile(route: Route, signal: AbortSignal | undefined): Promise<Executable> {
    const whyShapesChange = route === "restless" ? "the inputs have had many shapes" : undefined;
    const preferences = await rankBackends(
      this.#graph,
      this.#config,
      route === "restless" ? this.#latestSize : route,
      whyShapesChange,
    );
    const leader = await leaderOf(preferences);
    // Without an engine, compiling for each shape is still far quicker than `reference`.
    if (route === "restless" && leader === "reference") return this.compile(this.#latestSize, signal);
    const executable =
      this.#byLeader.get(leader) ?? (await compileSplit(this.#graph, preferences, { ...this.#context, signal }));
    this.#byLeader.set(leader, executable);
    return executable;
  }
}

/** Chooses backends by an estimate of the work in a run. */
export async function compileBySize(graph: Graph, config: AutoConfig, context: CompileContext): Promise<Executable> {
  const size = sizeOf(graph, config.threads);
  const growing = describeGrowingState(graph, context);
  const hasOpenDims = graph.inputs.some(({ type }) => type.kind === "tensor" && fixedTensorType(type) === undefined);
  if (!hasOpenDims || growing !== undefined)
    return compileSplit(graph, await rankBackends(graph, config, size, growing), context);
  const router = new SizeRouter(graph, config, context, size);
  const first = await router.compile(size, context.signal);
  return new RoutedExecutable<Route>([size, first], router.routeOf, (route, _, { signal }) =>
    router.compile(route, signal),
  );
}
