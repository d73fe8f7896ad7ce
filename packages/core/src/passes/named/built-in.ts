import { type Graph, type Node, withStartsOf } from "../../graph/index.ts";
import { lowerNodes } from "../lowering/lower.ts";
import { nameOutputs } from "../name-outputs.ts";
import { foldingRewrites } from "../optimize.ts";
import { applyRewrites, pruneGraph, type Rewrite } from "../rewrite.ts";
import { foldBatchNorm } from "../rewrites/affine.ts";
import { dropDropout } from "../rewrites/no-ops.ts";
import { shareEqualNodes } from "../rewrites/share.ts";
import { inferShape, inferType } from "./inference.ts";
import type { Pass } from "./pass.ts";
import { placeDevice } from "./place-device.ts";
import { planMemory } from "./plan-memory.ts";

/** A pass that changes nodes. State survives it, and `shape` and `dtype` are found again if the graph had them. */
function changingNodes(pass: Pass): Pass {
  return {
    ...pass,
    run(graph) {
      const { attributes } = graph;
      const stale = [inferShape, inferType].filter(({ provides }) => provides?.some((key) => attributes.has(key)));
      return stale.reduce((current, { run }) => run(current), withStartsOf(graph, pass.run(graph)));
    },
  };
}

const rewritten = (graph: Graph, rewrites: readonly Rewrite[]): Graph => nameOutputs(applyRewrites(graph, rewrites));

function isInferenceBatchNorm(node: Node): boolean {
  return node.is("BatchNormalization") && node.outputs.length === 1 && !node.attributes.flag("training_mode");
}

/** Made on demand, so that a bundler can drop them all. */
export function builtInPasses(): Pass[] {
  return [
    inferShape,
    inferType,
    changingNodes({ name: "Prune", run: pruneGraph }),
    changingNodes({ name: "FoldConstants", run: (graph) => rewritten(graph, foldingRewrites()) }),
    changingNodes({
      name: "SimplifyInference",
      run: (graph) => lowerNodes(rewritten(graph, [dropDropout, foldBatchNorm]), isInferenceBatchNorm),
    }),
    changingNodes({ name: "EliminateCommonSubexpressions", run: (graph) => rewritten(graph, [shareEqualNodes()]) }),
    planMemory,
    changingNodes(placeDevice),
  ];
}
