import { quote } from "../../errors/index.ts";
import { type Fact, tensorFact } from "../../graph/index.ts";
import { type Dims, dtypeFromCode, isFloat } from "../../tensor/index.ts";
import type { NodeContext, RuleContext } from "../definition.ts";
import { badAttribute, likeFirstInput, range, resolveAxes, resolveAxis } from "../dims.ts";
import { checkBroadcastsTo } from "../elementwise/rules.ts";
import { checkDims, dimsOfLeastRank, divideDim, positiveInt } from "../operand-checks.ts";

/** Whether BatchNormalization measures the batch. Before opset 14, asking for the statistics is what says so. */
export function measuresBatch(node: NodeContext): boolean {
  if (node.opset >= 14) return node.attributes.flag("training_mode");
  return !node.attributes.flag("is_test") && range(4, 1).some((output) => node.wants(output));
}

export function batchNormRule(node: RuleContext): Fact[] {
  const x = node.input(0);
  const dims = dimsOfLeastRank(x, 1);
  if (!measuresBatch(node) && range(4, 1).some((output) => node.wants(output))) {
    badAttribute("its statistics are asked for, but it is not in training mode.");
  }
  let statistics: Dims | null = null;
  if (dims?.length === 1) statistics = [1];
  else if (node.attributes.int("spatial", 1) !== 0) statistics = [dims?.[1] ?? null];
  else if (dims !== null) statistics = dims.slice(1);
  for (const input of node.inputs.slice(1)) statistics &&= checkDims(input, statistics);
  const statistic = tensorFact(node.input(3).dtype, statistics);
  return [tensorFact(x.dtype, dims), ...range(node.outputCount - 1).map(() => statistic)];
}

export function instanceNormRule(node: RuleContext): Fact[] {
  const channels = dimsOfLeastRank(node.input(0), 2)?.[1] ?? null;
  checkDims(node.input(2), checkDims(node.input(1), [channels]));
  return likeFirstInput(node);
}

export function groupNormRule(node: RuleContext): Fact[] {
  const x = node.input(0);
  const channels = dimsOfLeastRank(x, 2)?.[1] ?? null;
  const groups = positiveInt(node.attributes, "num_groups");
  divideDim(channels, groups, `axis 1 of ${quote(x.name)}`, "groups");
  checkDims(node.input(2), checkDims(node.input(1), [node.opset < 21 ? groups : channels]));
  return likeFirstInput(node);
}

/** The output, then one of the statistics that are kept for training. */
function trailingAxesFacts(node: RuleContext): [output: Fact, statistic: Fact] {
  const [{ dtype, dims }, scale] = [node.input(0), node.input(1)];
  const stash = dtypeFromCode(node.attributes.int("stash_type"));
  if (!isFloat(stash)) badAttribute(`the attribute "stash_type" names ${stash}, expected a float type.`);
  const first = dims === null ? 0 : resolveAxis(node.attributes.int("axis"), dims.length);
  checkBroadcastsTo(scale, dims);
  checkBroadcastsTo(node.inputs[2], dims);
  const statistics = dims?.map((dim, axis) => (axis < first ? dim : 1)) ?? null;
  return [tensorFact(scale.dtype ?? dtype, dims), tensorFact(stash, statistics)];
}

export function layerNormRule(node: RuleContext): Fact[] {
  const [output, statistic] = trailingAxesFacts(node);
  return [output, statistic, statistic].slice(0, node.outputCount);
}

export function rmsNormRule(node: RuleContext): Fact[] {
  return trailingAxesFacts(node).slice(0, node.outputCount);
}

export function lpNormRule(node: RuleContext): Fact[] {
  const { dims } = node.input(0);
  const p = node.attributes.int("p");
  if (p !== 1 && p !== 2) badAttribute(`the attribute "p" is ${p}, expected 1 or 2.`);
  if (dims !== null) resolveAxis(node.attributes.int("axis"), dims.length);
  return likeFirstInput(node);
}

/** The axes that MeanVarianceNormalization measures along. */
export function meanVarianceAxes({ opset, attributes }: NodeContext, rank: number): number[] {
  if (opset < 9) return range(rank).filter((axis) => axis !== 1 || attributes.flag("across_channels"));
  const axes = attributes.ints("axes");
  return axes.length === 0 ? range(rank) : resolveAxes(axes, rank);
}

export function meanVarianceRule(node: RuleContext): Fact[] {
  const { dims } = node.input(0);
  if (dims !== null) meanVarianceAxes(node, dims.length);
  return likeFirstInput(node);
}

export function lrnRule(node: RuleContext): Fact[] {
  dimsOfLeastRank(node.input(0), 2);
  positiveInt(node.attributes, "size");
  return likeFirstInput(node);
}
