import { quote } from "../../errors/index.ts";
import { type Fact, tensorFact } from "../../graph/index.ts";
import type { Dims } from "../../tensor/index.ts";
import type { NodeContext, RuleContext } from "../definition.ts";
import { likeFirstInput, mismatch, productOfDims, range, resolveAxis, unknownDims } from "../dims.ts";
import { checkSingle } from "../elementwise/rules.ts";
import { listOf, trackedFact } from "../lists.ts";

/** The axes that a Reduce operator folds, in order, given those that its input or attribute lists. */
export function reducedAxes(
  { attributes }: Pick<NodeContext, "attributes">,
  listed: readonly number[],
  rank: number,
): number[] {
  if (listed.length === 0) return attributes.flag("noop_with_empty_axes") ? [] : range(rank);
  const axes = new Set(listed.map((axis) => resolveAxis(axis, rank)));
  return range(rank).filter((axis) => axes.has(axis));
}

function withoutAxes({ attributes }: NodeContext, dims: Dims, axes: readonly number[]): Dims {
  if (attributes.flag("keepdims")) return dims.map((dim, axis) => (axes.includes(axis) ? 1 : dim));
  return dims.filter((_, axis) => !axes.includes(axis));
}

function reducedDims(node: RuleContext): Dims | null {
  const { dims } = node.input(0);
  const listed = listOf(node, 1, "axes");
  const keeps = node.attributes.flag("keepdims");
  if (dims === null) return listed?.length === 0 && !keeps && !node.attributes.flag("noop_with_empty_axes") ? [] : null;
  if (listed?.every((axis) => typeof axis === "number"))
    return withoutAxes(node, dims, reducedAxes(node, listed, dims.length));
  if (keeps) return dims.map((dim) => (dim === 1 ? 1 : null));
  return listed === undefined || listed.length > dims.length ? null : unknownDims(dims.length - listed.length);
}

export function reduceRule(node: RuleContext): Fact[] {
  const { dtype, elements } = node.input(0);
  const dims = reducedDims(node);
  const isProductOfShape = node.op === "ReduceProd" && dtype === "int64" && dims !== null && productOfDims(dims) === 1;
  return [trackedFact(dtype, dims, isProductOfShape && elements ? [productOfDims(elements)] : undefined)];
}

export function argExtremeRule(node: RuleContext): Fact[] {
  const { name, dims } = node.input(0);
  if (dims === null) return [tensorFact("int64", null)];
  const axis = resolveAxis(node.attributes.int("axis"), dims.length);
  if (dims[axis] === 0) mismatch(`${quote(name)} has size 0 on axis ${axis}, so there is no element to choose.`);
  return [tensorFact("int64", withoutAxes(node, dims, [axis]))];
}

export function cumulativeRule(node: RuleContext): Fact[] {
  checkSingle(node.input(1));
  const [{ dims }, axis] = [node.input(0), node.numbers(1)?.[0]];
  if (dims !== null && axis !== undefined) resolveAxis(axis, dims.length);
  return likeFirstInput(node);
}
