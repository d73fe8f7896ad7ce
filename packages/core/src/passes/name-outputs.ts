import type { Graph, GraphValue, Node } from "../graph/index.ts";
import { transformGraph } from "../ops/index.ts";
import { operand, producerOf } from "./match.ts";
import type { PassOptions } from "./rewrite.ts";

/** Where an output is an Identity of an inner value, gives that value the output's name and drops the Identity. */
export function nameOutputs(graph: Graph, { limits, lenient }: PassOptions = {}): Graph {
  const taken = new Set<GraphValue>(graph.outputs);
  const dropped = new Set<Node>();
  // A node's list of names is the one thing that tells its spec from any other.
  const renamed = new Map<readonly string[], string[]>();
  for (const { name, producer: identity } of graph.outputs) {
    if (!identity?.is("Identity") || identity.controlDependencies.length > 0) continue;
    const source = operand(identity);
    const { producer } = source;
    if (producer === undefined || taken.has(source) || producer.device !== identity.device) continue;
    if (producerOf(identity, identity.outputs[0], "Identity") === undefined) continue;
    taken.add(source);
    dropped.add(identity);
    renamed.set(
      producer.outputNames,
      (renamed.get(producer.outputNames) ?? producer.outputNames).with(source.index, name),
    );
  }
  if (dropped.size === 0) return graph;
  return transformGraph(graph, {
    limits,
    lenient,
    respecify: (spec) => ({ ...spec, outputNames: renamed.get(spec.outputNames) ?? spec.outputNames }),
    visit: (node, _, { original }) => (dropped.has(original) ? node.inputs : undefined),
  });
}
