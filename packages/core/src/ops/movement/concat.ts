import type { Fact, GraphValue } from "../../graph/index.ts";
import type { Dims, Tensor } from "../../tensor/index.ts";
import type { KernelContext, RuleContext } from "../definition.ts";
import { addDims, dimsOfRank, expectDim, range, resolveAxis } from "../dims.ts";
import { trackedElements, trackedFact } from "../lists.ts";
import { copyRun, splitAtAxis } from "../strided.ts";

/** As in onnxruntime, a part that adds nothing need not match the others: exports start a cache with such a part. */
function addsNothing({ dims }: GraphValue, axis: number): boolean {
  return dims !== null && (dims.at(axis) === 0 || (dims.length === 1 && dims[0] === 0));
}

export function concatenatedDims(parts: readonly GraphValue[], givenAxis: number): Dims | null {
  const filled = parts.filter((part) => !addsNothing(part, givenAxis));
  const counted = filled.length > 0 ? filled : parts.slice(-1);
  const first = counted.find(({ dims }) => dims !== null)?.dims;
  if (!first) return null;
  const axis = resolveAxis(givenAxis, first.length);
  let dims = first.with(axis, 0);
  for (const part of counted) {
    const size = dimsOfRank(part, first.length)[axis];
    dims = dims.map((dim, i) => (i === axis ? addDims(dim, size) : expectDim(part, i, dim)));
  }
  return dims;
}

/** Fills `target` with parts that lie one after another along `axis`. */
export function concatenate(parts: readonly Tensor[], axis: number, target: Tensor): Tensor {
  if (target.data.length === 0) return target;
  const [outer, size, inner] = splitAtAxis(target.dims, resolveAxis(axis, target.dims.length));
  let start = 0;
  for (const part of parts) {
    const length = part.data.length / outer;
    for (let i = 0; i < outer; i++) copyRun(part, i * length, target, i * size * inner + start, length);
    start += length;
  }
  return target;
}

export function concatRule(node: RuleContext): Fact[] {
  const parts = node.inputs.map((_, i) => node.input(i));
  const dims = concatenatedDims(parts, node.attributes.int("axis", 1));
  const lists = dims?.length === 1 ? parts.map((_, i) => trackedElements(node, i)) : [undefined];
  const elements = lists.every((list) => list !== undefined) ? lists.flat() : undefined;
  return [trackedFact(parts.find(({ dtype }) => dtype !== null)?.dtype ?? null, dims, elements)];
}

export function concatKernel(node: KernelContext): Tensor[] {
  const parts = range(node.inputs.length).map((i) => node.tensor(i));
  return [concatenate(parts, node.attributes.int("axis", 1), node.output(0))];
}
