import { quote } from "../../errors/index.ts";
import { type Fact, type GraphValue, tensorFact } from "../../graph/index.ts";
import type { Dim, Scalar, Tensor } from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import { badAttribute, dimsOfRank, mismatch, productOfDims, resolveAxis } from "../dims.ts";
import { checkDims, checkOneElement } from "../operand-checks.ts";

export function zeroOf({ data: [first] }: Tensor): Scalar {
  return typeof first === "bigint" ? 0n : typeof first === "string" ? "" : 0;
}

function countNonZero(tensor: Tensor): number {
  const [{ data }, zero] = [tensor, zeroOf(tensor)];
  let count = 0;
  for (let i = 0; i < data.length; i++) count += Number(data[i] !== zero);
  return count;
}

function knownNonZeroCount({ constant }: GraphValue): Dim {
  return constant?.isReadable ? countNonZero(constant.tensor) : null;
}

/** As in NumPy and onnxruntime, a scalar counts as a vector of one element. */
export function nonZeroRule(node: RuleContext): Fact[] {
  const data = node.input(0);
  return [tensorFact("int64", [data.dims && Math.max(data.dims.length, 1), knownNonZeroCount(data)])];
}

/** The first input with `count` slices left along its axis, or with `count` elements when the node names no axis. */
function selectedFact(node: RuleContext, count: Dim): Fact {
  const { dtype, dims } = node.input(0);
  if (!node.attributes.has("axis")) return tensorFact(dtype, [count]);
  return tensorFact(dtype, dims?.with(resolveAxis(node.attributes.int("axis"), dims.length), count) ?? null);
}

export function compressRule(node: RuleContext): Fact[] {
  dimsOfRank(node.input(1), 1);
  return [selectedFact(node, knownNonZeroCount(node.input(1)))];
}

export function uniqueRule(node: RuleContext): Fact[] {
  const { dims } = node.input(0);
  const unique = selectedFact(node, null);
  const total = dims && (node.attributes.has("axis") ? dims.at(node.attributes.int("axis")) : productOfDims(dims));
  return [unique, ...[null, total ?? null, null].map((length) => tensorFact("int64", [length]))];
}

export function topKRule(node: RuleContext): Fact[] {
  const { name, dtype, dims } = node.input(0);
  if (node.opset >= 10) checkOneElement(node.input(1));
  const k = node.opset < 10 ? node.attributes.int("k") : ((node.numbers(1) ?? node.elements(1))?.[0] ?? null);
  if (typeof k === "number" && k < 0) mismatch(`its k is ${k}, expected at least 0.`);
  if (dims === null) return [tensorFact(dtype, null), tensorFact("int64", null)];
  const axis = resolveAxis(node.attributes.int("axis"), dims.length);
  const size = dims[axis];
  if (typeof k === "number" && typeof size === "number" && k > size) {
    mismatch(`its k is ${k}, but ${quote(name)} has only ${size} elements along axis ${axis}.`);
  }
  return [tensorFact(dtype, dims.with(axis, k)), tensorFact("int64", dims.with(axis, k))];
}

export function nonMaxSuppressionRule(node: RuleContext): Fact[] {
  const [batch, boxCount] = checkDims(node.input(0), [null, null, 4]);
  checkDims(node.input(1), [batch, null, boxCount]);
  for (const setting of node.inputs.slice(2)) if (setting !== undefined) checkOneElement(setting);
  const format = node.attributes.int("center_point_box");
  if (format !== 0 && format !== 1) badAttribute(`its center_point_box is ${format}, expected 0 or 1.`);
  return [tensorFact("int64", [null, 3])];
}
