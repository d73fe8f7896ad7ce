import { Draft, type Graph, type GraphValue, type Limits, mainOpset, transformGraph } from "@sardonyx/core/kit";
import { type InputAdapter, inputAdapter } from "./inputs.ts";
import { type OutputAdapter, outputAdapter } from "./outputs.ts";

/** A graph whose inputs and outputs the engine's API can carry, and how they stand for those of the original. */
export interface Boundary {
  /** Its inputs are the parts of all `inputs` in order, and its outputs those of `outputs`. */
  readonly graph: Graph;
  readonly inputs: readonly InputAdapter[];
  readonly outputs: readonly OutputAdapter[];
}

function withOutputs(graph: Graph, limits: Limits): Pick<Boundary, "graph" | "outputs"> {
  const draft = new Draft({ opset: mainOpset(graph), limits });
  const outputs = graph.outputs.map((output) => outputAdapter(draft, output));
  const seen = new Set<GraphValue>();
  const parts = outputs
    .flatMap((output) => output.parts)
    .map((part) => {
      // The engines give results in a plain object, and each must be a value that a node makes.
      const needsCopy = part.producer === undefined || seen.has(part) || part.name in Object.prototype;
      seen.add(part);
      return needsCopy ? draft.op("Identity", [part]) : part;
    });
  return { outputs, graph: graph.with({ nodes: [...graph.nodes, ...draft.nodes], outputs: parts }).pruned() };
}

export function adaptBoundary(original: Graph, limits: Limits): Boundary {
  const { graph, outputs } = withOutputs(original, limits);
  const draft = new Draft({ opset: mainOpset(graph), limits });
  const inputs = graph.inputs.map(inputAdapter);
  const pairs = graph.inputs.map((input, i) => [input, inputs[i].assemble(draft)] as const);
  const bindings = new Map(pairs.filter(([input, assembled]) => input !== assembled));
  if (bindings.size === 0) return { graph, inputs, outputs };
  const bound = transformGraph(graph, {
    bindings,
    inputs: inputs.flatMap(({ parts }) => parts),
    limits,
    lenient: true,
  });
  return { graph: bound.with({ nodes: [...draft.nodes, ...bound.nodes] }), inputs, outputs };
}
