import { fail } from "../../errors/index.ts";
import { stridesOf, type Tensor, tensorOf } from "../../tensor/index.ts";
import { softmax } from "../activation/softmax.kernel.ts";
import { type Heads, splitHeads } from "../attention/heads.ts";
import type { KernelContext } from "../definition.ts";
import { range } from "../dims.ts";
import { mapElements } from "../elementwise/map.ts";
import { rmsNorm } from "../normalization/standardize.kernel.ts";
import { copyRun, copyStrided } from "../strided.ts";
import { delegate, refuseFeature, refuseFlags } from "./delegate.kernel.ts";
import { addBias, forEachQuery, headsAt, mixValues, scoresOf } from "./heads.kernel.ts";
import { rotate } from "./rotary.kernel.ts";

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

function spansOf(node: KernelContext, total: number): Span[] {
  const [batch, length] = node.tensor(0).dims;
  const [lastPositions = [], counts] = [node.numbers(5), node.numbers(16)];
  const cached = node.optionalTensor(3)?.dims[2] ?? 0;
  return range(batch).map((sequence) => {
    const end = lastPositions[sequence] + 1;
    const start = isFirstPrompt(node) ? 0 : end - (counts?.[sequence] ?? length);
    if (!(start >= 0 && start <= cached && start <= end && end <= Math.min(total, start + length))) {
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

/** Of the positions that a first prompt is given, only the first counts. Padding takes 0, which every cache has. */
function positionsOf(node: KernelContext, spans: readonly Span[]): Tensor {
  const [batch, length] = node.tensor(0).dims;
  const given = node.optionalTensor(9);
  if (given !== undefined) return isFirstPrompt(node) ? tensorOf("int64", [], [given.data[0] ?? 0]) : given;
  const counted = spans.flatMap(({ start, end }) =>
    range(length, start).map((position) => (position < end ? position : 0)),
  );
  return tensorOf("int64", [batch, length], counted);
}

/** Normalises and rotates the queries or the keys, as far as the node asks for either. */
function positioned(node: KernelContext, heads: Tensor, side: "q" | "k", spans: readonly Span[]): Heads {
  const { attributes } = node;
  const count = heads.dims[1];
  const weights = node.optionalTensor(side === "q" ? 14 : 15);
  const epsilon = {
    type: "float",
    value: attributes.float(`${side}_norm_epsilon`, attributes.float("qk_norm_epsilon")),
  } as const;
  const normal = weights ? delegate(node, rmsNorm, [heads, weights], [heads.dims], { axis: -1, epsilon })[0] : heads;
  if (!attributes.flag("do_rotary")) return splitHeads(normal, count);
  const positions = positionsOf(node, spans);
  const rotation = {
    cos: node.tensor(7),
    sin: node.tensor(8),
    positions,
    interleaved: attributes.flag("rotary_interleaved"),
  };
  return splitHeads(rotate(node, normal, count, rotation), count);
}

/** Fills a present cache: each sequence's past, its new tokens, then zeros. */
function extend(past: Tensor | undefined, added: Heads, spans: readonly Span[], present: Tensor): Tensor {
  const [batch, heads, capacity, size] = present.dims;
  const length = added.dims[2];
  for (let head = 0; head < batch * heads; head++) {
    const { start } = spans[Math.floor(head / heads)];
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

/** A sink takes part in the softmax like one more key, whose value is zero. */
function softmaxWithSink(row: Float64Array, sink: number): void {
  const extended = new Float64Array(row.length + 1);
  extended.set(row);
  extended[row.length] = sink;
  softmax(extended);
  row.set(extended.subarray(0, -1));
}

function weigh(node: KernelContext, scores: Heads, spans: readonly Span[]): void {
  const { attributes } = node;
  const [cap, window] = [attributes.float("softcap", 0), attributes.int("local_window_size")];
  if (cap > 0) mapElements(scores, scores, (score: number) => cap * Math.tanh(score / cap));
  addBias(scores, node.optionalTensor(10));
  const sinks = node.numbers(11);
  const plainSink = attributes.int("smooth_softmax") === 1 ? 0 : Number.NEGATIVE_INFINITY;
  forEachQuery(scores, (row, sequence, query, head) => {
    const { start, end } = spans[sequence];
    const stop = attributes.flag("causal") ? Math.min(start + query + 1, end) : end;
    const first = window < 0 ? 0 : Math.max(stop - window, 0);
    softmaxWithSink(row.fill(0, 0, first).fill(0, stop).subarray(first, stop), sinks?.[head] ?? plainSink);
  });
}

export function groupQueryAttention(node: KernelContext): Tensor[] {
  refuseFlags(node, ["sliding_window_cache", "qk_output"]);
  for (const name of ["k_quant_type", "v_quant_type"]) node.attributes.choice(name, ["NONE"]);
  const [query, key, value] = projectedHeads(node);
  if (key.dims[2] !== query.dims[2]) refuseFeature("a number of new keys other than that of the queries");
  const total = Number(node.tensor(6).data[0]);
  const spans = spansOf(node, total);
  const present = [positioned(node, key, "k", spans), value].map((added, i) =>
    extend(node.optionalTensor(3 + i), added, spans, node.output(1 + i)),
  );
  const [keys, values] = present.map((cache) => {
    const used = node.allocate("float64", cache.dims.with(2, total));
    return copyStrided(cache, stridesOf(cache.dims), 0, used) as Heads;
  });
  const scores = scoresOf(node, positioned(node, query, "q", spans), keys);
  weigh(node, scores, spans);
  return [mixValues(node, scores, values), ...present].slice(0, node.outputCount);
}
