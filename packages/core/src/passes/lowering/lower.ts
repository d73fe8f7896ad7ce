import { Graph, type Node, type NodeSpec } from "../../graph/index.ts";
import { DEFAULT_OPSET, type Draft, transformGraph, type Visitor } from "../../ops/index.ts";
import { type Expanded, tryExpansion } from "../expansion.ts";
import { inlineFunctions } from "../inline.ts";
import { nameOutputs } from "../name-outputs.ts";
import { foldingRewrites, tidyingRewrites } from "../optimize.ts";
import { isRevised } from "../revisions.ts";
import { applyRewrites, isBuiltIn, type PassOptions } from "../rewrite.ts";
import { type FoldPolicy, modestFolding, thoroughFolding } from "../rewrites/fold.ts";
import { shareEqualNodes } from "../rewrites/share.ts";
import { adoptTransformed, restamped, takeUpgradeStep } from "../upgrade.ts";
import { decompositionOf } from "./registry.ts";

export interface LoweringOptions extends PassOptions {
  /** Retains a compound operator that the backend has a kernel for. It is overruled where `isRevised` holds. */
  readonly keep?: ((node: Node) => boolean) | undefined;
  /** Folds the DequantizeLinear of weights too, for a backend that has no integer kernels. Its kernel must be loaded. */
  readonly dequantizeWeights?: boolean | undefined;
}

function respecify(spec: NodeSpec): NodeSpec {
  return spec.domain || spec.definition ? spec : restamped(spec, DEFAULT_OPSET);
}

function decompose(node: Node, draft: Draft, { keep }: LoweringOptions): Expanded | undefined {
  const decomposition = isBuiltIn(node) ? decompositionOf(node) : undefined;
  if (decomposition === undefined || (node.domain === "" && node.opset < DEFAULT_OPSET)) return undefined;
  if (keep?.(node) && !isRevised(node)) return undefined;
  return tryExpansion(decomposition, node, Math.max(DEFAULT_OPSET, draft.opset), draft);
}

/** Upgrades and decomposes every node, and in turn what it becomes. */
function expandAll(graph: Graph, options: LoweringOptions): Graph {
  const visit: Visitor = (node, draft) => {
    const expanded = takeUpgradeStep(node, DEFAULT_OPSET, draft) ?? decompose(node, draft, options);
    const inner = { ...options, lenient: draft.lenient };
    return expanded && adoptTransformed(draft, expanded, (piece) => expandAll(piece.pruned(), inner));
  };
  const isCurrent = graph.allNodes().every((node) => node.domain !== "" || node.opset >= DEFAULT_OPSET);
  const { limits, lenient } = options;
  return transformGraph(graph, { limits, lenient, visit, respecify: isCurrent ? undefined : respecify });
}

function tidy(graph: Graph, policy: FoldPolicy, options: LoweringOptions): Graph {
  const folding = foldingRewrites({ ...policy, dequantizes: options.dequantizeWeights ?? false });
  return nameOutputs(applyRewrites(graph, [...folding, ...tidyingRewrites, shareEqualNodes()], options), options);
}

/**
 * Restates every node in opset 21 or later, and decomposes each operator outside the canonical set unless `keep` wants
 * it. A node that has no decomposition, or that is too little known for its own, stays.
 */
export function lowerGraph(graph: Graph, options: LoweringOptions = {}): Graph {
  const lowered = tidy(expandAll(inlineFunctions(graph.pruned(), options), options), thoroughFolding, options);
  // An Identity that keeps an output's name has the opset of the graph as it was.
  const isBehind = lowered.nodes.some((node) => node.is("Identity") && node.opset < DEFAULT_OPSET);
  return isBehind ? transformGraph(lowered, { limits: options.limits, lenient: options.lenient, respecify }) : lowered;
}

/** Lowers only the chosen nodes, in subgraphs too. The result may mix opsets, which `unifyOpsets` mends. */
export function lowerNodes(graph: Graph, shouldLower: (node: Node) => boolean, options: LoweringOptions = {}): Graph {
  let changed = false;
  const visit: Visitor = (node, draft, { original }) => {
    if (!shouldLower(original)) return undefined;
    changed = true;
    const inner = { ...options, lenient: draft.lenient };
    const results = draft.add(node).outputs.map((output) => (output.name === "" ? undefined : output));
    const alone = { draft: { nodes: draft.nodes.splice(0), weights: [] }, results };
    return adoptTransformed(draft, alone, (piece) => expandAll(inlineFunctions(piece, inner), inner));
  };
  const lowered = transformGraph(graph, { limits: options.limits, lenient: options.lenient, visit });
  return changed ? tidy(lowered, modestFolding, options) : graph;
}

/** The nodes that one node becomes, without those whose results are constant. It never throws for a faulty node. */
export function lowerNode(node: Node, options: LoweringOptions = {}): readonly Node[] {
  const lenient = { ...options, lenient: true };
  const alone = new Graph({ inputs: [], nodes: [node], outputs: node.outputs.filter(({ name }) => name !== "") });
  const { nodes } = expandAll(inlineFunctions(alone, lenient), lenient).pruned();
  return nodes.filter(({ outputs }) => outputs.some(({ constant }) => constant === undefined));
}
