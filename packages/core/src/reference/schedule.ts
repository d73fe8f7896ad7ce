import type { Graph, GraphValue, Node } from "../graph/index.ts";

export interface ScheduledNode {
  readonly node: Node;
  /** The graph's own values that nothing reads after this node. */
  readonly dead: readonly GraphValue[];
}

export interface Schedule {
  readonly steps: readonly ScheduledNode[];
  /** The graph's own values that may still be alive after its last step. */
  readonly remaining: readonly GraphValue[];
}

const schedules = new WeakMap<Graph, Schedule>();

function makeSchedule(graph: Graph): Schedule {
  // What a subgraph captures must outlive it: the enclosing graph frees that.
  const neededLater = new Set([...graph.outputs, ...graph.captures]);
  const steps = graph.nodes.toReversed().map((node) => {
    const dead = node.outputs.concat(node.reads()).filter((value) => !neededLater.has(value) && neededLater.add(value));
    return { node, dead };
  });
  const captured = new Set(graph.captures);
  return {
    steps: steps.reverse(),
    remaining: graph.inputs.concat(graph.outputs.filter((value) => !captured.has(value))),
  };
}

/** A graph's nodes in order, each with the values to free after it. */
export function scheduleOf(graph: Graph): Schedule {
  const schedule = schedules.get(graph) ?? makeSchedule(graph);
  schedules.set(graph, schedule);
  return schedule;
}
