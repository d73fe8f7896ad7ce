import { type NodeSpec, qualifiedOp } from "../../graph/index.ts";
import type { Expansion, Expansions } from "../expansion.ts";
import { activations } from "./activations.ts";
import { arithmetic } from "./arithmetic.ts";
import { movement } from "./movement.ts";
import { normalization } from "./normalization.ts";

const decompositions = new Map<string, Expansion>();

export function decompositionOf(node: NodeSpec): Expansion | undefined {
  return decompositions.get(qualifiedOp(node));
}

export async function loadLowerings(_nodes?: Iterable<NodeSpec>): Promise<void> {}

export function provideLowerings(expansions: Expansions): void {
  for (const [op, expansion] of Object.entries(expansions)) decompositions.set(op, expansion);
}

for (const common of [activations, arithmetic, movement, normalization]) provideLowerings(common);
