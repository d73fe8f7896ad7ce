import { quote } from "../../errors/index.ts";
import { type Fact, type GraphValue, tensorFact } from "../../graph/index.ts";
import type { Dims } from "../../tensor/index.ts";
import type { NodeContext, RuleContext } from "../definition.ts";
import { badAttribute, dimsOfRank, expectDim, likeFirstInput, mismatch, resolveAxis, unknownDims } from "../dims.ts";
import { checkDims, dimsOfLeastRank } from "../operand-checks.ts";

export type Reduction = "none" | "add" | "mul" | "max" | "min" | "mean";

export function reductionOf({ attributes }: Pick<NodeContext, "attributes">): Reduction {
  return attributes.choice("reduction", ["none", "add", "mul", "max", "min", "mean"], "none");
}

function checkFitsIn(part: GraphValue, whole: GraphValue, axis: number): void {
  const [size, most] = [part.dims?.[axis], whole.dims?.[axis]];
  if (typeof size !== "number" || typeof most !== "number" || size <= most) return;
  mismatch(`${quote(part.name)} has size ${size} on axis ${axis}, expected at most ${most} like ${quote(whole.name)}.`);
}

/** The dims of the indices of GatherElements or ScatterElements, which span part of the data on every other axis. */
function elementIndexDims(node: RuleContext): Dims | null {
  const [data, indices] = [node.input(0), node.input(1)];
  const rank = (data.dims ?? indices.dims)?.length;
  if (rank === undefined) return null;
  const indexed = resolveAxis(node.attributes.int("axis"), rank);
  const dims = dimsOfRank(indices, rank);
  for (const axis of dims.keys()) if (axis !== indexed) checkFitsIn(indices, data, axis);
  return dims;
}

export function gatherElementsRule(node: RuleContext): Fact[] {
  return [tensorFact(node.input(0).dtype, elementIndexDims(node))];
}

function scatteredFact(node: RuleContext, updateDims: Dims | null): Fact[] {
  const [reduction, { dtype }] = [reductionOf(node), node.input(0)];
  if (reduction !== "none" && dtype === "string") badAttribute("strings cannot be reduced.");
  if (reduction === "mean" && node.opset < 29) badAttribute('the reduction "mean" came in opset 29.');
  if (reduction === "mean" && dtype === "bool") badAttribute("booleans have no mean.");
  if (updateDims !== null) checkDims(node.input(2), updateDims);
  return likeFirstInput(node);
}

export function scatterElementsRule(node: RuleContext): Fact[] {
  return scatteredFact(node, elementIndexDims(node));
}

/** The dims of all the slices that the indices of GatherND or ScatterND name. */
function addressedDims(node: RuleContext, batchRank: number): Dims | null {
  if (batchRank < 0) badAttribute(`its batch_dims is ${batchRank}, expected at least 0.`);
  const [data, indices] = [node.input(0), node.input(1)];
  const [dims, indexDims] = [data, indices].map((value) => dimsOfLeastRank(value, batchRank + 1));
  const depth = indexDims?.at(-1);
  if (dims === null || indexDims === null || typeof depth !== "number") return null;
  if (batchRank + depth > dims.length) {
    mismatch(
      `${quote(indices.name)} indexes ${depth} axes, but ${quote(data.name)} has only ${dims.length - batchRank}.`,
    );
  }
  const leading = indexDims
    .slice(0, -1)
    .map((dim, axis) => (axis < batchRank ? expectDim(indices, axis, dims[axis]) : dim));
  return leading.concat(dims.slice(batchRank + depth));
}

export function gatherNDRule(node: RuleContext): Fact[] {
  return [tensorFact(node.input(0).dtype, addressedDims(node, node.attributes.int("batch_dims", 0)))];
}

export function scatterNDRule(node: RuleContext): Fact[] {
  return scatteredFact(node, addressedDims(node, 0));
}

export function tensorScatterRule(node: RuleContext): Fact[] {
  const [cache, update] = [node.input(0), node.input(1)];
  node.attributes.choice("mode", ["linear", "circular"]);
  const dims = cache.dims ?? (update.dims && unknownDims(update.dims.length));
  if (dims === null) return likeFirstInput(node);
  const axis = resolveAxis(node.attributes.int("axis"), dims.length);
  if (axis === 0) badAttribute("its axis is the batch's, expected a later one.");
  checkFitsIn(update, cache, axis);
  checkDims(node.inputs[2], [dims[0]]);
  return [tensorFact(cache.dtype, checkDims(update, dims.with(axis, null)).with(axis, dims[axis]))];
}
