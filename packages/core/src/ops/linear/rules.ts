import { quote } from "../../errors/index.ts";
import { type Attributes, type Fact, type GraphValue, tensorFact } from "../../graph/index.ts";
import type { Dim, Dims } from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import { broadcastDims, dimsOfRank, expectDim, mismatch, unifyDim } from "../dims.ts";
import { checkBroadcastsTo } from "../elementwise/rules.ts";
import { checkDims, dimsOfLeastRank } from "../operand-checks.ts";

function checkDepth(a: GraphValue, columns: Dim, b: GraphValue, rows: Dim): void {
  if (unifyDim(columns, rows) !== undefined) return;
  mismatch(`${quote(a.name)} has ${columns} columns, but ${quote(b.name)} has ${rows} rows.`);
}

/** Checks the operands of NumPy's `matmul`, and gives its result's dims. */
export function matMulDims(a: GraphValue, b: GraphValue): Dims | null {
  const [left, right] = [dimsOfLeastRank(a, 1), dimsOfLeastRank(b, 1)];
  if (left === null || right === null) return null;
  checkDepth(a, left[left.length - 1], b, right[Math.max(right.length - 2, 0)]);
  const batch = broadcastDims(left.slice(0, -2), right.slice(0, -2)) ?? [];
  return [...batch, ...left.slice(-2, -1), ...(right.length > 1 ? right.slice(-1) : [])];
}

export function matMulRule(node: RuleContext): Fact[] {
  const [a, b] = [node.input(0), node.input(1)];
  return [tensorFact(a.dtype ?? b.dtype, matMulDims(a, b))];
}

/** `rank` is that of `a`, whose last two axes `transA` swaps. */
export function gemmDims(
  attributes: Attributes,
  a: GraphValue,
  b: GraphValue,
  c: GraphValue | undefined,
  rank = 2,
): Dims {
  const oriented = (dims: Dims, flag: string): Dims =>
    attributes.flag(flag) ? [...dims.slice(0, -2), ...dims.slice(-2).toReversed()] : dims;
  const [left, right] = [oriented(dimsOfRank(a, rank), "transA"), oriented(dimsOfRank(b, 2), "transB")];
  checkDepth(a, left[rank - 1], b, right[0]);
  const dims = left.with(-1, right[1]);
  checkBroadcastsTo(c, dims);
  return dims;
}

export function gemmRule(node: RuleContext): Fact[] {
  const [a, b] = [node.input(0), node.input(1)];
  const rank = node.opset < 29 ? 2 : dimsOfLeastRank(a, 1)?.length;
  const dims = rank === undefined ? null : gemmDims(node.attributes, a, b, node.inputs[2], rank);
  return [tensorFact(a.dtype ?? b.dtype, dims)];
}

export function groupedMatMulRule(node: RuleContext): Fact[] {
  const [x, weights] = [node.input(0), node.input(1)];
  const [groups, ...matrix] = dimsOfRank(weights, 3);
  const [depth, columns] = node.attributes.flag("transB") ? matrix.toReversed() : matrix;
  const [rows, width] = dimsOfRank(x, 2);
  checkDepth(x, width, weights, depth);
  const chosen = checkDims(node.input(2), [rows, null]);
  return [tensorFact(x.dtype ?? weights.dtype, [...chosen, checkDims(node.inputs[3], [groups, columns])[1]])];
}

export function detRule(node: RuleContext): Fact[] {
  const x = node.input(0);
  const dims = dimsOfLeastRank(x, 2);
  if (dims !== null) expectDim(x, dims.length - 1, dims[dims.length - 2], "to be square");
  return [tensorFact(x.dtype, dims?.slice(0, -2) ?? null)];
}
