import { Graph, type GraphValue, inputValue, type Node, type NodeSpec, predecessorsOf } from "../../graph/index.ts";
import { type InferenceOptions, transformGraph } from "../../ops/index.ts";

export interface Group<Owner> {
  readonly owner: Owner;
  readonly nodes: readonly Node[];
}

/** Lets one owner run for as long as it has a node whose inputs are ready, so no group can wait on a later one. */
function groupFrom<Owner>(nodes: readonly Node[], ownerOf: (node: Node) => Owner, first: Owner): Group<Owner>[] {
  const waitingFor = new Map<Node, number>();
  const successors = new Map(nodes.map((node): [Node, Node[]] => [node, []]));
  const ready = new Map(nodes.map((node): [Owner, Node[]] => [ownerOf(node), []]));
  for (const node of nodes) {
    const predecessors = predecessorsOf(node).filter((predecessor) => successors.has(predecessor));
    for (const predecessor of predecessors) successors.get(predecessor)?.push(node);
    waitingFor.set(node, predecessors.length);
    if (predecessors.length === 0) ready.get(ownerOf(node))?.push(node);
  }
  const groups: Group<Owner>[] = [];
  for (let owner = first, placed = 0; placed < nodes.length; ) {
    const taken = ready.get(owner) ?? [];
    for (const node of taken) {
      for (const successor of successors.get(node) ?? []) {
        const left = (waitingFor.get(successor) ?? 0) - 1;
        waitingFor.set(successor, left);
        if (left === 0) ready.get(ownerOf(successor))?.push(successor);
      }
    }
    if (taken.length > 0) groups.push({ owner, nodes: taken });
    placed += taken.length;
    ready.set(owner, []);
    [owner] = [...ready].reduce((fullest, next) => (next[1].length > fullest[1].length ? next : fullest));
  }
  return groups;
}

/** Few groups of nodes, each of one owner, in an order in which they can run. For two owners it is the fewest. */
export function groupNodes<Owner>(nodes: readonly Node[], ownerOf: (node: Node) => Owner): Group<Owner>[] {
  const owners = [...new Set(nodes.map(ownerOf))];
  if (owners.length <= 1) return owners.map((owner) => ({ owner, nodes }));
  return owners
    .map((first) => groupFrom(nodes, ownerOf, first))
    .reduce((best, next) => (next.length < best.length ? next : best));
}

/** Some of a graph's nodes as a graph of their own. `reads` and `gives` are its inputs and outputs in the whole. */
export interface Extract {
  readonly graph: Graph;
  readonly reads: readonly GraphValue[];
  readonly gives: readonly GraphValue[];
}

/** Gives a function that cuts groups of nodes out of `whole`. */
export function extractorOf(whole: Graph, options: InferenceOptions): (nodes: readonly Node[]) => Extract {
  const results = new Set(whole.outputs);
  const topLevel = new Set(whole.nodes);
  return (nodes) => {
    const inside = new Set<Node | undefined>(nodes);
    const isWanted = (value: GraphValue): boolean =>
      results.has(value) || (whole.readers.get(value)?.some((reader) => !inside.has(reader)) ?? false);
    const gives = nodes.flatMap(({ outputs }) => outputs.filter(isWanted));
    const reads = [...new Set(nodes.flatMap((node) => node.reads()))].filter(
      (value) => !value.isWeight && !inside.has(value.producer),
    );
    const inputs = reads.map(({ name, type }) => inputValue(name, type));
    // The order of the pieces already honours a dependency on a node of another.
    const respecify = (spec: NodeSpec): NodeSpec => ({
      ...spec,
      controlDependencies: spec.controlDependencies?.filter((node) => inside.has(node) || !topLevel.has(node)),
    });
    const bindings = new Map(reads.map((value, i) => [value, inputs[i]]));
    const piece = new Graph({ name: whole.name, inputs: reads, outputs: gives, nodes });
    return { graph: transformGraph(piece, { ...options, bindings, inputs, respecify }), reads, gives };
  };
}
