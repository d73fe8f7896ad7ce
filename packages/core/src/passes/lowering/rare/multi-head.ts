import type { GraphValue, Node } from "../../../graph/index.ts";
import { range } from "../../../ops/index.ts";
import { projectionWidths } from "../../../ops/microsoft/attention.ts";
import { isOn, LOWEST_SCORE, maskPenalty, refuseFlags, rotatedCount } from "../../../ops/microsoft/settings.ts";
import type { Dim, Dims } from "../../../tensor/index.ts";
import { type Composer, dimsOf, dtypeOf, fixedDim, need, rankOf, type Size } from "../../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";
import { appended, causalMask, mergeHeads, rotated, scoresOf, splitHeads } from "./heads.ts";
import { realProduct } from "./qlinear.ts";

export const scaleOf = ({ attributes }: Node): number | undefined => attributes.float("scale", 0) || undefined;

/** Declines a value with an axis that is known to have none of the sizes allowed for it, and might just broadcast. */
function needSizes({ dims }: GraphValue, allowed: readonly Dims[]): void {
  const fits = (dim: Dim, axis: number): boolean =>
    typeof dim !== "number" || allowed[axis].some((size) => typeof size !== "number" || size === dim);
  need(dims?.length === allowed.length && dims.every(fits));
}

/** A mask is a flag for each key or pair, or each sequence's end, which its start may follow. */
function visibleKeys(g: Composer, mask: GraphValue, scores: GraphValue): GraphValue {
  const [sequences, , queries, keys] = dimsOf(scores);
  if (rankOf(mask) > 2) {
    needSizes(mask, [[sequences], [queries], [keys]]);
    return g.unsqueeze(g.math("Greater", mask, 0), 1);
  }
  if (rankOf(mask) === 2) {
    needSizes(mask, mask.dims?.[1] === 1 ? [[sequences, 1], [1]] : [[sequences], [keys]]);
    const flags = g.unsqueeze(g.math("Greater", mask, 0), 1, 2);
    if (keys !== null && mask.dims?.[1] === keys) return flags;
    // One flag for several keys hides none.
    return g.math("Or", flags, g.math("Less", g.count(g.size(mask, 1)), g.count(g.size(scores, 3))));
  }
  const [batch, positions] = [g.size(scores, 0), g.iota(g.size(scores, 3), 0, "int32")];
  if (typeof batch === "number") needSizes(mask, [[batch, 2 * batch, 3 * batch + 2]]);
  const twice = g.product([batch, 2]);
  const hasStarts = g.math("Equal", g.count(g.size(mask, 0)), g.count(twice));
  const starts = g.where(hasStarts, g.slice(g.concat([mask, mask], 0), 0, batch, twice), 0);
  const [first, end] = [starts, g.slice(mask, 0, 0, batch)].map((bounds) => g.unsqueeze(bounds, 1, 2, 3));
  return g.math("And", g.math("GreaterOrEqual", positions, first), g.math("Less", positions, end));
}

/** A bias may have columns past the last key. */
export function biased(g: Composer, scores: GraphValue, bias: GraphValue | undefined): GraphValue {
  if (bias === undefined) return scores;
  const [sequences, heads, queries, keys] = dimsOf(scores);
  const fitted = g.slice(bias, 3, 0, g.size(scores, 3));
  needSizes(fitted, [[sequences, 1], [heads, 1], [queries], [keys]]);
  return g.plus(scores, fitted);
}

/** What the masks add to the scores. The causal one takes the place of the other, and its last query sees every key. */
function penalties(
  g: Composer,
  { attributes }: Node,
  scores: GraphValue,
  cached: Size,
  mask?: GraphValue,
): GraphValue | undefined {
  const none = g.scalar(dtypeOf(scores), 0);
  const visible = mask && visibleKeys(g, mask, scores);
  const padding = visible && g.where(visible, none, maskPenalty(attributes));
  if (!isOn(attributes, "unidirectional")) return padding;
  const queries = g.size(scores, 2);
  const isLast = g.math("Equal", g.plus(g.iota(queries, 1), 1), g.count(queries));
  return g.where(g.math("Or", isLast, causalMask(g, scores, g.count(cached))), padding ?? none, LOWEST_SCORE);
}

/** The output, all the keys and values, and the masked scores. `past` has the earlier keys and values. */
function attend(
  g: Composer,
  node: Node,
  [query, ...added]: GraphValue[],
  past: readonly GraphValue[],
  mask?: GraphValue,
  bias?: GraphValue,
): GraphValue[] {
  const [key, value] = added.map((current, i) => appended(g, past[i], current));
  const raw = biased(g, scoresOf(g, query, key, scaleOf(node)), bias);
  const scores = g.plus(raw, penalties(g, node, raw, past[0] ? g.size(past[0], 2) : 0, mask));
  return [mergeHeads(g, g.matMul(g.op("Softmax", [scores]), value)), key, value, scores];
}

/** Attention and QAttention, whose projection holds queries, keys and values side by side. */
function attendProjected(
  g: Composer,
  node: Node,
  projection: GraphValue,
  [mask, past, bias]: readonly GraphValue[],
): GraphValue[] {
  const { attributes } = node;
  refuseFlags(attributes, ["do_rotary", "past_present_share_buffer"]);
  const widths = projectionWidths(attributes, fixedDim(projection, 2)).map(Number);
  const heads = widths.map((width, i) =>
    splitHeads(g, g.slice(projection, 2, i * widths[0], i * widths[0] + width), attributes.int("num_heads")),
  );
  const [y, key, value] = attend(g, node, heads, past ? [0, 1].map((i) => g.gather(past, g.count(i))) : [], mask, bias);
  return node.outputNames[1]
    ? [
        y,
        g.concat(
          [key, value].map((half) => g.unsqueeze(half, 0)),
          0,
        ),
      ]
    : [y];
}

const multiHeadAttention: Expansion = (g, inputs, node) => {
  const [, , , bias, mask, scoreBias, pastKey, pastValue] = inputs;
  need(inputs[8] === undefined && inputs[9] === undefined);
  const count = node.attributes.int("num_heads");
  const operands = range(3).map((index) => {
    const holder = inputs.slice(0, index + 1).findLastIndex((input) => input !== undefined);
    const source = inputs[holder];
    // Keys and values that come split into heads are an earlier call's, and have had their bias.
    if (rankOf(source) === 4) return source;
    const heads =
      rankOf(source) === 3
        ? splitHeads(g, source, count)
        : g.transpose(g.gather(source, g.count(index - holder), 3), [0, 2, 1, 3]);
    if (bias === undefined) return heads;
    const width = count * fixedDim(heads, 3);
    const start = index === 2 ? fixedDim(bias, 0) - width : index * width;
    return g.plus(heads, g.reshape(g.slice(bias, 0, start, start + width), [count, 1, -1]));
  });
  return attend(g, node, operands, [pastKey, pastValue], mask, scoreBias);
};

/** The position of each of `length` tokens. `positions` has them, or is one offset from which they count. */
export function tokenPositions(g: Composer, positions: GraphValue, length: Size): GraphValue {
  const count = g.product(g.sizes(positions));
  const counted = g.where(g.math("Equal", g.count(count), 1), g.iota(length), 0);
  return g.plus(rankOf(positions) < 2 ? g.reshape(positions, [1, count]) : positions, counted);
}

/** Rotates heads by the angles at `tokens`, which is `[batch, length]`. */
export function rotatedAt(
  g: Composer,
  { attributes }: Node,
  heads: GraphValue,
  tokens: GraphValue,
  caches: readonly GraphValue[],
  interleaved: boolean,
): GraphValue {
  const [rows, width] = [g.size(caches[0], 0), fixedDim(caches[0], 1)];
  const angles = rotatedCount(attributes, fixedDim(heads, 3), width) / 2;
  // A cache that is wider than the angles is read as if they lay end to end in it, as onnxruntime does.
  const tableOf = (cache: GraphValue): GraphValue =>
    angles === width
      ? cache
      : g.reshape(g.slice(g.reshape(cache, [-1]), 0, 0, g.product([rows, angles])), [rows, angles]);
  const [cos, sin] = caches.map((cache) => g.unsqueeze(g.gather(tableOf(cache), g.fromStartOnly(tokens, rows)), 1));
  return rotated(g, heads, cos, sin, interleaved);
}

const rotaryEmbedding: Expansion = (g, [x, positions, ...caches], node) => {
  const tokens = tokenPositions(g, positions, g.size(x, -2));
  const rotate = (heads: GraphValue): GraphValue =>
    rotatedAt(g, node, heads, tokens, caches, isOn(node.attributes, "interleaved"));
  if (rankOf(x) === 4) return rotate(x);
  const count = node.attributes.int("num_heads", 0) || fixedDim(x, 2) / (2 * fixedDim(caches[0], 1));
  return mergeHeads(g, rotate(splitHeads(g, x, count)));
};

export const multiHead: Expansions = inFloat32({
  MultiHeadAttention: multiHeadAttention,
  RotaryEmbedding: rotaryEmbedding,
  Attention: (g, [x, weights, bias, ...rest], node) =>
    attendProjected(g, node, g.plus(g.matMul(x, weights), bias), rest),
  QAttention: (g, [x, w, bias, xScale, wScale, mask, xZero, wZero, past], node) =>
    attendProjected(g, node, g.plus(realProduct(g, [x, xScale, xZero], [w, wScale, wZero]), bias), [mask, past]),
});
