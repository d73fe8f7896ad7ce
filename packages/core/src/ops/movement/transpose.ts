import { type Fact, tensorFact } from "../../graph/index.ts";
import { formatDims, stridesOf, type Tensor } from "../../tensor/index.ts";
import type { KernelContext, NodeContext, RuleContext } from "../definition.ts";
import { badAttribute, dimsOfRank, range } from "../dims.ts";
import { copyStrided } from "../strided.ts";

/** The input axis behind each output axis of a Transpose. */
export function permutationOf({ attributes }: Pick<NodeContext, "attributes">, rank: number): number[] {
  const perm = attributes.optionalInts("perm") ?? range(rank).reverse();
  if (new Set(perm.filter((axis) => axis >= 0 && axis < rank)).size === rank) return perm;
  return badAttribute(`its perm ${formatDims(perm)} is not an order of the axes 0 to ${rank - 1}.`);
}

export function transposeRule(node: RuleContext): Fact[] {
  const data = node.input(0);
  const rank = node.attributes.optionalInts("perm")?.length ?? data.dims?.length;
  if (rank === undefined) return [tensorFact(data.dtype, null)];
  const dims = dimsOfRank(data, rank);
  const permuted = permutationOf(node, rank).map((axis) => dims[axis]);
  return [tensorFact(data.dtype, permuted, data.elements)];
}

export function transposeKernel(node: KernelContext): Tensor[] {
  const data = node.tensor(0);
  const strides = stridesOf(data.dims);
  const permuted = permutationOf(node, strides.length).map((axis) => strides[axis]);
  return [copyStrided(data, permuted, 0, node.output(0))];
}
