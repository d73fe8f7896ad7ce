import { type Node, type NodeSpec, qualifiedOp } from "../../graph/index.ts";
import { type RareGroup, traitsOf } from "../../ops/index.ts";
import type { Expansion, Expansions } from "../expansion.ts";
import { isRevised, mayBeRevised } from "../revisions.ts";
import { activations } from "./activations.ts";
import { arithmetic } from "./arithmetic.ts";
import { movement } from "./movement.ts";
import { normalization } from "./normalization.ts";

/** Decompositions that few models need. */
export const rareGroups: Readonly<Record<RareGroup, () => Promise<{ readonly expansions: Expansions }>>> = {
  activations: () => import("./rare/activations.ts"),
  attention: () => import("./rare/attention.ts"),
  einsum: () => import("./rare/einsum.ts"),
  features: () => import("./rare/features.ts"),
  indexing: () => import("./rare/indexing.ts"),
  layers: () => import("./rare/layers.ts"),
  microsoft: () => import("./rare/microsoft.ts"),
  packed: () => import("./rare/packed.ts"),
  quantized: () => import("./rare/quantized.ts"),
  revised: () => import("./rare/revised.ts"),
  sampling: () => import("./rare/sampling.ts"),
  signal: () => import("./rare/signal.ts"),
  training: () => import("./rare/training.ts"),
  windows: () => import("./rare/windows.ts"),
};

const decompositions = new Map(Object.entries({ ...activations, ...arithmetic, ...movement, ...normalization }));

/** A canonical operator has a decomposition only for its revised forms. */
export function decompositionOf(node: Node): Expansion | undefined {
  return (
    decompositions.get(qualifiedOp(node)) ?? (isRevised(node) ? decompositions.get(`revised ${node.op}`) : undefined)
  );
}

/** What these nodes need, with their subgraphs and the functions that they call. */
function groupsWithin(nodes: Iterable<NodeSpec>): RareGroup[] {
  const groups = new Set<RareGroup>();
  const bodies = new Set<{ readonly nodes: Iterable<NodeSpec> }>([{ nodes }]);
  for (const body of bodies) {
    for (const node of body.nodes) {
      for (const group of traitsOf(node).rareGroups ?? []) groups.add(group);
      if (mayBeRevised(node)) groups.add("revised");
      for (const subgraph of node.attributes?.subgraphs() ?? []) bodies.add(subgraph);
      if (node.definition !== undefined) bodies.add(node.definition.body);
    }
  }
  return [...groups];
}

/** Fetches the rare decompositions that these nodes need, or all of them. Until then, lowering leaves such nodes. */
export async function loadLowerings(nodes?: Iterable<NodeSpec>): Promise<void> {
  const wanted = nodes ? groupsWithin(nodes).map((group) => rareGroups[group]) : Object.values(rareGroups);
  for (const { expansions } of await Promise.all(wanted.map((load) => load()))) {
    for (const [op, expansion] of Object.entries(expansions)) decompositions.set(op, expansion);
  }
}

/** The form of GroupQueryAttention that lets a backend grow its cache in place. */
export function loadAppendingAttention(): Promise<typeof import("./rare/group-query.ts")> {
  return import("./rare/group-query.ts");
}
