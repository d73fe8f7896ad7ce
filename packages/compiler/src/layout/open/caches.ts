import type { Graph, GraphValue, Node } from "@sardonyx/core/kit";
import { resolveAxis } from "@sardonyx/core/kit";
import type { Cache } from "../../program/steps.ts";
import { denseView, type View } from "../../program/view.ts";
import { countOf, isVariable, minus, phaseOf, type Size, type Sizes, type Variable } from "../../sizes/size.ts";
import { dtypeOf, type Layout, needsFixed } from "../layout.ts";

/** What a model is compiled without, when its caches turn out not to grow in place. */
export const CACHES = "caches";

function sourceOf(value: GraphValue | undefined): GraphValue | undefined {
  let source = value;
  while (source?.producer?.is("Identity")) [source] = source.producer.inputs;
  return source;
}

/** Finds the state whose next value is itself with more at its end, and lays it out with room for that. */
export class Caches {
  readonly all: Cache[] = [];
  readonly views: Map<GraphValue, View> = new Map();
  readonly #layout: Layout;
  readonly #byConcat = new Map<Node, { view: View; axis: number }>();

  /** `feedback` gives the name of an output for that of each input which only the backend sees. */
  constructor(layout: Layout, graph: Graph, dims: readonly Sizes[], feedback: ReadonlyMap<string, string>) {
    this.#layout = layout;
    const capacities = new Map<Size, Variable>();
    const fedBack = [...feedback.values()];
    for (const [input, value] of graph.inputs.entries()) {
      const name = feedback.get(value.name) ?? "";
      const output = graph.outputs.findIndex((each) => each.name === name);
      const concat = sourceOf(graph.outputs[output])?.producer;
      const isOnlyTaker = fedBack.indexOf(name) === fedBack.lastIndexOf(name);
      if (!concat?.is("Concat") || sourceOf(concat.inputs[0]) !== value || !isOnlyTaker || dims[input].length === 0)
        continue;
      const axis = resolveAxis(concat.attributes.int("axis"), dims[input].length);
      const length = dims[input][axis];
      if (!isVariable(length)) continue;
      // Caches of one length share a capacity, and so their layers share kernels.
      const capacity = capacities.get(length) ?? layout.open.algebra.symbol(0, 2 * length.estimate);
      capacities.set(length, capacity);
      const room = dims[input].with(axis, capacity);
      const { region } = layout.allocate(dtypeOf(value), [], undefined, { role: "port", length: countOf(room) });
      const view = { ...denseView(region, room), dims: dims[input] };
      this.all.push({ input, output, axis, capacity });
      this.views.set(value, view);
      this.#byConcat.set(concat, { view, axis });
    }
  }

  /** The cache under the dims of a Concat that appends to it. */
  extend(node: Node, dims: Sizes): View | undefined {
    const cache = this.#byConcat.get(node);
    if (cache === undefined) return undefined;
    const { view, axis } = cache;
    const differences = view.dims.flatMap((size, each) =>
      each === axis ? [] : [minus(size, dims[each]), minus(dims[each], size)],
    );
    if (dims.some((size) => phaseOf(size) > 0) || !this.#layout.assume(...differences)) {
      this.#layout.open.giveUp(CACHES);
      needsFixed("the length of a cache");
    }
    this.#layout.checkSize(view.region.dtype, countOf(dims));
    return { ...view, dims };
  }
}
