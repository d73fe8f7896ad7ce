import { type Fact, type GraphValue, tensorFact } from "../../graph/index.ts";
import type { Dim } from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import { dimsOfLeastRank, positiveInt } from "../operand-checks.ts";
import type { AttributeOwner } from "../parsed.ts";
import { classLabels, findList } from "./lists.ts";

/** A vector of features is one row. */
export function rowCount(features: GraphValue): Dim {
  const dims = dimsOfLeastRank(features, 1);
  return dims && (dims.length === 1 ? 1 : dims[0]);
}

export function targetCount({ op, attributes }: AttributeOwner): number {
  return op === "SVMRegressor" ? 1 : positiveInt(attributes, op === "LinearRegressor" ? "targets" : "n_targets", 1);
}

export function regressorRule(node: RuleContext): Fact[] {
  const dtype = node.op === "TreeEnsemble" ? node.input(0).dtype : "float32";
  return [tensorFact(dtype, [rowCount(node.input(0)), targetCount(node)])];
}

export function classifierRule({ op, attributes, inputs: [features] }: RuleContext): Fact[] {
  const { dtype, length } = classLabels(attributes);
  const rows = features === undefined ? null : rowCount(features);
  // Support vectors without probabilities give the margin between each pair of classes.
  const byPair = op === "SVMClassifier" && findList(attributes, "support_vectors") && !findList(attributes, "prob_a");
  const columns = byPair && length > 2 ? (length * (length - 1)) / 2 : length;
  return [tensorFact(dtype, [rows]), tensorFact("float32", [rows, columns])];
}
