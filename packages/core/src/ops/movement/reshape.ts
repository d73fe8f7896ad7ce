import { quote } from "../../errors/index.ts";
import { type Fact, type GraphValue, tensorFact } from "../../graph/index.ts";
import { type Dim, type Dims, elementCount, formatDims, isFixed, type Tensor } from "../../tensor/index.ts";
import type { KernelContext, RuleContext } from "../definition.ts";
import { expectDim, mismatch, productOfDims, range, resolveAxes, resolveAxis, unknownDims } from "../dims.ts";
import { listOf, trackedElements, trackedFact } from "../lists.ts";

/** The first input under other dims. */
function viewFact(node: RuleContext, dims: Dims | null): Fact[] {
  return [trackedFact(node.input(0).dtype, dims, trackedElements(node, 0))];
}

/** Serves every operator that changes dims alone. */
export function viewKernel(node: KernelContext): Tensor[] {
  return [{ ...node.tensor(0), dims: node.outputDims(0) }];
}

/** A product of dims, as a number times the dims that are open or 0. */
function factorize(dims: Dims): { count: number; open: Dim[] } {
  const isCounted = (dim: Dim): dim is number => typeof dim === "number" && dim > 0;
  return { count: elementCount(dims.filter(isCounted)), open: dims.filter((dim) => !isCounted(dim)) };
}

/** The size that makes `others` hold as many elements as `dims`, or `undefined` when none can. */
function missingDim(dims: Dims, others: Dims): Dim | undefined {
  const whole = factorize(dims);
  const part = factorize(others);
  for (const dim of part.open) {
    const match = dim === null ? -1 : whole.open.indexOf(dim);
    if (match < 0) return isFixed(dims) && isFixed(others) ? undefined : null;
    whole.open.splice(match, 1);
  }
  const ratio = whole.count / part.count;
  if (whole.open.length > 0) return productOfDims([...whole.open, ratio]);
  if (Number.isInteger(ratio)) return ratio;
  // A name that cancelled may stand for 0, and then any dims fit.
  return isFixed(dims) ? undefined : null;
}

function reshapedDims(data: GraphValue, target: Dims, allowsZero: boolean): Dims {
  const refuse = (why: string): never =>
    mismatch(`${quote(data.name)} ${formatDims(data.dims)} cannot take the shape ${formatDims(target)}: ${why}.`);
  if (target.some((dim) => typeof dim === "number" && dim < -1)) refuse("a size is below -1");
  if (target.indexOf(-1) !== target.lastIndexOf(-1)) refuse("only one size may be -1");
  const isCopied = (axis: number): boolean => target[axis] === 0 && !allowsZero;
  const { dims } = data;
  const result = target.map((dim, axis) => (isCopied(axis) ? (dims?.[axis] ?? null) : dim === -1 ? null : dim));
  if (dims === null) return result;
  if (target.some((_, axis) => axis >= dims.length && isCopied(axis))) refuse("a 0 copies an axis that it lacks");
  const open = target.findIndex((dim) => dim === -1 || dim === null);
  if (open < 0) {
    const differs = isFixed(dims) && isFixed(result) && elementCount(dims) !== elementCount(result);
    return differs ? refuse(`it has ${elementCount(dims)} elements, not ${elementCount(result)}`) : result;
  }
  // A copied axis cancels whatever its size, unless it is empty and an unknown size is not -1.
  if (target[open] === null && dims.includes(0)) return result;
  const size = missingDim(
    dims.filter((_, axis) => !isCopied(axis)),
    result.filter((_, axis) => axis !== open && !isCopied(axis)),
  );
  if (size !== undefined || !isFixed(dims)) return result.with(open, size ?? null);
  return dims.includes(0) ? result.with(open, 0) : refuse(`its ${elementCount(dims)} elements do not divide evenly`);
}

export function reshapeRule(node: RuleContext): Fact[] {
  const target = listOf(node, 1, "shape");
  return viewFact(node, target ? reshapedDims(node.input(0), target, node.attributes.flag("allowzero")) : null);
}

export function flattenRule(node: RuleContext): Fact[] {
  const { dtype, dims } = node.input(0);
  const given = node.attributes.int("axis");
  if (dims === null) return [tensorFact(dtype, [given === 0 ? 1 : null, null])];
  const axis = given === dims.length ? given : resolveAxis(given, dims.length);
  return [tensorFact(dtype, [productOfDims(dims.slice(0, axis)), productOfDims(dims.slice(axis))])];
}

function squeezedDims(data: GraphValue, axes: Dims | undefined): Dims | null {
  const { dims } = data;
  if (dims === null || axes === undefined) return null;
  if (axes.length === 0) return isFixed(dims) ? dims.filter((dim) => dim !== 1) : null;
  if (!isFixed(axes)) return axes.length <= dims.length ? unknownDims(dims.length - axes.length) : null;
  const removed = new Set(axes.map((axis) => resolveAxis(axis, dims.length)));
  for (const axis of removed) expectDim(data, axis, 1);
  return dims.filter((_, axis) => !removed.has(axis));
}

export function squeezeRule(node: RuleContext): Fact[] {
  return viewFact(node, squeezedDims(node.input(0), listOf(node, 1, "axes")));
}

export function unsqueezeRule(node: RuleContext): Fact[] {
  const { dims } = node.input(0);
  const axes = listOf(node, 1, "axes");
  if (dims === null || axes === undefined) return viewFact(node, null);
  const rank = dims.length + axes.length;
  if (!isFixed(axes)) return viewFact(node, unknownDims(rank));
  const added = new Set(resolveAxes(axes, rank));
  let next = 0;
  return viewFact(
    node,
    range(rank).map((axis) => (added.has(axis) ? 1 : dims[next++])),
  );
}
