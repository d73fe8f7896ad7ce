import type { Tensor } from "../../tensor/index.ts";
import { softmax } from "../activation/softmax.kernel.ts";
import { dotProducts } from "../dot-products.ts";
import { doubles } from "../doubles.ts";
import { copyStrided } from "../strided.ts";

/** Doubles of `[batch, heads, length, size]`. */
export type Heads = Tensor<Float64Array>;

function strided(source: Tensor, dims: readonly number[], strides: readonly number[]): Heads {
  const target: Heads = { dtype: "float64", dims, data: new Float64Array(source.data.length) };
  copyStrided({ ...source, data: doubles(source) }, strides, 0, target);
  return target;
}

/** Takes a tensor of rank 4 as it is, and unpacks one of `[batch, length, heads * size]`. */
export function splitHeads(tensor: Tensor, heads: number): Heads {
  if (tensor.dims.length === 4) return { dtype: "float64", dims: tensor.dims, data: doubles(tensor) };
  const [batch, length, width] = tensor.dims;
  return strided(tensor, [batch, heads, length, width / heads], [length * width, width / heads, width, 1]);
}

/** Undoes `splitHeads` for a tensor that had this rank. */
export function mergeHeads(split: Heads, rank: number): Float64Array {
  if (rank === 4) return split.data;
  const [batch, heads, length, size] = split.dims;
  return strided(split, [batch, length, heads, size], [heads * length * size, size, length * size, 1]).data;
}

export function transposeHeads(split: Heads): Heads {
  const [batch, heads, length, size] = split.dims;
  return strided(split, [batch, heads, size, length], [heads * length * size, length * size, 1, size]);
}

/** Multiplies each head of `a` by the transpose of its head of `b`. Neighbouring heads of `a` share one when `b` has fewer. */
export function multiplyHeads(a: Heads, b: Heads, allocate: (dims: readonly number[]) => Tensor): Heads {
  const [batch, heads, rows, size] = a.dims;
  const [, sharedHeads, columns] = b.dims;
  const dims = [batch, heads, rows, columns];
  const data = doubles(allocate(dims));
  for (let head = 0; head < batch * heads; head++) {
    const shared = Math.floor((head * sharedHeads) / heads);
    dotProducts(
      { data: a.data, start: head * rows * size, count: rows },
      { data: b.data, start: shared * columns * size, count: columns },
      size,
      data.subarray(head * rows * columns),
    );
  }
  return { dtype: "float64", dims, data };
}

/** Softmax along the last axis, in place. A query that may see no key attends to nothing, and so gives zeros. */
export function softmaxRows({ dims, data }: Heads): void {
  const length = dims[3];
  for (let start = 0; start < data.length; start += length) {
    const row = data.subarray(start, start + length);
    if (row.every((score) => score === Number.NEGATIVE_INFINITY)) row.fill(0);
    else softmax(row);
  }
}
