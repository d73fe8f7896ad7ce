import { type Fact, tensorFact } from "../../graph/index.ts";
import { type Dim, type Dims, formatDims, isFixed, type Tensor } from "../../tensor/index.ts";
import type { KernelContext, RuleContext } from "../definition.ts";
import { badAttribute, mismatch, range, resolveAxis, unknownDims } from "../dims.ts";
import { listOf, trackedElements, trackedFact } from "../lists.ts";
import { copyRun, splitAtAxis } from "../strided.ts";

export function checkSplitSizes(sizes: readonly number[], size: number): void {
  if (sizes.every((part) => part >= 0) && sizes.reduce((sum, part) => sum + part, 0) === size) return;
  mismatch(`the sizes ${formatDims(sizes)} do not split an axis of size ${size}.`);
}

/** `count` parts of the size `chunk`, but for those at the end, which take what is left. */
export function chunkSizes(size: number, chunk: number, count: number): number[] {
  return range(count).map((i) => Math.max(Math.min(chunk, size - i * chunk), 0));
}

function equalSizes({ outputCount, opset, attributes }: RuleContext, size: Dim): Dims {
  const count = attributes.int("num_outputs", outputCount);
  if (count !== outputCount) badAttribute(`its num_outputs is ${count}, but it has ${outputCount} outputs.`);
  if (typeof size !== "number") return count === 1 ? [size] : unknownDims(count);
  if (opset < 18 && size % count !== 0) mismatch(`an axis of size ${size} does not split into ${count} equal parts.`);
  return chunkSizes(size, Math.ceil(size / count), count);
}

function splitSizes(node: RuleContext, size: Dim): Dims {
  const sizes = listOf(node, 1, "split") ?? unknownDims(node.outputCount);
  if (sizes.length === 0) return equalSizes(node, size);
  if (sizes.length !== node.outputCount) mismatch(`it has ${sizes.length} sizes for ${node.outputCount} outputs.`);
  if (isFixed(sizes) && typeof size === "number") checkSplitSizes(sizes, size);
  return sizes;
}

export function splitRule(node: RuleContext): Fact[] {
  const { dtype, dims } = node.input(0);
  if (dims === null) return range(node.outputCount).map(() => tensorFact(dtype, null));
  const axis = resolveAxis(node.attributes.int("axis", 0), dims.length);
  const sizes = splitSizes(node, dims[axis]);
  const remaining = isFixed(sizes) ? trackedElements(node, 0)?.slice() : undefined;
  return sizes.map((size) => trackedFact(dtype, dims.with(axis, size), remaining?.splice(0, Number(size))));
}

/** Fills `parts` with the pieces that lie one after another along an axis of `source`. */
export function splitInto(source: Tensor, axis: number, parts: Tensor[]): Tensor[] {
  if (source.data.length === 0) return parts;
  const [outer, size, inner] = splitAtAxis(source.dims, resolveAxis(axis, source.dims.length));
  let start = 0;
  for (const part of parts) {
    const length = part.data.length / outer;
    for (let i = 0; i < outer; i++) copyRun(source, i * size * inner + start, part, i * length, length);
    start += length;
  }
  return parts;
}

export function splitKernel(node: KernelContext): Tensor[] {
  const parts = range(node.outputCount).map((i) => node.output(i));
  return splitInto(node.tensor(0), node.attributes.int("axis", 0), parts);
}
