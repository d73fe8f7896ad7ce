import { fail } from "../errors/index.ts";
import { describeGiven } from "../tensor/values/given.ts";
import type { Graph, GraphSpec } from "./graph.ts";
import type { Node } from "./node.ts";
import { ancestorsOf } from "./order.ts";
import { savedStatesOf, startingWeights, withSavedStates } from "./state.ts";
import type { GraphValue } from "./value.ts";

function outputAt({ outputs }: Graph, index: number): GraphValue {
  return outputs[index] ?? fail("IndexOutOfRange", `The graph has no output ${index}: it has ${outputs.length}.`);
}

/** What is left of a graph once it has only the wanted outputs, and those that update the state which they read. */
export function selection(graph: Graph, wanted: readonly (string | number)[]): GraphSpec {
  if (!Array.isArray(wanted)) fail("StdError", `select takes a list of names, but got ${describeGiven(wanted)}.`);
  const outputs = new Set(wanted.map((key) => (typeof key === "number" ? outputAt(graph, key) : graph.value(key))));
  const stateOf = new Map(savedStatesOf(graph).map((state) => [graph.value(state.input), state]));
  const needed = new Set<Node>();
  const read = new Set<GraphValue>();
  const noteRead = (value: GraphValue): void => {
    const state = stateOf.get(value);
    if (state !== undefined) outputs.add(graph.value(state.output));
    read.add(value);
  };
  for (const output of outputs) {
    noteRead(output);
    for (const node of ancestorsOf([output], (ancestor) => !needed.has(ancestor))) {
      needed.add(node);
      node.reads().forEach(noteRead);
    }
  }
  const inputs = graph.inputs.filter((input) => read.has(input));
  const states = inputs.flatMap((input) => stateOf.get(input) ?? []);
  return {
    inputs,
    outputs: [...outputs],
    nodes: graph.nodes.filter((node) => needed.has(node)),
    initializers: startingWeights(graph, states),
    metadata: withSavedStates(graph.metadata, states),
  };
}
