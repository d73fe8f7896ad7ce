import { fail } from "../../errors/index.ts";
import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { doubles, filled } from "../doubles.ts";
import { broadcastStrides, forEachRow } from "../strided.ts";
import { type Heads, mergeHeads, multiplyHeads, softmaxRows, splitHeads, transposeHeads } from "./heads.ts";
import { attentionReach } from "./rules.ts";

function afterPast(past: Tensor | undefined, fresh: Heads): Heads {
  if (past === undefined) return fresh;
  const [batch, heads, length, size] = fresh.dims;
  const [old, oldRun, freshRun] = [doubles(past), past.dims[2] * size, length * size];
  const data = new Float64Array(old.length + fresh.data.length);
  for (let head = 0; head < batch * heads; head++) {
    const start = head * (oldRun + freshRun);
    data.set(old.subarray(head * oldRun, (head + 1) * oldRun), start);
    data.set(fresh.data.subarray(head * freshRun, (head + 1) * freshRun), start + oldRun);
  }
  return { dtype: "float64", dims: [batch, heads, past.dims[2] + length, size], data };
}

function addMask({ dims, data }: Heads, mask: Tensor): void {
  const keys = dims[3];
  const [covered, step] = mask.dims.length === 0 ? [keys, 0] : [mask.dims[mask.dims.length - 1], 1];
  const isBool = mask.dtype === "bool";
  forEachRow(dims, [broadcastStrides(mask.dims, 4)], (start, [offset]) => {
    for (let key = 0; key < covered; key++) {
      const entry = Number(mask.data[offset + key * step]);
      if (!isBool) data[start + key] += entry;
      else if (entry === 0) data[start + key] = Number.NEGATIVE_INFINITY;
    }
    data.fill(Number.NEGATIVE_INFINITY, start + covered, start + keys);
  });
}

/** Masks the keys that are out of each query's reach, and those that only pad a sequence. */
function maskUnseenKeys(node: KernelContext, { dims, data }: Heads): void {
  const [batch, heads, queries, keys] = dims;
  const past = node.optionalTensor(4)?.dims[2] ?? 0;
  const [before, after] = attentionReach(node.attributes);
  const valid = node.numbers(6);
  const stray = valid?.find((count) => count < 0 || count > keys);
  if (stray !== undefined) fail("IndexOutOfRange", `a sequence has ${stray} valid keys, expected 0 to ${keys}.`);
  for (let row = 0; row < batch * heads * queries; row++) {
    const unpadded = valid?.[Math.floor(row / (heads * queries))] ?? keys;
    // A cache that is kept outside the node ends with the queries' own keys.
    const earlier = valid === undefined ? past : unpadded - queries;
    const position = earlier + (row % queries);
    const [first, end] = [position - before, position + after + 1].map((at) => Math.min(Math.max(at, 0), unpadded));
    data.fill(Number.NEGATIVE_INFINITY, row * keys, row * keys + first);
    data.fill(Number.NEGATIVE_INFINITY, row * keys + end, (row + 1) * keys);
  }
}

export function attention(node: KernelContext): (Tensor | undefined)[] {
  const { attributes } = node;
  const allocate = (dims: readonly number[]): Tensor => node.allocate("float64", dims);
  const query = splitHeads(node.tensor(0), attributes.int("q_num_heads", 1));
  const [key, value] = [1, 2].map((i) =>
    afterPast(node.optionalTensor(i + 3), splitHeads(node.tensor(i), attributes.int("kv_num_heads", 1))),
  );
  const scale = attributes.float("scale", 1 / Math.sqrt(query.dims[3]));
  const [cap, mask] = [attributes.float("softcap"), node.optionalTensor(3)];
  const scores = multiplyHeads(query, key, allocate);
  const { data } = scores;
  const shown = node.wants(3) ? node.output(3) : undefined;
  const show = (stage: number): void => {
    if (shown !== undefined && stage === attributes.int("qk_matmul_output_mode")) filled(shown, data);
  };

  for (let i = 0; i < data.length; i++) data[i] *= scale;
  show(0);
  for (let i = 0; cap > 0 && i < data.length; i++) data[i] = cap * Math.tanh(data[i] / cap);
  show(1);
  if (mask !== undefined) addMask(scores, mask);
  maskUnseenKeys(node, scores);
  show(2);
  softmaxRows(scores);
  show(3);

  const y = mergeHeads(multiplyHeads(scores, transposeHeads(value), allocate), node.tensor(0).dims.length);
  const present = [key, value].map(({ data }, i) => (node.wants(i + 1) ? filled(node.output(i + 1), data) : undefined));
  return [filled(node.output(0), y), ...present, shown].slice(0, node.outputCount);
}
