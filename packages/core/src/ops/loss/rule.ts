import { type Fact, tensorFact } from "../../graph/index.ts";
import type { RuleContext } from "../definition.ts";
import { checkDims, dimsOfLeastRank } from "../operand-checks.ts";

/** The second fact is for the log probabilities of SoftmaxCrossEntropyLoss. */
export function lossRule(node: RuleContext): Fact[] {
  const [scores, labels] = [node.input(0), node.input(1)];
  const reduction = node.attributes.choice("reduction", ["none", "sum", "mean"]);
  const dims = dimsOfLeastRank(scores, 2);
  const items = dims === null ? labels.dims : checkDims(labels, dims.toSpliced(1, 1));
  checkDims(node.inputs[2], [dims?.[1] ?? null]);
  const loss = tensorFact(scores.dtype, reduction === "none" ? items : []);
  return [loss, tensorFact(scores.dtype, dims)].slice(0, node.outputCount);
}
