import type { Graph } from "../graph/index.ts";
import { inlineFunctions, resolveIf } from "./inline.ts";
import { nameOutputs } from "./name-outputs.ts";
import { applyRewrites, type PassOptions, type Rewrite } from "./rewrite.ts";
import { type FoldPolicy, foldConstants, foldKnownValues, foldReshapedWeight } from "./rewrites/fold.ts";
import { noOpRewrites } from "./rewrites/no-ops.ts";

export function foldingRewrites(policy?: FoldPolicy): Rewrite[] {
  return [foldKnownValues, foldReshapedWeight, foldConstants(policy), resolveIf];
}

export function tidyingRewrites(): Rewrite[] {
  return [...noOpRewrites];
}

export function optimizeGraph(graph: Graph, options: PassOptions = {}): Graph {
  const rewrites = [...foldingRewrites(), ...tidyingRewrites()];
  return nameOutputs(applyRewrites(inlineFunctions(graph.pruned(), options), rewrites, options), options);
}
