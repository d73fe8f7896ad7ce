import type { GraphValue } from "../../../graph/index.ts";
import { attentionReach } from "../../../ops/attention/rules.ts";
import { inlineGraph, range } from "../../../ops/index.ts";
import { type Composer, dtypeOf, fixedDim, rankOf } from "../../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";
import { fromStart } from "../../match.ts";
import {
  appended,
  causalMask,
  groupedMatMul,
  masked,
  mergeHeads,
  rotated,
  scoresOf,
  softCapped,
  splitHeads,
} from "./heads.ts";
import { linearAttention } from "./linear-attention.ts";

const FLOAT64 = 11;

/** A mask that is shorter than the keys hides the rest. */
function withMask(g: Composer, scores: GraphValue, mask: GraphValue): GraphValue {
  const dtype = dtypeOf(scores);
  const bias = mask.dtype === "bool" ? g.where(mask, g.scalar(dtype, 0), -Infinity) : g.cast(mask, dtype);
  const missing = mask.dims?.length === 0 ? 0 : g.combine("Sub", g.size(scores, 3), g.size(mask, -1));
  return g.plus(scores, missing === 0 ? bias : g.pad(bias, -1, 0, missing, -Infinity));
}

const attention: Expansion = (g, [q, k, v, mask, pastKey, pastValue, lengths], { attributes }) => {
  const isPacked = rankOf(q) === 3;
  const heads = (x: GraphValue, count: string): GraphValue => (isPacked ? splitHeads(g, x, attributes.int(count)) : x);
  const key = appended(g, pastKey, heads(k, "kv_num_heads"));
  const value = appended(g, pastValue, heads(v, "kv_num_heads"));
  const raw = scoresOf(g, heads(q, "q_num_heads"), key, attributes.optional("scale", "float"));
  const capped = softCapped(g, raw, attributes.float("softcap"));
  let scores = mask ? withMask(g, capped, mask) : capped;
  const ends = lengths && g.unsqueeze(g.checkedLengths(lengths, g.size(key, 2)), 1, 2, 3);
  // A cache that is kept outside the node ends with the queries' own keys.
  const past = ends ? g.minus(ends, g.count(g.size(raw, 2))) : g.count(pastKey ? g.size(pastKey, 2) : 0);
  const [before, after] = attentionReach(attributes);
  if (after < Infinity) scores = masked(g, scores, causalMask(g, raw, g.plus(past, after)));
  if (before < Infinity) scores = masked(g, scores, g.math("Not", causalMask(g, raw, g.minus(past, before + 1))));
  if (ends) scores = masked(g, scores, g.math("Less", g.iota(g.size(key, 2)), ends));
  const shares = g.op("Softmax", [scores]);
  // A query that may see no key gives zeros.
  const weights =
    mask || ends || before < Infinity
      ? g.where(g.math("Equal", g.reduce("Max", scores, [-1]), -Infinity), 0, shares)
      : shares;
  const y = groupedMatMul(g, g.cast(weights, dtypeOf(value)), value);
  const stages = [raw, capped, scores, weights];
  return [isPacked ? mergeHeads(g, y) : y, key, value, stages[attributes.int("qk_matmul_output_mode")]];
};

const flexAttention: Expansion = (g, [query, key, value], { attributes }) => {
  const modified = (name: string, x: GraphValue): GraphValue => {
    const body = attributes.optional(name, "graph");
    return body ? inlineGraph(g, body, [g.cast(x, body.inputs[0].dtype ?? dtypeOf(x))])[0] : x;
  };
  const raw = scoresOf(g, query, key, attributes.optional("scale", "float"));
  const scores = attributes.int("softmax_precision", 0) === FLOAT64 ? g.cast(raw, "float64") : raw;
  const weights = modified("prob_mod", g.op("Softmax", [modified("score_mod", scores)], { axis: -1 }));
  return groupedMatMul(g, g.cast(weights, dtypeOf(value)), value);
};

const rotaryEmbedding: Expansion = (g, [x, cosines, sines, positions], { attributes }) => {
  const isPacked = rankOf(x) === 3;
  const [cos, sin] = [cosines, sines].map((table) =>
    g.unsqueeze(positions ? g.gather(table, g.fromStartOnly(positions, g.size(table, 0))) : table, 1),
  );
  const heads = isPacked ? splitHeads(g, x, attributes.int("num_heads")) : x;
  const y = rotated(g, heads, cos, sin, attributes.flag("interleaved"));
  return isPacked ? mergeHeads(g, y) : y;
};

const causalConv: Expansion = (g, [x, weights, bias, past], { attributes }) => {
  const dilation = attributes.int("dilation", 1);
  const padded = past ? g.concat([past, x], 2) : g.pad(x, 2, (fixedDim(weights, 2) - 1) * dilation, 0);
  if (x.dims?.[2] === 0) return [x, padded];
  const convolved = (whole: GraphValue): GraphValue =>
    g.op("Conv", [whole, weights, bias], { group: fixedDim(weights, 0), dilations: [dilation] });
  // An open length may be 0, and a Conv needs room for one window.
  const length = g.size(x, 2);
  const y = typeof length === "number" ? convolved(padded) : g.slice(convolved(g.pad(padded, 2, 0, 1)), 2, 0, length);
  const activated = attributes.string("activation") === "none" ? y : g.times(y, g.math("Sigmoid", y));
  return [activated, g.slice(padded, 2, g.size(x, 2))];
};

const tensorScatter: Expansion = (g, [cache, update, starts], { attributes }) => {
  const rank = rankOf(cache);
  const axis = fromStart(attributes.int("axis"), rank);
  const offsets = g.iota(g.size(update, axis), rank - axis - 1);
  const linear = starts ? g.plus(offsets, g.unsqueeze(starts, ...range(rank - 1, 1))) : offsets;
  const wraps = attributes.string("mode") === "circular";
  const size = g.size(cache, axis);
  const wrapped = wraps ? g.where(g.math("Less", linear, 0), linear, g.math("Mod", linear, g.count(size))) : linear;
  const positions = g.fromStartOnly(wrapped, size);
  return g.op("ScatterElements", [cache, g.expand(positions, g.sizes(update)), update], { axis });
};

export const expansions: Expansions = {
  TensorScatter: tensorScatter,
  ...inFloat32({
    Attention: attention,
    RotaryEmbedding: rotaryEmbedding,
    LinearAttention: linearAttention,
    CausalConvWithState: causalConv,
    "ai.onnx.preview.FlexAttention": flexAttention,
  }),
};
