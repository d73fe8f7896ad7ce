import { quote } from "../../errors/index.ts";
import { type Attributes, type Fact, type GraphValue, tensorFact } from "../../graph/index.ts";
import type { Dim, Dims } from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import { broadcastDims, dimsOfRank, expectDim, mismatch, unifyDim } from "../dims.ts";
import { checkBroadcastsTo } from "../elementwise/rules.ts";
import { dimsOfLeastRank } from "../operand-checks.ts";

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

export function gemmDims(attributes: Attributes, a: GraphValue, b: GraphValue, c: GraphValue | undefined): Dims {
  const oriented = (value: GraphValue, flag: string): Dims =>
    attributes.flag(flag) ? dimsOfRank(value, 2).toReversed() : dimsOfRank(value, 2);
  const [left, right] = [oriented(a, "transA"), oriented(b, "transB")];
  checkDepth(a, left[1], b, right[0]);
  checkBroadcastsTo(c, [left[0], right[1]]);
  return [left[0], right[1]];
}

export function gemmRule(node: RuleContext): Fact[] {
  const [a, b] = [node.input(0), node.input(1)];
  return [tensorFact(a.dtype ?? b.dtype, gemmDims(node.attributes, a, b, node.inputs[2]))];
}

export function detRule(node: RuleContext): Fact[] {
  const x = node.input(0);
  const dims = dimsOfLeastRank(x, 2);
  if (dims !== null) expectDim(x, dims.length - 1, dims[dims.length - 2], "to be square");
  return [tensorFact(x.dtype, dims?.slice(0, -2) ?? null)];
}
