// Rewrites of a graph that hold only in some runs. Each adds an output that is true in those, which a guard checks.
import {
  adopt,
  Composer,
  Constant,
  type Graph,
  type GraphValue,
  type Limits,
  loadAppendingAttention,
  mainOpset,
  type Node,
  tensorOf,
  transformGraph,
  tryExpansion,
  weightValue,
} from "@sardonyx/core/kit";

/** The guess that each GroupQueryAttention only appends to a cache that is full. */
export const APPENDING = "appending attention";

/** The lowerings are written for this opset or a later one. */
const LEAST_OPSET = 21;

export function withOutputs(graph: Graph, limits: Limits, make: (g: Composer) => readonly GraphValue[]): Graph {
  const g = new Composer({ opset: Math.max(mainOpset(graph), LEAST_OPSET), limits });
  const names = new Set(graph.outputs.map(({ name }) => name));
  const named = (value: GraphValue): GraphValue => {
    let name = `probe ${names.size}`;
    while (names.has(name)) name += "'";
    names.add(name);
    return g.add({ op: "Identity", opset: g.opset, inputs: [value], outputNames: [name] }).outputs[0];
  };
  const outputs = [...graph.outputs, ...make(g).map(named)];
  return graph.with({ nodes: [...graph.nodes, ...g.nodes], outputs });
}

/** Gives each If that has one of these conditions its side. One more output says whether each was right. */
export function withChoices(graph: Graph, choices: ReadonlyMap<GraphValue, boolean>, limits: Limits): Graph {
  const checked = withOutputs(graph, limits, (g) =>
    Array.from(choices, ([value, side]) => (side ? value : g.op("Not", [value]))),
  );
  return transformGraph(checked, {
    limits,
    revise(spec, original, depth) {
      const side = depth === 0 && original.is("If") ? choices.get(original.inputs[0] as GraphValue) : undefined;
      if (side === undefined) return undefined;
      return { ...spec, inputs: [weightValue("side", Constant.fromTensor(tensorOf("bool", [], [Number(side)])))] };
    },
  });
}

/** Restates each GroupQueryAttention that has a past with a plain Concat. Gives nothing if there is none. */
export async function withAppendingAttention(graph: Graph, limits: Limits): Promise<Graph | undefined> {
  const isAttention = ({ op, domain }: Node): boolean => op === "GroupQueryAttention" && domain === "com.microsoft";
  if (!graph.nodes.some(isAttention)) return undefined;
  const { mayAppend, onlyAppends, appending } = await loadAppendingAttention();
  const nodes = graph.nodes.filter((node) => isAttention(node) && mayAppend(node));
  if (nodes.length === 0) return undefined;
  const checked = withOutputs(graph, limits, (g) => [
    nodes.map((node) => onlyAppends(g, node)).reduce((a, b) => g.op("And", [a, b])),
  ]);
  return transformGraph(checked, {
    limits,
    visit(node, draft, { original }) {
      const expanded = nodes.includes(original)
        ? tryExpansion(appending, node, Math.max(draft.opset, LEAST_OPSET), draft)
        : undefined;
      if (expanded !== undefined) adopt(draft, expanded.draft.nodes, expanded.draft.weights);
      return expanded?.results;
    },
  });
}
