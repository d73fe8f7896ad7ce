import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { mismatch } from "../dims.ts";
import { parsedOnce } from "../parsed.ts";
import { parseLinearModel } from "./linear-model.ts";
import { checkFeatureCount, dotWithRow, predict } from "./predict.kernel.ts";
import { parseTreeEnsemble, type TreeBranch, type TreeEnsemble } from "./tree-ensemble.ts";

const linearModelOf = parsedOnce(parseLinearModel);
const treeEnsembleOf = parsedOnce(parseTreeEnsemble);

export function linearModel(node: KernelContext): Tensor[] {
  const model = linearModelOf(node);
  return predict(node, model, (features) => {
    checkFeatureCount(features, model.featureCount);
    return { scores: model.intercepts.map((intercept, i) => intercept + dotWithRow(features, model.weights, i)) };
  });
}

function passes({ mode, threshold, members, missingIsTrue }: TreeBranch, x: number): boolean {
  if (missingIsTrue && Number.isNaN(x)) return true;
  switch (mode) {
    case "LEQ":
      return x <= threshold;
    case "LT":
      return x < threshold;
    case "GTE":
      return x >= threshold;
    case "GT":
      return x > threshold;
    case "EQ":
      return x === threshold;
    case "NEQ":
      return x !== threshold;
    case "MEMBER":
      return members?.has(x) ?? false;
  }
}

function scoreTrees(ensemble: TreeEnsemble, features: Float64Array): number[] {
  const { roots, branches, leaves, aggregate, base, scoreCount } = ensemble;
  const combine = aggregate === "MIN" ? Math.min : aggregate === "MAX" ? Math.max : (a: number, b: number) => a + b;
  const scores = new Array<number | undefined>(scoreCount).fill(undefined);
  for (let link of roots) {
    while (link >= 0) {
      const branch = branches[link];
      link = passes(branch, features[branch.feature]) ? branch.ifTrue : branch.ifFalse;
    }
    for (const { target, weight } of leaves[~link]) {
      const earlier = scores[target];
      scores[target] = earlier === undefined ? weight : combine(earlier, weight);
    }
  }
  const divisor = aggregate === "AVERAGE" ? Math.max(roots.length, 1) : 1;
  return scores.map((score, target) => (score ?? 0) / divisor + (base[target] ?? 0));
}

export function treeEnsemble(node: KernelContext): Tensor[] {
  const ensemble = treeEnsembleOf(node);
  return predict(node, ensemble, (features) => {
    if (features.length < ensemble.featureCount) {
      mismatch(`a row has ${features.length} features, but its trees need ${ensemble.featureCount}.`);
    }
    return { scores: scoreTrees(ensemble, features) };
  });
}
