import type { Graph, GraphValue, Node } from "../../graph/index.ts";

export interface Step {
  readonly node: Node;
  /** The graph's own values that nothing reads after this node. */
  readonly dead: readonly GraphValue[];
}

const schedules = new WeakMap<Graph, readonly Step[]>();

function schedule(graph: Graph): Step[] {
  // What a subgraph captures must outlive it: the enclosing graph frees that.
  const neededLater = new Set([...graph.outputs, ...graph.captures]);
  const steps = graph.nodes.toReversed().map((node) => {
    const dead = node.outputs.concat(node.reads()).filter((value) => !neededLater.has(value) && neededLater.add(value));
    return { node, dead };
  });
  return steps.reverse();
}

/** A graph's nodes in order, each with the values to free after it. */
export function stepsOf(graph: Graph): readonly Step[] {
  const steps = schedules.get(graph) ?? schedule(graph);
  schedules.set(graph, steps);
  return steps;
}
