import { type Fact, inputValue, tensorFact } from "../../graph/index.ts";
import { type Dim, type Dims, tensorType } from "../../tensor/index.ts";
import { convDims } from "../convolution/conv.ts";
import type { NodeContext, RuleContext } from "../definition.ts";
import { dimsOfRank, likeFirstInput, range } from "../dims.ts";
import { checkBroadcastsTo } from "../elementwise/rules.ts";
import { gemmRule, matMulDims } from "../linear/rules.ts";
import { checkDims, checkFloat, dimsOfLeastRank, divideDim } from "../operand-checks.ts";

export function fusedConvRule(node: RuleContext): Fact[] {
  const dims = convDims(node.attributes, node.input(0), node.input(1), node.inputs[2]);
  checkBroadcastsTo(node.inputs[3], dims);
  return [tensorFact(node.input(0).dtype, dims)];
}

export function fusedGemmRule(node: RuleContext): Fact[] {
  checkFloat(node.input(0));
  return gemmRule(node);
}

/** The order in which FusedMatMul takes the axes of its first or second operand. */
export function operandAxes({ attributes }: Pick<NodeContext, "attributes">, index: number, rank: number): number[] {
  const side = index === 0 ? "A" : "B";
  if (rank < 2) return range(rank);
  const axes = attributes.flag(`transBatch${side}`) ? [...range(rank - 2, 1), 0, rank - 1] : range(rank);
  return attributes.flag(`trans${side}`) ? [...axes.slice(0, -2), ...axes.slice(-2).reverse()] : axes;
}

export function fusedMatMulRule(node: RuleContext): Fact[] {
  const [a, b] = [0, 1].map((index) => {
    const { name, dtype, dims } = node.input(index);
    return inputValue(name, tensorType(dtype, dims && operandAxes(node, index, dims.length).map((axis) => dims[axis])));
  });
  return [tensorFact(a.dtype, matMulDims(a, b))];
}

/** Checks that the inputs at `indices` have one element for each along the first input's last axis. */
function checkVectors(node: RuleContext, indices: readonly number[]): Dim {
  const width = dimsOfLeastRank(node.input(0), 1)?.at(-1) ?? null;
  for (const index of indices) checkDims(node.inputs[index], [width]);
  return width;
}

function withLast(dims: Dims | null, size: Dim): Dims | null {
  return dims?.with(-1, size) ?? null;
}

export function biasedRule(node: RuleContext): Fact[] {
  if (node.inputs[1] !== undefined) checkVectors(node, [1]);
  checkBroadcastsTo(node.inputs[2], node.input(0).dims);
  return likeFirstInput(node);
}

export function biasSplitGeluRule(node: RuleContext): Fact[] {
  const { dtype, dims } = node.input(0);
  return [tensorFact(dtype, withLast(dims, divideDim(checkVectors(node, [1]), 2, "the last axis", "halves")))];
}

export function skipLayerNormRule(node: RuleContext): Fact[] {
  const { dtype, dims } = node.input(0);
  checkVectors(node, [2, 3, 4]);
  checkBroadcastsTo(node.input(1), dims);
  const statistic = tensorFact("float32", withLast(dims, 1));
  return [tensorFact(dtype, dims), statistic, statistic, tensorFact(dtype, dims)];
}

export function embedLayerNormRule(node: RuleContext): Fact[] {
  const [, segmentIds, words, positions, segments, gamma, beta, mask] = node.inputs;
  const isQuantized = node.op === "QEmbedLayerNormalization";
  const tokens = checkDims(mask, checkDims(segmentIds, dimsOfRank(node.input(0), 2)));
  const [, width] = checkDims(segments, checkDims(positions, [null, dimsOfRank(node.input(2), 2)[1]]).with(0, null));
  checkDims(beta, checkDims(gamma, [width]));
  if (segmentIds !== undefined) node.input(4);
  if (isQuantized) for (const parameter of node.inputs.slice(8)) checkBroadcastsTo(parameter, [1]);
  else checkBroadcastsTo(node.inputs[8], tokens);
  const embedded = tensorFact(isQuantized ? "float32" : (words?.dtype ?? null), [...tokens, width]);
  return [embedded, tensorFact("int32", [tokens[0]]), embedded];
}
