import type { GraphValue, Node } from "../../../graph/index.ts";
import { type Composer, dtypeOf, fixedDim, need, type Size } from "../../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";
import { scalarOf } from "../../match.ts";
import { appended, groupedMatMul, masked, mergeHeads, scoresOf, softCapped, splitHeads } from "./heads.ts";
import { biased, rotatedAt, scaleOf } from "./multi-head.ts";

/** Where each sequence's new tokens start in its cache, and how many it has afterwards. Both are `[batch, 1, 1, 1]`. */
interface Span {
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
function presentOf(
  g: Composer,
  past: GraphValue | undefined,
  added: GraphValue,
  { start }: Span,
  total: Size,
): GraphValue {
  const [cached, length] = [past ? g.size(past, 2) : 0, g.size(added, 2)];
  const slots = g.iota(g.combine("Max", cached, total), 1);
  const fresh = g.plus(g.math("Min", g.minus(slots, start), g.count(length)), g.count(cached));
  const sources = g.expand(g.where(g.math("Less", slots, start), slots, fresh), [1, fixedDim(added, 1), 1, 1]);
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

/** A sink takes part like one more key, whose value is zero. */
function softmaxWithSink(g: Composer, scores: GraphValue, sink: GraphValue | undefined): GraphValue {
  if (sink === undefined) return g.op("Softmax", [scores]);
  const column = g.expand(g.reshape(sink, [-1, 1, 1]), g.sizes(scores).with(3, 1));
  return g.slice(g.op("Softmax", [g.concat([scores, column], 3)]), 3, 0, -1);
}

const groupQueryAttention: Expansion = (g, inputs, node) => {
  const { attributes } = node;
  const [, , , pastKey, pastValue, lastPositions, totalLength, cos, sin, positions, bias, sinks, ...rarer] = inputs;
  need(
    rarer.every((input) => input === undefined) &&
      !attributes.flag("sliding_window_cache") &&
      !attributes.flag("qk_output"),
  );
  need(["k_quant_type", "v_quant_type"].every((name) => attributes.string(name, "NONE") === "NONE"));
  const [query, key, value] = projectedHeads(g, inputs, node);
  const [length, total] = [g.size(query, 2), scalarOf(totalLength) ?? g.reshape(g.cast(totalLength, "int64"), [1])];
  const end = g.checkedLengths(g.plus(g.reshape(g.cast(lastPositions, "int64"), [-1, 1, 1, 1]), 1), total);
  // A first prompt starts at 0, and may be padded on the right.
  const span = {
    start: g.where(g.math("Equal", g.count(length), g.count(total)), 0, g.minus(end, g.count(length))),
    end,
  };
  const counted = g.plus(span.start, g.iota(length));
  const tokens = positions ?? g.reshape(g.where(g.math("Less", counted, end), counted, 0), [g.size(query, 0), length]);
  const placed = (heads: GraphValue): GraphValue =>
    attributes.flag("do_rotary")
      ? rotatedAt(g, heads, tokens, [need(cos), need(sin)], attributes.flag("rotary_interleaved"))
      : heads;
  const present = [presentOf(g, pastKey, placed(key), span, total), presentOf(g, pastValue, value, span, total)];
  const [keys, values] = present.map((cache) => g.slice(cache, 2, 0, total));
  const scores = biased(
    g,
    softCapped(g, scoresOf(g, placed(query), keys, scaleOf(node)), attributes.float("softcap", 0)),
    bias,
  );
  const sink = sinks ?? (attributes.int("smooth_softmax") === 1 ? g.scalar(dtypeOf(scores), 0) : undefined);
  const weights = softmaxWithSink(g, masked(g, scores, visibleKeys(g, scores, span, node)), sink);
  return [mergeHeads(g, groupedMatMul(g, weights, values)), ...present];
};

export const groupQuery: Expansions = inFloat32({ GroupQueryAttention: groupQueryAttention });
