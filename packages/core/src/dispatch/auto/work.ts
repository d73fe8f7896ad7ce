import type { Cost, CostedBackend } from "../../backends/cost.ts";
import { findBackend } from "../../backends/registry.ts";
import type { Graph, Node } from "../../graph/index.ts";
import { leastElements, multiplyAdds, traitsOf } from "../../ops/index.ts";

function workOf(node: Node): number {
  const [first, second, output] = [node.inputs[0], node.inputs[1], node.outputs[0]].map(leastElements);
  return multiplyAdds(node) ?? (traitsOf(node).hidesProducts ? Math.sqrt(first * second * output) : output);
}

/** The multiply-adds of one run, counting one for each element that any other operator makes. */
export interface Workload {
  readonly work: number;
  readonly nodes: number;
}

export function workloadOf(graph: Graph): Workload {
  const nodes = graph.allNodes();
  return { work: nodes.reduce((total, node) => total + workOf(node), 0), nodes: nodes.length };
}

/** By name. A backend that is missing, or that states none, has no cost. */
export type Costs = ReadonlyMap<string, Cost | undefined>;

export async function costsOf(names: readonly string[], threads: number | undefined): Promise<Costs> {
  const costOf = async (name: string): Promise<Cost | undefined> =>
    ((await findBackend(name)) as Partial<CostedBackend>).cost?.(threads);
  const costs = await Promise.all(names.map((name) => costOf(name).catch(() => undefined)));
  return new Map(names.map((name, i) => [name, costs[i]]));
}

function microsecondsFor({ work, nodes }: Workload, cost: Cost | undefined): number {
  if (cost === undefined || work < (cost.leastWork ?? 0)) return Number.MAX_VALUE;
  return cost.microsecondsPerCall + cost.microsecondsPerNode * nodes + work / cost.workPerMicrosecond;
}

export function quickestFirst(costs: Costs, workload: Workload): string[] {
  const time = (name: string): number => microsecondsFor(workload, costs.get(name));
  return [...costs.keys()].sort((a, b) => time(a) - time(b));
}
