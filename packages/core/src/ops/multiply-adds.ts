import type { GraphValue, Node } from "../graph/index.ts";
import type { Dims } from "../tensor/index.ts";
import type { Traits } from "./traits.ts";

/** An open dimension counts as 1, so each figure here is a lower bound. */
function leastCount(dims: Dims | null | undefined): number {
  return dims?.reduce<number>((count, dim) => (typeof dim === "number" ? count * dim : count), 1) ?? 1;
}

export const leastElements = (value: GraphValue | undefined): number => leastCount(value?.dims);

/** The traits of an operator whose data is its first input, and whose weights are at a given position. */
const counting =
  (count: (node: Node, data: Dims | null | undefined, weights: GraphValue | undefined) => number) =>
  (weightsAt = 1): Traits => ({
    isSuperlinear: true,
    multiplyAdds: (node) => count(node, node.inputs[0]?.dims, node.inputs[weightsAt]),
  });

type Counted = (weightsAt?: number) => Traits;

export const convolves: Counted = counting(({ op, outputs }, data, weights) => {
  const filter = leastCount(weights?.dims?.slice(1));
  if (op === "ConvTranspose") return leastCount(data) * filter;
  return Math.max(leastElements(outputs[0]) * filter, leastElements(weights));
});

export const multiplies: Counted = counting(({ outputs, attributes }, data, weights) => {
  const inner = leastCount(attributes.flag("transA") ? data?.slice(-2, -1) : data?.slice(-1));
  return Math.max(leastElements(outputs[0]) * inner, leastElements(weights));
});

export const recurs: Counted = counting(
  ({ inputs }, data, weights) => leastCount(data?.slice(0, 2)) * (leastElements(weights) + leastElements(inputs[2])),
);
