import type { Graph, GraphValue, Node } from "../graph/index.ts";
import { type Draft, type InferenceOptions, operatorOf, type Site, transformGraph } from "../ops/index.ts";

/** What stands for a node's outputs: one value, a value for each output, or `undefined` to leave the node alone. */
export type Replacement = GraphValue | readonly (GraphValue | undefined)[] | undefined;

/** One local change that keeps a graph's meaning. It must decide before it adds anything to the draft. */
export interface Rewrite {
  readonly name: string;
  /** The ai.onnx operators at which it starts. Without them it sees every node that the table knows. */
  readonly roots?: readonly string[];
  apply(node: Node, draft: Draft, site: Site): Replacement;
}

export interface PassOptions extends InferenceOptions {
  /** Told of each rewrite that is applied. */
  readonly onRewrite?: ((name: string, node: Node) => void) | undefined;
}

/** Models settle in a handful of rounds. The bound keeps the time linear for any graph. */
const MOST_ROUNDS = 24;

export function asResults(replacement: NonNullable<Replacement>): readonly (GraphValue | undefined)[] {
  return "type" in replacement ? [replacement] : replacement;
}

/** Whether the node is one of the table's own operators, and not a function, a user's operator or a newer version. */
export function isBuiltIn(node: Node): boolean {
  return operatorOf(node)?.family !== undefined;
}

function indexByRoot(rewrites: readonly Rewrite[]): (node: Node) => readonly Rewrite[] {
  const general = rewrites.filter(({ roots }) => roots === undefined);
  const byRoot = new Map<string, readonly Rewrite[]>();
  return (node) => {
    // An Identity that waits for another node is there for that reason.
    const operator = node.controlDependencies.length > 0 ? undefined : operatorOf(node);
    if (operator === undefined) return [];
    if (node.domain !== "" || operator.family === undefined) return general;
    const found = byRoot.get(node.op) ?? rewrites.filter(({ roots }) => roots?.includes(node.op) ?? true);
    byRoot.set(node.op, found);
    return found;
  };
}

/** Applies the first rewrite that fits at each node, in subgraphs too, and prunes, until none fits. */
export function applyRewrites(graph: Graph, rewrites: readonly Rewrite[], options: PassOptions = {}): Graph {
  const candidates = indexByRoot(rewrites);
  let changed = true;
  const visit = (node: Node, draft: Draft, site: Site): ReturnType<typeof asResults> | undefined => {
    for (const { name, apply } of candidates(node)) {
      const replacement = apply(node, draft, site);
      if (replacement === undefined) continue;
      changed = true;
      options.onRewrite?.(name, node);
      return asResults(replacement);
    }
    return undefined;
  };
  let current = graph.pruned();
  for (let round = 0; changed && round < MOST_ROUNDS; round++) {
    changed = false;
    current = transformGraph(current, { limits: options.limits, lenient: options.lenient, visit }).pruned();
  }
  return current;
}

/** Removes the nodes and weights that the outputs do not need, in subgraphs too. */
export function pruneGraph(graph: Graph, { limits, lenient }: PassOptions = {}): Graph {
  const prunedBody = (body: Graph): Graph => body.pruned();
  return transformGraph(graph.pruned(), {
    limits,
    lenient,
    visit(node, draft) {
      const attributes = node.attributes.mapSubgraphs(prunedBody);
      return attributes === node.attributes ? undefined : draft.add({ ...node, attributes }).outputs;
    },
  }).pruned();
}
