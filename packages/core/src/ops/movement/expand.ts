import { type Fact, tensorFact } from "../../graph/index.ts";
import type { Dims, Tensor } from "../../tensor/index.ts";
import type { KernelContext, RuleContext } from "../definition.ts";
import { broadcastDims, dimsOfRank, multiplyDims, range, resolveAxis, unknownDims } from "../dims.ts";
import { listOf, trackedElements, trackedFact } from "../lists.ts";
import { MOST_TRACKED_ELEMENTS } from "../rule-context.ts";
import { broadcastStrides, copyMapped, copyStrided } from "../strided.ts";

/** The first input, repeated until it fills `dims`. */
function repeatedFact(node: RuleContext, dims: Dims | null): Fact[] {
  const source = trackedElements(node, 0);
  const length = dims?.length === 0 ? 1 : dims?.[0];
  const isShort = source !== undefined && typeof length === "number" && length <= MOST_TRACKED_ELEMENTS;
  return [
    trackedFact(node.input(0).dtype, dims, isShort ? range(length).map((i) => source[i % source.length]) : undefined),
  ];
}

export function expandRule(node: RuleContext): Fact[] {
  return repeatedFact(node, broadcastDims(node.input(0).dims, listOf(node, 1) ?? null));
}

export function expandKernel(node: KernelContext): Tensor[] {
  const data = node.tensor(0);
  const output = node.output(0);
  return [copyStrided(data, broadcastStrides(data.dims, output.dims.length), 0, output)];
}

/** Before opset 6, Tile repeats along one axis, which its third input names. */
function repeatsAlongOneAxis(node: RuleContext, rank: number): Dims {
  const axis = node.numbers(2)?.[0];
  if (axis === undefined) return unknownDims(rank);
  return unknownDims(rank)
    .fill(1)
    .with(resolveAxis(axis, rank), node.numbers(1)?.[0] ?? null);
}

export function tileRule(node: RuleContext): Fact[] {
  const data = node.input(0);
  const repeats = node.opset < 6 ? data.dims && repeatsAlongOneAxis(node, data.dims.length) : listOf(node, 1);
  if (!repeats) return [tensorFact(data.dtype, data.dims && unknownDims(data.dims.length))];
  const dims = dimsOfRank(data, repeats.length).map((dim, axis) => multiplyDims(dim, repeats[axis]));
  return repeatedFact(node, dims);
}

export function tileKernel(node: KernelContext): Tensor[] {
  const data = node.tensor(0);
  return [copyMapped(data, (axis, index) => index % data.dims[axis], node.output(0))];
}
