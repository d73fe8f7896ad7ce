import type { Graph } from "../graph/index.ts";
import { inlineFunctions, resolveIf } from "./inline.ts";
import { nameOutputs } from "./name-outputs.ts";
import { applyRewrites, type PassOptions, type Rewrite } from "./rewrite.ts";
import { foldBatchNorm, foldBias, foldScale, fuseGemm } from "./rewrites/affine.ts";
import { mendAtan2 } from "./rewrites/atan2.ts";
import { mergeCasts, swapWhere } from "./rewrites/casts.ts";
import { type FoldPolicy, foldConstants, foldKnownValues, foldReshapedWeight } from "./rewrites/fold.ts";
import { noOpRewrites } from "./rewrites/no-ops.ts";
import { foldPad } from "./rewrites/pads.ts";
import { fixReshape, keepReducedAxes, mergeReshapes } from "./rewrites/reshapes.ts";
import { resolveSequence } from "./rewrites/sequences.ts";
import { shareEqualNodes } from "./rewrites/share.ts";
import { dropIdleSlice, mergeConcats, mergeSlices } from "./rewrites/slices.ts";
import { cancelTransposes, mergeTransposes, transposeToReshape } from "./rewrites/transposes.ts";

/** Compute what is the same in every run. The list carries a budget, so each pass takes a new one. */
export function foldingRewrites(policy?: FoldPolicy): Rewrite[] {
  return [foldKnownValues, foldReshapedWeight, foldConstants(policy), resolveIf, resolveSequence];
}

/** Drop and merge nodes without changing any result, and make no operator outside the canonical set. */
export const tidyingRewrites: readonly Rewrite[] = [
  ...noOpRewrites,
  dropIdleSlice,
  mergeReshapes,
  fixReshape,
  keepReducedAxes,
  mergeTransposes,
  cancelTransposes,
  transposeToReshape,
  mergeSlices,
  mergeConcats,
  mergeCasts,
  swapWhere,
];

/** Move work into a layer's weights and attributes, which may change how its results are rounded. */
export const layerRewrites: readonly Rewrite[] = [foldBatchNorm, foldScale, foldBias, fuseGemm, foldPad];

/** Applies every rewrite until none fits. The graph's inputs stay, and its outputs keep their names. */
export function optimizeGraph(graph: Graph, options: PassOptions = {}): Graph {
  const rewrites = [...foldingRewrites(), ...tidyingRewrites, ...layerRewrites, mendAtan2, shareEqualNodes()];
  return nameOutputs(applyRewrites(inlineFunctions(graph.pruned(), options), rewrites, options), options);
}
