import type { GraphValue, Node } from "../../../graph/index.ts";
import { range } from "../../../ops/index.ts";
import { type Composer, fixedDim, need, rankOf } from "../../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";
import { appended, causalMask, masked, mergeHeads, rotated, scoresOf, splitHeads } from "./heads.ts";
import { realProduct } from "./qlinear.ts";

const DEFAULT_MASK_PENALTY = -10000;

export const scaleOf = ({ attributes }: Node): number | undefined => attributes.float("scale", 0) || undefined;

/** A mask is a flag for each key or pair, or each sequence's end, which its start may follow. */
function visibleKeys(g: Composer, mask: GraphValue, scores: GraphValue): GraphValue | undefined {
  const rank = rankOf(mask);
  if (rank === 2 && mask.dims?.[1] === 1) return undefined;
  if (rank > 1) return g.unsqueeze(g.math("Greater", mask, 0), ...range(need(rank < 4 && 4 - rank), 1));
  const [batch, keys] = [fixedDim(scores, 0), g.iota(g.size(scores, 3), 0, "int32")];
  const bound = (i: number): GraphValue => g.unsqueeze(g.slice(mask, 0, i * batch, (i + 1) * batch), 1, 2, 3);
  const beforeEnd = g.math("Less", keys, bound(0));
  return fixedDim(mask, 0) === 2 * batch
    ? g.math("And", beforeEnd, g.math("GreaterOrEqual", keys, bound(1)))
    : beforeEnd;
}

/** A bias may have columns past the last key. */
export function biased(g: Composer, scores: GraphValue, bias: GraphValue | undefined): GraphValue {
  return g.plus(scores, bias && g.slice(bias, 3, 0, g.size(scores, 3)));
}

/** The output, and all the keys and values. `past` has the earlier keys and values. */
function attend(
  g: Composer,
  node: Node,
  [query, ...added]: GraphValue[],
  past: readonly GraphValue[],
  mask?: GraphValue,
  bias?: GraphValue,
): GraphValue[] {
  const [key, value] = added.map((current, i) => appended(g, past[i], current));
  let scores = biased(g, scoresOf(g, query, key, scaleOf(node)), bias);
  const visible = mask && visibleKeys(g, mask, scores);
  if (visible) scores = masked(g, scores, visible, node.attributes.float("mask_filter_value", DEFAULT_MASK_PENALTY));
  if (node.attributes.flag("unidirectional")) {
    const isLone = g.math("Equal", g.count(g.size(query, 2)), 1);
    scores = masked(g, scores, g.math("Or", isLone, causalMask(g, scores, g.count(past[0] ? g.size(past[0], 2) : 0))));
  }
  return [mergeHeads(g, g.matMul(g.op("Softmax", [scores]), value)), key, value];
}

/** Attention and QAttention, whose projection holds queries, keys and values side by side. */
function attendProjected(
  g: Composer,
  node: Node,
  projection: GraphValue,
  [mask, past, bias]: readonly GraphValue[],
): GraphValue[] {
  const { attributes } = node;
  need(!attributes.flag("do_rotary") && !attributes.flag("past_present_share_buffer"));
  const widths = attributes.ints("qkv_hidden_sizes", range(3).fill(fixedDim(projection, 2) / 3));
  const heads = widths.map((width, i) =>
    splitHeads(g, g.slice(projection, 2, i * widths[0], i * widths[0] + width), attributes.int("num_heads")),
  );
  const [y, ...present] = attend(g, node, heads, past ? [0, 1].map((i) => g.gather(past, g.count(i))) : [], mask, bias);
  return node.outputNames[1]
    ? [
        y,
        g.concat(
          present.map((half) => g.unsqueeze(half, 0)),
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

/** `positions` is `[batch, length]`, or one offset from which the tokens count. */
export function rotatedAt(
  g: Composer,
  heads: GraphValue,
  positions: GraphValue,
  tables: readonly GraphValue[],
  interleaved: boolean,
): GraphValue {
  const isOffset = positions.dims?.every((dim) => dim === 1);
  const tokens = isOffset
    ? g.plus(g.iota(g.size(heads, 2)), g.reshape(positions, [1, 1]))
    : need(rankOf(positions) === 2 && positions);
  const [cos, sin] = tables.map((table) => g.unsqueeze(g.gather(table, g.fromStartOnly(tokens, g.size(table, 0))), 1));
  return rotated(g, heads, cos, sin, interleaved);
}

const rotaryEmbedding: Expansion = (g, [x, positions, ...caches], { attributes }) => {
  const angles = attributes.int("rotary_embedding_dim", 0) / 2 || fixedDim(caches[0], 1);
  const tables = caches.map((cache) => g.slice(cache, 1, 0, angles));
  const rotate = (heads: GraphValue): GraphValue =>
    rotatedAt(g, heads, positions, tables, attributes.flag("interleaved"));
  if (rankOf(x) === 4) return rotate(x);
  return mergeHeads(
    g,
    rotate(splitHeads(g, x, attributes.int("num_heads", 0) || fixedDim(x, 2) / (2 * fixedDim(caches[0], 1)))),
  );
};

export const multiHead: Expansions = inFloat32({
  MultiHeadAttention: multiHeadAttention,
  RotaryEmbedding: rotaryEmbedding,
  Attention: (g, [x, weights, bias, ...rest], node) =>
    attendProjected(g, node, g.plus(g.matMul(x, weights), bias), rest),
  QAttention: (g, [x, w, bias, xScale, wScale, mask, xZero, wZero, past], node) =>
    attendProjected(g, node, g.plus(realProduct(g, [x, xScale, xZero], [w, wScale, wZero]), bias), [mask, past]),
});
