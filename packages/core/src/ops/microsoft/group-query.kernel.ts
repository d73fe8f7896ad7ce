import { fail } from "../../errors/index.ts";
import { stridesOf, type Tensor, tensorOf } from "../../tensor/index.ts";
import { softmax } from "../activation/softmax.kernel.ts";
import { type Heads, splitHeads } from "../attention/heads.ts";
import type { KernelContext } from "../definition.ts";
import { range } from "../dims.ts";
import { filled } from "../doubles.ts";
import { mapElements } from "../elementwise/map.ts";
import { rmsNorm } from "../normalization/standardize.kernel.ts";
import { copyRun, copyStrided } from "../strided.ts";
import { delegate, refuseFeature } from "./delegate.kernel.ts";
import { addBias, forEachQuery, headsAt, mixValues, scoresOf } from "./heads.kernel.ts";
import { rotate } from "./rotary.kernel.ts";
import { checkPlainCache, isOn, normEpsilon } from "./settings.ts";

/** Where one sequence's new tokens go in its cache. */
interface Span {
  readonly start: number;
  /** The tokens that the sequence has after this step, without padding. */
  readonly end: number;
}

/** A first prompt starts at 0, and may be padded on the right. */
function isFirstPrompt(node: KernelContext): boolean {
  return node.inputs[16] === undefined && node.tensor(0).dims[1] === node.tensor(6).data[0];
}

function spansOf(node: KernelContext, total: number, isShared: boolean): Span[] {
  const [batch, length] = node.tensor(0).dims;
  const [lastPositions = [], counts] = [node.numbers(5), node.numbers(16)];
  const cached = node.optionalTensor(3)?.dims[2] ?? 0;
  return range(batch).map((sequence) => {
    const end = lastPositions[sequence] + 1;
    const start = isFirstPrompt(node) ? 0 : end - (counts?.[sequence] ?? length);
    if (!(start >= 0 && (isShared ? end : start) <= cached && start <= end && end <= Math.min(total, start + length))) {
      fail(
        "IndexOutOfRange",
        `sequence ${sequence} has the length ${end}, which does not fit ${length} new tokens, a past of ${cached} and a total of ${total}.`,
      );
    }
    return { start, end };
  });
}

function projectedHeads(node: KernelContext): Heads[] {
  const [heads, shared] = [node.attributes.int("num_heads"), node.attributes.int("kv_num_heads")];
  const counts = [heads, shared, shared];
  if (node.inputs[1] !== undefined) return counts.map((count, i) => splitHeads(node.tensor(i), count));
  const size = node.outputDims(1)[3];
  return [0, heads, heads + shared].map((first, i) => headsAt(node, node.tensor(0), first * size, counts[i], size));
}

/** Of the positions that a first prompt is given, only the first counts. A chunk's padding takes 0, which every cache has. */
function positionsOf(node: KernelContext, spans: readonly Span[]): Tensor {
  const [batch, length] = node.tensor(0).dims;
  const given = node.optionalTensor(9);
  if (given !== undefined) return isFirstPrompt(node) ? tensorOf("int64", [], [given.data[0] ?? 0]) : given;
  const counted = spans.flatMap(({ start, end }) =>
    range(length, start).map((position) => (position < end || isFirstPrompt(node) ? position : 0)),
  );
  return tensorOf("int64", [batch, length], counted);
}

/** Normalises and rotates the queries or the keys, as far as the node asks for either. */
function positioned(node: KernelContext, heads: Tensor, side: "q" | "k", spans: readonly Span[]): Heads {
  const { attributes } = node;
  const count = heads.dims[1];
  const weights = node.optionalTensor(side === "q" ? 14 : 15);
  const epsilon = { type: "float", value: normEpsilon(attributes, side) } as const;
  const normal = weights ? delegate(node, rmsNorm, [heads, weights], [heads.dims], { axis: -1, epsilon })[0] : heads;
  if (!isOn(attributes, "do_rotary")) return splitHeads(normal, count);
  const positions = positionsOf(node, spans);
  const rotation = {
    cos: node.tensor(7),
    sin: node.tensor(8),
    positions,
    interleaved: isOn(attributes, "rotary_interleaved"),
  };
  return splitHeads(rotate(node, normal, count, rotation), count);
}

/** Fills a present cache: each sequence's past, its new tokens, then zeros. */
function extend(past: Tensor | undefined, added: Heads, spans: readonly Span[], present: Tensor): Tensor {
  const [batch, heads, capacity, size] = present.dims;
  const length = added.dims[2];
  for (let head = 0; head < batch * heads; head++) {
    const span = spans[Math.floor(head / heads)];
    const start = length === 0 ? span.end : span.start;
    if (past !== undefined) copyRun(past, head * past.dims[2] * size, present, head * capacity * size, start * size);
    copyRun(
      added,
      head * length * size,
      present,
      (head * capacity + start) * size,
      Math.min(length, capacity - start) * size,
    );
  }
  return present;
}

/** A sink takes part in the softmax like one more key, whose value is zero. A query that may see no key gives zeros. */
function softmaxWithSink(row: Float64Array, sink: number): void {
  if (row.every((score) => score === Number.NEGATIVE_INFINITY)) return void row.fill(0);
  const extended = new Float64Array(row.length + 1);
  extended.set(row);
  extended[row.length] = sink;
  softmax(extended);
  row.set(extended.subarray(0, -1));
}

/** Turns the scores into weights. Gives them as `qk_output` asks, before or after that, with zeros for the hidden keys. */
function weigh(node: KernelContext, scores: Heads, spans: readonly Span[]): Tensor | undefined {
  const { attributes } = node;
  const [cap, window] = [attributes.float("softcap", 0), attributes.int("local_window_size")];
  if (cap > 0) mapElements(scores, scores, (score: number) => cap * Math.tanh(score / cap));
  addBias(scores, node.optionalTensor(10));
  const visiblePart = (row: Float64Array, sequence: number, query: number): Float64Array => {
    const { start, end } = spans[sequence];
    const stop = attributes.flag("causal") ? Math.min(start + query + 1, end) : end;
    const first = window < 0 ? 0 : Math.max(stop - window, 0);
    return row.fill(0, 0, first).fill(0, stop).subarray(first, stop);
  };
  const copyAt = (stage: number): Tensor | undefined =>
    node.wants(3) && attributes.int("qk_output") === stage ? filled(node.output(3), scores.data) : undefined;
  forEachQuery(scores, visiblePart);
  const before = copyAt(1);
  const sinks = node.numbers(11);
  const plainSink = isOn(attributes, "smooth_softmax") ? 0 : Number.NEGATIVE_INFINITY;
  forEachQuery(scores, (row, sequence, query, head) =>
    softmaxWithSink(visiblePart(row, sequence, query), sinks?.[head] ?? plainSink),
  );
  return before ?? copyAt(2);
}

/** The scales of a quantized cache change nothing in a cache of floats. */
export function groupQueryAttention(node: KernelContext): (Tensor | undefined)[] {
  checkPlainCache(node.attributes);
  const [query, key, value] = projectedHeads(node);
  // A layer that shares another's cache has no new keys.
  const isShared = key.dims[2] === 0;
  if (!isShared && key.dims[2] !== query.dims[2]) refuseFeature("a number of new keys other than that of the queries");
  const total = Number(node.tensor(6).data[0]);
  const spans = spansOf(node, total, isShared);
  const present = [isShared ? key : positioned(node, key, "k", spans), value].map((added, i) =>
    extend(node.optionalTensor(3 + i), added, spans, node.output(1 + i)),
  );
  const [keys, values] = present.map((cache) => {
    const used = node.allocate("float64", cache.dims.with(2, total));
    return copyStrided(cache, stridesOf(cache.dims), 0, used) as Heads;
  });
  const scores = scoresOf(node, positioned(node, query, "q", spans), keys);
  const shown = weigh(node, scores, spans);
  return [mixValues(node, scores, values), ...present, shown].slice(0, node.outputCount);
}
