// Exports scale a cache of keys, and repeat its heads, before they multiply by it. Each is a copy of the whole cache for
// every token. A product can read the cache where it lies instead, and fusion then drops the copies.
import { type GraphValue, type Node, permutationOf } from "@sardonyx/core/kit";
import { apply, load } from "../../program/expression.ts";
import { insertAxes, permute, pick, splitAxis, type View } from "../../program/view.ts";
import { sameSizes, times } from "../../sizes/size.ts";
import type { Layout } from "../layout.ts";
import { matrixProduct } from "../product.ts";

const SWAPPED = [0, 1, 3, 2];

/** A right operand `[batch, heads, depth, columns]` as `[batch, shared heads, repeats, depth, columns]` times factors. */
interface Source {
  readonly view: View;
  readonly factors: readonly GraphValue[];
}

/** The heads that a Reshape makes by merging an axis with one along which nothing moves. */
function repeatedHeads(layout: Layout, value: GraphValue): View | undefined {
  if (!value.producer?.is("Reshape")) return undefined;
  const view = layout.view(value.producer.inputs[0]);
  const [batch, shared, repeats, ...matrix] = view.dims;
  const isMerge =
    view.strides[2] === 0 && sameSizes(layout.view(value).dims, [batch, times(shared, repeats), ...matrix]);
  return isMerge ? view : undefined;
}

function sourceOf(layout: Layout, value: GraphValue): Source {
  const node = value.producer;
  const [first, second] = node?.inputs ?? [];
  if (first && node?.is("Transpose") && `${permutationOf(node, 4)}` === `${SWAPPED}`) {
    const { view, factors } = sourceOf(layout, first);
    return { view: permute(view, [0, 1, 2, 4, 3]), factors };
  }
  const isFactor = (other: GraphValue): boolean => layout.view(other).dims.every((size) => size === 1);
  if (first && second && node?.is("Mul") && isFactor(second) && layout.view(first).dims.length === 4) {
    const { view, factors } = sourceOf(layout, first);
    return { view, factors: [...factors, second] };
  }
  return { view: repeatedHeads(layout, value) ?? insertAxes(layout.view(value), 2, [1]), factors: [] };
}

/** Gives nothing for a MatMul that would gain nothing. */
export function attend(layout: Layout, { inputs: [a, b] }: Node): View | undefined {
  const [left, right] = [layout.view(a), layout.view(b)];
  const isByHeads = left.dims.length === 4 && right.dims.length === 4 && left.dims[1] === right.dims[1];
  if (b === undefined || !isByHeads || left.region.dtype !== "float32") return undefined;
  const { view, factors } = sourceOf(layout, b);
  const isScaledInput = factors.length > 0 && view.region.role === "port";
  if (view.dims[2] === 1 && !isScaledInput) return undefined;
  const scaled = factors.reduce(
    (term, factor) =>
      apply(
        "Mul",
        term,
        layout.term(factor, left.dims, (each) => permute(each, [])),
      ),
    load(left),
  );
  const queries = splitAxis(layout.compute(left.dims, scaled), 1, view.dims.slice(1, 3));
  const product = matrixProduct(layout, queries, insertAxes(pick(view, 2, 0), 2, [1]));
  return layout.reshape(product, product.dims.toSpliced(1, 2, left.dims[1]));
}
