import { quote } from "../../errors/index.ts";
import { type Attributes, type Fact, type GraphValue, tensorFact } from "../../graph/index.ts";
import type { Dim } from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import { addDims, badAttribute, dimsOfRank, likeFirstInput, mismatch, multiplyDims } from "../dims.ts";
import { checkBroadcastsTo, checkSingle } from "../elementwise/rules.ts";
import { checkDims, dimsOfLeastRank, divideDim, positiveInt } from "../operand-checks.ts";
import { checkPerChannel } from "../quantization/rules.ts";

function headSize({ name }: GraphValue, width: Dim, heads: number): Dim {
  return divideDim(width, heads, `the last axis of ${quote(name)}`, "heads");
}

/** The widths of the query, the key and the value in Attention's one projection. */
export function projectionWidths(attributes: Attributes, total: Dim): Dim[] {
  const stated = attributes.ints("qkv_hidden_sizes", []);
  if (stated.length === 0) return new Array<Dim>(3).fill(divideDim(total, 3, "the projection", "parts"));
  if (stated.length !== 3 || stated[0] !== stated[1] || stated.some((width) => width < 1)) {
    badAttribute(`the attribute "qkv_hidden_sizes" is [${stated}], expected three widths, the first two equal.`);
  }
  return stated;
}

/** The rule of Attention and QAttention. */
export function attentionRule(node: RuleContext): Fact[] {
  const isQuantized = node.op === "QAttention";
  const [weights, past] = [node.input(1), node.inputs[isQuantized ? 8 : 4]];
  const heads = positiveInt(node.attributes, "num_heads");
  const [batch, length, features] = dimsOfRank(node.input(0), 3);
  const widths = projectionWidths(node.attributes, checkDims(weights, [features, null])[1]);
  const [columns] = checkDims(node.inputs[2], checkDims(weights, [features, widths.reduce(addDims)]).slice(1));
  const [size, , valueSize] = widths.map((width) => headSize(weights, width, heads));
  if (isQuantized) {
    for (const index of [3, 6]) checkSingle(node.inputs[index]);
    for (const index of [4, 7]) checkPerChannel(node.inputs[index], columns);
  }
  const cached = past === undefined ? 0 : checkDims(past, [2, batch, heads, null, size])[3];
  checkDims(past, [2, batch, heads, null, valueSize]);
  const total = node.attributes.flag("past_present_share_buffer") ? cached : addDims(cached, length);
  const dtype = node.input(isQuantized ? 2 : 0).dtype;
  return [tensorFact(dtype, [batch, length, widths[2]]), tensorFact(dtype, [2, batch, heads, total, size])];
}

type HeadDims = [batch: Dim, length: Dim, size: Dim];

/** Reads an operand of MultiHeadAttention: flat, already split into heads, or one of `packed` that lie together. */
function headDims(value: GraphValue, heads: number, batch: Dim, size: Dim, packed: number): HeadDims {
  if (value.dims === null) return [batch, null, size];
  if (value.dims.length === 3) {
    const dims = checkDims(value, [batch, null, multiplyDims(heads, size)]);
    return [dims[0], dims[1], headSize(value, dims[2], heads)];
  }
  const isPacked = value.dims.length === 5;
  const dims = checkDims(value, isPacked ? [batch, null, heads, packed, size] : [batch, heads, null, size]);
  return [dims[0], dims[isPacked ? 1 : 2], dims[dims.length - 1]];
}

export function multiHeadAttentionRule(node: RuleContext): Fact[] {
  const [query, [, key, value, bias, , , pastKey, pastValue, sharedLength]] = [node.input(0), node.inputs];
  const heads = positiveInt(node.attributes, "num_heads");
  if (value === undefined) dimsOfRank(key ?? query, 5);
  const [batch, length, size] = headDims(query, heads, null, null, 3);
  const [, added] = key === undefined ? [batch, length] : headDims(key, heads, batch, size, 2);
  const [, valueCount, valueSize] = value === undefined ? [batch, added, size] : headDims(value, heads, batch, null, 1);
  if (typeof added === "number" && typeof valueCount === "number" && added !== valueCount) {
    mismatch(`it has ${added} keys, but ${valueCount} values.`);
  }
  checkDims(bias, [multiplyDims(heads, [size, size, valueSize].reduce(addDims))]);
  const cached = pastKey === undefined ? 0 : checkDims(pastKey, [batch, heads, null, size])[2];
  checkDims(pastKey && node.input(7), [batch, heads, cached, valueSize]);
  if (pastValue !== undefined) node.input(6);
  const total = sharedLength === undefined ? addDims(cached, added) : cached;
  return [
    tensorFact(query.dtype, [batch, length, multiplyDims(heads, valueSize)]),
    tensorFact(query.dtype, [batch, heads, total, size]),
    tensorFact(query.dtype, [batch, heads, total, valueSize]),
    tensorFact(query.dtype, [batch, heads, length, total]),
  ];
}

export function groupQueryAttentionRule(node: RuleContext): Fact[] {
  const [query, [, key, , pastKey]] = [node.input(0), node.inputs];
  const [heads, sharedHeads] = ["num_heads", "kv_num_heads"].map((name) => positiveInt(node.attributes, name));
  divideDim(heads, sharedHeads, 'the attribute "num_heads"', "key heads");
  if (node.wants(3) && ![1, 2].includes(node.attributes.int("qk_output")))
    badAttribute('its output 3 needs the attribute "qk_output" to be 1 or 2.');
  const [batch, length, width] = dimsOfRank(query, 3);
  const size = headSize(query, width, key === undefined ? heads + 2 * sharedHeads : heads);
  checkDims(key && node.input(2), checkDims(key, [batch, null, multiplyDims(sharedHeads, size)]));
  checkSingle(node.input(6));
  checkDims(node.inputs[8], checkDims(node.inputs[7], [null, null]));
  checkBroadcastsTo(node.inputs[9], [batch, length]);
  checkDims(node.inputs[11], [heads]);
  for (const weights of node.inputs.slice(14, 16)) checkDims(weights, [size]);
  const isCachePacked = node.attributes.int("kv_cache_bit_width", 0) === 4;
  const cache = checkDims(
    pastKey && node.input(4),
    checkDims(pastKey, [batch, sharedHeads, null, isCachePacked ? null : size]),
  );
  // A past that is longer than the whole sequence is a buffer with room to spare, and keeps its size.
  const [cached, total] = [pastKey === undefined ? 0 : cache[2], node.elements(6)?.[0] ?? null];
  const grown = typeof cached === "number" && typeof total === "number" ? Math.max(cached, total) : null;
  const present = tensorFact(
    (pastKey ?? query).dtype,
    cache.with(2, node.attributes.flag("sliding_window_cache") ? cached : grown),
  );
  const scores = tensorFact(query.dtype, [batch, heads, length, total]);
  return [tensorFact(query.dtype, [batch, length, multiplyDims(heads, size)]), present, present, scores];
}

export function rotaryEmbeddingRule(node: RuleContext): Fact[] {
  const [x, positions] = [node.input(0), node.input(1)];
  const dims = dimsOfLeastRank(x, 3);
  if (dims !== null) checkBroadcastsTo(positions, [dimsOfRank(x, Math.min(dims.length, 4))[0], dims[dims.length - 2]]);
  checkDims(node.input(3), dimsOfRank(node.input(2), 2));
  return likeFirstInput(node);
}
