import type { Node } from "./node.ts";
import type { GraphValue } from "./value.ts";

/** The nodes that must run directly before `node`: the producers of what it reads, then its control dependencies. */
export function predecessorsOf(node: Node): Node[] {
  const nodes: Node[] = [];
  for (const { producer } of node.reads()) if (producer !== undefined) nodes.push(producer);
  return node.controlDependencies.length === 0 ? nodes : nodes.concat(node.controlDependencies);
}

/** The nodes that `values` need, each once and after its predecessors. Nodes that `include` rejects end the search. */
export function ancestorsOf(values: readonly GraphValue[], include: (node: Node) => boolean = () => true): Node[] {
  const order: Node[] = [];
  const seen = new Set<Node>();
  const path: (Node | undefined)[] = [undefined];
  const waiting: Node[][] = [values.flatMap(({ producer }) => producer ?? []).reverse()];
  while (waiting.length > 0) {
    const next = waiting[waiting.length - 1].pop();
    if (next === undefined) {
      waiting.pop();
      const finished = path.pop();
      if (finished !== undefined) order.push(finished);
    } else if (!seen.has(next) && include(next)) {
      seen.add(next);
      path.push(next);
      waiting.push(predecessorsOf(next).reverse());
    }
  }
  return order;
}

/** Those of `nodes` that `outputs` need, in the same order. `nodes` must already be in dependency order. */
export function neededNodes(nodes: readonly Node[], outputs: readonly GraphValue[]): Node[] {
  const needed = new Set<Node | undefined>(outputs.map(({ producer }) => producer));
  const kept: Node[] = [];
  for (let i = nodes.length - 1; i >= 0; i--) {
    if (!needed.has(nodes[i])) continue;
    kept.push(nodes[i]);
    for (const predecessor of predecessorsOf(nodes[i])) needed.add(predecessor);
  }
  return kept.reverse();
}
