import { elementCount, formatDims, type Tensor } from "../../tensor/index.ts";
import { softmax } from "../activation/softmax.kernel.ts";
import { type Heads, splitHeads } from "../attention/heads.ts";
import type { KernelContext } from "../definition.ts";
import { mismatch } from "../dims.ts";
import { filled } from "../doubles.ts";
import { matMul } from "../linear/matmul.kernel.ts";
import { concatenate } from "../movement/concat.ts";
import { quantizedInput } from "../quantization/linear.kernel.ts";
import { quantizedMatMul } from "../quantization/products.kernel.ts";
import { copyStrided, numberData } from "../strided.ts";
import { projectionWidths } from "./attention.ts";
import { refuseFeature } from "./delegate.kernel.ts";
import { plus } from "./fused.kernel.ts";
import { addBias, forEachQuery, headsAt, mixValues, scoresOf } from "./heads.kernel.ts";
import { scaledInto } from "./qlinear.kernel.ts";
import { isOn, LOWEST_SCORE, maskPenalty, refuseFlags } from "./settings.ts";

type Visibility = (sequence: number, query: number, key: number) => boolean;

/** A mask is a flag for each key or pair, or each sequence's end, which its start may follow. */
function visibilityOf(mask: Tensor, [batch, , queries, keys]: readonly number[]): Visibility {
  const data = numberData(mask);
  const has = (...dims: number[]): boolean => String(dims) === String(mask.dims);
  if (has(batch) || has(3 * batch + 2)) return (sequence, _, key) => key < data[sequence];
  if (has(2 * batch)) return (sequence, _, key) => key < data[sequence] && key >= data[batch + sequence];
  if (has(batch, keys)) return (sequence, _, key) => data[sequence * keys + key] > 0;
  if (has(batch, queries, keys)) return (sequence, query, key) => data[(sequence * queries + query) * keys + key] > 0;
  // The same penalty on every key changes nothing.
  if (has(batch, 1) || has(1, 1)) return () => true;
  if (mask.dims.length === 4) return refuseFeature("a mask of rank 4");
  const expected = [[batch], [2 * batch], [batch, keys], [batch, queries, keys]].map(formatDims).join(" or ");
  return mismatch(`its mask has the dims ${formatDims(mask.dims)}, expected ${expected}.`);
}

interface Operands {
  readonly projected: readonly Heads[];
  /** The keys and the values of earlier tokens. */
  readonly past: readonly Tensor[] | undefined;
  readonly mask: Tensor | undefined;
  readonly bias: Tensor | undefined;
}

/** The output, all the keys and values, and the masked scores if they are wanted. */
function attend(
  node: KernelContext,
  { projected: [query, ...added], past, mask, bias }: Operands,
): [Tensor, Heads, Heads, Tensor | undefined] {
  const cached = past?.[0].dims[2] ?? 0;
  const [key, value] = added.map((heads, i) => {
    if (past === undefined) return heads;
    return concatenate(
      [past[i], heads],
      2,
      node.allocate("float64", heads.dims.with(2, cached + heads.dims[2])),
    ) as Heads;
  });
  const scores = scoresOf(node, query, key);
  addBias(scores, bias);
  const isVisible = mask && visibilityOf(mask, scores.dims);
  const [penalty, isCausal] = [maskPenalty(node.attributes), isOn(node.attributes, "unidirectional")];
  forEachQuery(scores, (row, sequence, position) => {
    // The last query sees every key, which matters only where there are more new keys than queries.
    const stop = isCausal && position < query.dims[2] - 1 ? cached + position + 1 : row.length;
    for (let i = 0; i < row.length; i++) {
      const added = i >= stop ? LOWEST_SCORE : isVisible?.(sequence, position, i) === false ? penalty : 0;
      // In float32 a large penalty swallows part of a score, which shows when every key is masked.
      if (added !== 0) row[i] = Math.fround(row[i] + added);
    }
  });
  const masked = node.wants(3) ? filled(node.output(3), scores.data) : undefined;
  forEachQuery(scores, softmax);
  return [mixValues(node, scores, value), key, value, masked];
}

function project(node: KernelContext): Tensor {
  const [x, weights, bias] = [node.tensor(0), node.tensor(1), node.optionalTensor(2)];
  const projection = node.allocate("float64", x.dims.with(2, weights.dims[1]));
  if (node.op === "Attention") return plus(matMul(x, weights, projection), [bias], projection);
  const product = quantizedMatMul(node, quantizedInput(node, 0, 3, 6), quantizedInput(node, 1, 4, 7), projection.dims);
  return scaledInto(product, bias, projection);
}

/** Attention and QAttention, which project their input first, and keep keys and values in one tensor. */
export function attention(node: KernelContext): (Tensor | undefined)[] {
  refuseFlags(node.attributes, ["do_rotary", "past_present_share_buffer"]);
  const heads = node.attributes.int("num_heads");
  const projection = project(node);
  const widths = projectionWidths(node.attributes, projection.dims[2]).map(Number);
  const projected = widths.map((width, i) => headsAt(node, projection, i * widths[0], heads, width / heads));
  const [mask, both, bias] = (node.op === "Attention" ? [3, 4, 5] : [5, 8]).map((i) => node.optionalTensor(i));
  const past =
    both &&
    [0, 1].map((half) => {
      const dims = both.dims.slice(1);
      return {
        ...both,
        dims,
        data: numberData(both).subarray(half * elementCount(dims), (half + 1) * elementCount(dims)),
      };
    });
  const [y, key, value] = attend(node, { projected, past, mask, bias });
  if (!node.wants(1)) return [y];
  if (widths[2] !== widths[0]) mismatch("its keys and values differ in width, so one tensor cannot hold both.");
  return [y, concatenate([key, value], 0, node.output(1))];
}

/** MultiHeadAttention's query, key or value, with its part of the bias added. */
function multiHeadOperand(node: KernelContext, index: number): Heads {
  const heads = node.attributes.int("num_heads");
  const holder = node.inputs.slice(0, index + 1).findLastIndex((input) => input !== undefined);
  const source = node.tensor(holder);
  // Keys and values that come split into heads are an earlier call's, and have had their bias.
  if (source.dims.length === 4) return splitHeads(source, heads);
  const [batch, length] = source.dims;
  const [packed, size] = source.dims.length === 5 ? source.dims.slice(3) : [1, source.dims[2] / heads];
  const width = heads * packed * size;
  const split = node.allocate("float64", [batch, heads, length, size]) as Heads;
  copyStrided(source, [length * width, packed * size, width, 1], (index - holder) * size, split);
  const bias = node.optionalTensor(3);
  if (bias === undefined) return split;
  const start = index === 2 ? bias.data.length - heads * size : index * heads * size;
  plus(split, [{ ...bias, dims: [heads, 1, size], data: numberData(bias).subarray(start) }], split);
  return split;
}

export function multiHeadAttention(node: KernelContext): (Tensor | undefined)[] {
  if (node.inputs[8] !== undefined || node.inputs[9] !== undefined)
    refuseFeature("sharing one buffer between past and present");
  const projected = [0, 1, 2].map((index) => multiHeadOperand(node, index));
  const past = node.inputs[6] === undefined ? undefined : [node.tensor(6), node.tensor(7)];
  const [mask, bias] = [node.optionalTensor(4), node.optionalTensor(5)];
  const [y, key, value, scores] = attend(node, { projected, past, mask, bias });
  const present = [key, value].map(({ data }, i) => (node.wants(i + 1) ? filled(node.output(i + 1), data) : undefined));
  return [y, ...present, scores].slice(0, node.outputCount);
}
