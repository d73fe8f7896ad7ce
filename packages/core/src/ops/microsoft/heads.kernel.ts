import { formatDims, type Tensor } from "../../tensor/index.ts";
import { type Heads, mergeHeads, multiplyHeads, splitHeads, transposeHeads } from "../attention/heads.ts";
import type { KernelContext } from "../definition.ts";
import { mismatch } from "../dims.ts";
import { filled } from "../doubles.ts";
import { mapElements } from "../elementwise/map.ts";
import { copyStrided } from "../strided.ts";

/** The heads that lie side by side in the columns from `first` of a tensor of `[batch, length, width]`. */
export function headsAt(node: KernelContext, source: Tensor, first: number, heads: number, size: number): Heads {
  const [batch, length, width] = source.dims;
  const columns = node.allocate(source.dtype, [batch, length, heads * size]);
  return splitHeads(copyStrided(source, [length * width, width, 1], first, columns), heads);
}

/** The scaled product of each query with each key: `[batch, heads, queries, keys]`. */
export function scoresOf(node: KernelContext, query: Heads, key: Heads): Heads {
  const scores = multiplyHeads(query, key, (dims) => node.allocate("float64", dims));
  const scale = node.attributes.float("scale", 0) || 1 / Math.sqrt(query.dims[3]);
  mapElements(scores, scores, (score: number) => scale * score);
  return scores;
}

/** Visits the scores of each query, which may be changed in place. */
export function forEachQuery(
  { dims: [batch, heads, queries, keys], data }: Heads,
  visit: (row: Float64Array, sequence: number, query: number, head: number) => void,
): void {
  for (let row = 0; row < batch * heads * queries; row++) {
    const head = Math.floor(row / queries);
    visit(data.subarray(row * keys, (row + 1) * keys), Math.floor(head / heads), row % queries, head % heads);
  }
}

/** Adds a bias whose batch and heads may be 1, and whose rows may run past the last key. Like a mask, it rounds. */
export function addBias(scores: Heads, bias: Tensor | undefined): void {
  if (bias === undefined) return;
  const fits = (dim: number, axis: number): boolean =>
    dim === scores.dims[axis] || (axis < 2 ? dim === 1 : axis === 3 && dim > scores.dims[3]);
  if (bias.dims.length !== 4 || !bias.dims.every(fits)) {
    mismatch(`its attention bias has the dims ${formatDims(bias.dims)}, expected ${formatDims(scores.dims)}.`);
  }
  const [batch, heads, queries, keys] = bias.dims;
  forEachQuery(scores, (row, sequence, query, head) => {
    const start = (((sequence % batch) * heads + (head % heads)) * queries + query) * keys;
    for (let key = 0; key < row.length; key++) row[key] = Math.fround(row[key] + Number(bias.data[start + key]));
  });
}

/** The node's first output: each query's mix of the values, with the heads side by side. */
export function mixValues(node: KernelContext, weights: Heads, value: Heads): Tensor {
  const mixed = multiplyHeads(weights, transposeHeads(value), (dims) => node.allocate("float64", dims));
  return filled(node.output(0), mergeHeads(mixed, 3));
}
