import type { GraphValue, Node } from "../../../graph/index.ts";
import { checkPlainCache, isOn, normEpsilon } from "../../../ops/microsoft/settings.ts";
import { type Composer, dtypeOf, fixedDim, need, type Size } from "../../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";
import { scalarOf } from "../../match.ts";
import { inverseRms } from "./fused.ts";
import { appended, groupedMatMul, masked, mergeHeads, scoresOf, softCapped, splitHeads } from "./heads.ts";
import { biased, rotatedAt, scaleOf, tokenPositions } from "./multi-head.ts";

/** Where each sequence's new tokens start in its cache, and how many it has afterwards. Both are `[batch, 1, 1, 1]`. */
interface Span {
  /** A scalar, unless the node never takes its tokens for a first prompt. */
  readonly isFirstPrompt: GraphValue | undefined;
  readonly start: GraphValue;
  readonly end: GraphValue;
}

function projectedHeads(g: Composer, [query, key, value]: readonly GraphValue[], { attributes }: Node): GraphValue[] {
  const [heads, shared] = [attributes.int("num_heads"), attributes.int("kv_num_heads")];
  if (key !== undefined) return [splitHeads(g, query, heads), splitHeads(g, key, shared), splitHeads(g, value, shared)];
  const all = splitHeads(g, query, heads + 2 * shared);
  return [g.slice(all, 1, 0, heads), g.slice(all, 1, heads, heads + shared), g.slice(all, 1, heads + shared)];
}

/** Each sequence's past, its new tokens, then zeros. A past that is longer than `total` keeps its size. */
function presentOf(g: Composer, past: GraphValue | undefined, added: GraphValue, span: Span, total: Size): GraphValue {
  const [cached, length] = [past ? g.size(past, 2) : 0, g.size(added, 2)];
  // A layer that shares another's cache has no new tokens.
  const start = g.where(g.math("Equal", g.count(length), 0), span.end, span.start);
  const kept = g.checkedLengths(start, cached);
  const slots = g.iota(g.combine("Max", cached, total), 1);
  const fresh = g.plus(g.math("Min", g.minus(slots, kept), g.count(length)), g.count(cached));
  const sources = g.expand(g.where(g.math("Less", slots, kept), slots, fresh), [1, fixedDim(added, 1), 1, 1]);
  return g.op("GatherND", [appended(g, past, g.pad(added, 2, 0, 1)), sources], { batch_dims: 2 });
}

function visibleKeys(g: Composer, scores: GraphValue, { start, end }: Span, { attributes }: Node): GraphValue {
  const keys = g.iota(g.size(scores, 3));
  const stop =
    attributes.int("causal", 1) === 0
      ? end
      : g.math("Min", g.plus(g.plus(start, 1), g.iota(g.size(scores, 2), 1)), end);
  const window = attributes.int("local_window_size");
  const before = g.math("Less", keys, stop);
  return window < 0 ? before : g.math("And", before, g.math("GreaterOrEqual", keys, g.minus(stop, window)));
}

/** A sink takes part in the softmax like one more key, whose value is zero. A query that may see no key gives zeros. */
function weightsOf(g: Composer, scores: GraphValue, sink: GraphValue | undefined, mayHideAll: boolean): GraphValue {
  if (sink === undefined) {
    const shares = g.op("Softmax", [scores]);
    return mayHideAll ? g.where(g.math("Equal", g.reduce("Max", scores, [-1]), -Infinity), 0, shares) : shares;
  }
  const column = g.expand(g.reshape(sink, [-1, 1, 1]), g.sizes(scores).with(3, 1));
  return g.slice(g.op("Softmax", [g.concat([scores, column], 3)]), 3, 0, -1);
}

/** A first prompt starts at 0, and may be padded on the right. `counts` says how many of the new tokens are not padding. */
function spanOf(g: Composer, inputs: readonly GraphValue[], total: Size): Span {
  const [lastPositions, counts] = [inputs[5], inputs[16]];
  const perSequence = (list: GraphValue): GraphValue => g.reshape(g.cast(list, "int64"), [-1, 1, 1, 1]);
  const length = g.size(inputs[0], 1);
  const end = g.checkedLengths(g.plus(perSequence(lastPositions), 1), total);
  const isFirstPrompt = counts ? undefined : g.math("Equal", g.count(length), g.count(total));
  const added = isFirstPrompt
    ? g.where(isFirstPrompt, end, g.count(length))
    : g.checkedLengths(perSequence(counts), length);
  return { isFirstPrompt, start: g.minus(end, added), end };
}

/** Of the positions that a first prompt is given, only the first counts. A chunk's padding takes 0, which every cache has. */
function positionsOf(
  g: Composer,
  given: GraphValue | undefined,
  { isFirstPrompt, start, end }: Span,
  length: Size,
): GraphValue {
  if (given === undefined) {
    const counted = g.plus(start, g.iota(length));
    const tokens = isFirstPrompt ? counted : g.where(g.math("Less", counted, end), counted, 0);
    return g.reshape(tokens, [g.size(counted, 0), length]);
  }
  const tokens = tokenPositions(g, given, length);
  const first = g.slice(g.slice(tokens, 0, 0, 1), 1, 0, 1);
  return isFirstPrompt ? g.where(isFirstPrompt, g.plus(first, g.iota(length)), tokens) : tokens;
}

/** The span of a node that `onlyAppends`, which follows from dims alone. */
function appendedSpan(g: Composer, [query, , , past]: readonly GraphValue[]): Span & { total: Size } {
  const [cached, total] = [g.size(past, 2), g.combine("Add", g.size(past, 2), g.size(query, 1))];
  const perSequence = (size: Size): GraphValue => g.reshape(g.count(size), [1, 1, 1, 1]);
  return {
    isFirstPrompt: g.math("Equal", g.count(cached), 0),
    start: perSequence(cached),
    end: perSequence(total),
    total,
  };
}

function attend(g: Composer, inputs: readonly GraphValue[], node: Node, appends: boolean): GraphValue[] {
  const { attributes } = node;
  const [, , , pastKey, pastValue, , totalLength, cos, sin, positions, bias, sinks, , , ...normWeights] = inputs;
  checkPlainCache(attributes);
  const [query, key, value] = projectedHeads(g, inputs, node);
  const plain = appends ? appendedSpan(g, inputs) : undefined;
  const length = g.size(query, 2);
  const total = plain?.total ?? scalarOf(totalLength) ?? g.reshape(g.cast(totalLength, "int64"), [1]);
  need(typeof length !== "number" || g.size(key, 2) === length || g.size(key, 2) === 0);
  const span = plain ?? spanOf(g, inputs, total);
  const positioned = (heads: GraphValue, side: "q" | "k"): GraphValue => {
    const weights = normWeights[side === "q" ? 0 : 1];
    const normal = weights
      ? g.times(g.times(heads, inverseRms(g, heads, normEpsilon(attributes, side))), weights)
      : heads;
    if (!isOn(attributes, "do_rotary")) return normal;
    const tokens = g.slice(positionsOf(g, positions, span, length), 1, 0, g.size(heads, 2));
    return rotatedAt(g, node, normal, tokens, [need(cos), need(sin)], isOn(attributes, "rotary_interleaved"));
  };
  const extended = (past: GraphValue, added: GraphValue): GraphValue =>
    appends ? appended(g, past, added) : presentOf(g, past, added, span, total);
  const present = [extended(pastKey, positioned(key, "k")), extended(pastValue, value)];
  const [keys, values] = appends ? present : present.map((cache) => g.slice(cache, 2, 0, total));
  const raw = scoresOf(g, positioned(query, "q"), keys, scaleOf(node));
  const scores = biased(g, softCapped(g, raw, attributes.float("softcap", 0)), bias);
  const visible = visibleKeys(g, scores, span, node);
  const sink = sinks ?? (isOn(attributes, "smooth_softmax") ? g.scalar(dtypeOf(scores), 0) : undefined);
  const mayHideAll = bias !== undefined || attributes.int("local_window_size") === 0;
  const weights = weightsOf(g, masked(g, scores, visible), sink, mayHideAll);
  const shown = attributes.int("qk_output") === 1 ? g.where(visible, scores, 0) : weights;
  return [mergeHeads(g, groupedMatMul(g, weights, values)), ...present, shown];
}

export const mayAppend = ({ inputs }: Node): boolean =>
  inputs[0]?.dims?.length === 3 &&
  inputs[3]?.dims?.length === 4 &&
  typeof inputs[3].dims[2] !== "number" &&
  inputs[16] === undefined;

/** Whether every sequence fills its cache, and has no padding among its new tokens. */
export function onlyAppends(g: Composer, node: Node): GraphValue {
  const [query, key, , past, , lastPositions, totalLength] = node.inputs as readonly GraphValue[];
  const length = g.size(query, 1);
  const total = g.count(g.combine("Add", g.size(past, 2), length));
  const excess = (sizes: GraphValue, expected: GraphValue): GraphValue =>
    g.op("ReduceSum", [g.math("Abs", g.minus(g.cast(sizes, "int64"), expected))], { keepdims: 0 });
  const excesses = [
    excess(lastPositions, g.minus(total, 1)),
    excess(totalLength, total),
    excess(g.count(g.size(key ?? query, 1)), g.count(length)),
  ];
  return g.math(
    "Equal",
    excesses.reduce((a, b) => g.plus(a, b)),
    0,
  );
}

const widened = (appends: boolean): Expansions =>
  inFloat32({ GroupQueryAttention: (g, inputs, node) => attend(g, inputs, node, appends) });

/** For a node of which `onlyAppends` holds. */
export const appending: Expansion = widened(true).GroupQueryAttention;

export const groupQuery: Expansions = widened(false);
