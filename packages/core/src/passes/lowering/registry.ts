import { type NodeSpec, qualifiedOp } from "../../graph/index.ts";
import type { Expansion, Expansions } from "../expansion.ts";

const decompositions = new Map<string, Expansion>();

export function decompositionOf(node: NodeSpec): Expansion | undefined {
  return decompositions.get(qualifiedOp(node));
}

export async function loadLowerings(_nodes?: Iterable<NodeSpec>): Promise<void> {}

export function provideLowerings(expansions: Expansions): void {
  for (const [op, expansion] of Object.entries(expansions)) decompositions.set(op, expansion);
}
