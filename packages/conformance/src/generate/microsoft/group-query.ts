import { type DType, type GraphValue, range, tensorOf } from "@sardonyx/core/kit";
import { dimsOf, type Sketch } from "../sketch.ts";
import { scoreBias, scoreScale } from "./attention.ts";
import { fedAlways, flag, floatDType, microsoft } from "./parts.ts";

const POSITIONS = 40;

function angleCaches(s: Sketch, dtype: DType, angles: number): GraphValue[] {
  return [0, 1].map(() => s.operand(dtype, [POSITIONS, angles], [-1, 1]));
}

function positionIds(s: Sketch, dims: readonly number[]): GraphValue {
  return s.input("int64", dims, [0, POSITIONS / 2]);
}

export function rotaryEmbedding(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [dtype, batch, heads, length, half] = [
    floatDType(s),
    random.int(1, 3),
    random.int(1, 3),
    random.size(9),
    random.size(17),
  ];
  const rotated = s.maybe(() => random.int(1, half));
  const dims = random.chance() ? [batch, heads, length, 2 * half] : [batch, length, 2 * heads * half];
  const positions = positionIds(s, random.pick([[batch, length], [batch, length], [1], []]));
  const caches = angleCaches(s, dtype, random.pick([half, rotated ?? half]));
  return microsoft(s, "RotaryEmbedding", [s.input(dtype, dims), positions, ...caches], {
    interleaved: flag(s),
    is_packed_batching: flag(s),
    num_heads: rotated === undefined ? random.pick([undefined, 0, heads]) : heads,
    rotary_embedding_dim: rotated === undefined ? s.maybe(() => 0) : 2 * rotated,
    scale: s.maybe(() => 2, 0.2),
  });
}

/** One call in the life of a cache. */
interface Decoding {
  readonly length: number;
  /** The tokens that each sequence has afterwards. */
  readonly ends: readonly number[];
  /** How many of each sequence's new tokens are not padding, where the node is told. */
  readonly counts?: readonly number[];
  /** Whether the past has the new keys already, from another layer. */
  readonly isShared?: boolean;
  readonly total: number;
  /** The size of the past, if there is one. */
  readonly capacity: number | undefined;
}

function drawStep(s: Sketch): Decoding {
  const { random } = s;
  const [batch, length, cached] = [random.int(1, 3), random.size(9), random.int(1, 8)];
  /** The first sequence is the longest. */
  const ragged = (most: number): number[] => random.ints(batch, random.pick([1, most]), most).with(0, most);
  const room = (total: number): number => total + random.int(0, 3);
  const capacity = (total: number): number => (random.chance() ? cached : room(total));
  const prompt = (): Decoding => ({
    length,
    ends: ragged(length),
    total: length,
    capacity: random.pick([undefined, 0, room(length)]),
  });
  const token = (): Decoding => ({
    length: 1,
    ends: ragged(cached + 1),
    total: cached + 1,
    capacity: capacity(cached + 1),
  });
  const total = cached + length;
  const laterPrompt = (): Decoding => ({ length, ends: [total], total, capacity: capacity(total) });
  const sharing = (): Decoding => ({ length, ends: [total], total, capacity: room(total), isShared: true });
  const chunk = (): Decoding => {
    const counts = random.ints(batch, 0, length);
    return {
      length,
      counts,
      ends: counts.map((count) => count + random.int(1, cached)),
      total,
      capacity: capacity(total),
    };
  };
  return random.pick([prompt, prompt, prompt, token, token, laterPrompt, chunk, sharing])();
}

/** Zeros in place of the rows, along the last axis but one, that are past each sequence's count. */
function leadingRows(s: Sketch, value: GraphValue, counts: readonly number[]): GraphValue {
  const dims = dimsOf(value);
  const rows = dims[dims.length - 2];
  const flags = counts.flatMap((count) => range(rows).map((row) => Number(row < count)));
  const isKept = s.constant(
    tensorOf(
      "bool",
      dims
        .map(() => 1)
        .with(0, counts.length)
        .with(-2, rows),
      flags,
    ),
  );
  return s.op("Where", [isKept, value, s.scalar(value.dtype ?? "float32", 0)]);
}

export function groupQueryAttention(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const { length, ends, counts, total, capacity, isShared } = drawStep(s);
  const [dtype, batch, shared, rotates] = [floatDType(s), ends.length, random.int(1, 2), flag(s)];
  const hasCaches = rotates === 1 || random.chance(0.1);
  const [heads, size] = [shared * random.int(1, 3), random.pick(hasCaches ? [16, 32] : [8, 16, 24])];
  const tokens = (count: number, rows = length): GraphValue => s.input(dtype, [batch, rows, count * size], [-1, 1]);
  const [query, key, value] =
    !isShared && random.chance(0.3)
      ? [tokens(heads + 2 * shared)]
      : [tokens(heads), ...[0, 1].map(() => tokens(shared, isShared ? 0 : length))];
  const past = [0, 1].map(() => (capacity === undefined ? undefined : s.input(dtype, [batch, shared, capacity, size])));
  const [cos, sin] = hasCaches ? angleCaches(s, dtype, random.pick([8, Math.max(size / 2, 8)])) : [];
  const causal = counts ? s.maybe(() => 1) : random.pick([undefined, undefined, 1, 0]);
  const shown = random.pick([undefined, undefined, 0, 0, 1, 2]);
  const [unusedScale, hasNorms] = [s.maybe(() => s.weight("float32", [1]), 0.1), random.chance(0.1)];
  const inputs = [
    query,
    key,
    value,
    ...past,
    fedAlways(
      s,
      "int32",
      [batch],
      ends.map((end) => end - 1),
    ),
    s.constant(tensorOf("int32", random.pick([[], [1]]), [total])),
    cos,
    sin,
    s.maybe(() => positionIds(s, [batch, length]), rotates ? 0.5 : 0.1),
    scoreBias(s, query, [batch, heads, length, total]),
    s.maybe(() => s.operand(dtype, [heads]), 0.25),
    unusedScale,
    unusedScale,
    ...[0, 1].map(() => (hasNorms ? s.operand(dtype, [size]) : undefined)),
    counts && fedAlways(s, "int32", [batch], counts),
  ];
  const attributes = {
    num_heads: heads,
    kv_num_heads: shared,
    causal,
    do_rotary: rotates,
    rotary_interleaved: flag(s),
    local_window_size: causal === 0 ? undefined : s.maybe(() => random.int(-1, 5)),
    qk_output: shown,
    scale: scoreScale(s),
    smooth_softmax: random.pick([undefined, undefined, -1, 0, 1]),
    softcap: random.pick([undefined, undefined, 0, 1.5]),
    ...Object.fromEntries(
      ["q", "k", "qk"].map((side) => [`${side}_norm_epsilon`, s.maybe(() => random.float(0.1, 1), hasNorms ? 0.5 : 0)]),
    ),
    ...s.maybe(
      () => ({ k_quant_type: "NONE", v_quant_type: "NONE", kv_cache_bit_width: 0, sliding_window_cache: 0 }),
      0.1,
    ),
  };
  const outputs = microsoft(s, "GroupQueryAttention", inputs, attributes, shown ? 4 : random.pick([1, 3, 3, 3, 3]));
  const isCache = (index: number): boolean => index === 1 || index === 2;
  // What a chunk's padding gives is not specified, and onnxruntime's two kernels differ on a prompt's in a window.
  if (counts) return outputs.map((output, i) => leadingRows(s, output, isCache(i) ? ends : counts));
  if (length < total || (attributes.local_window_size ?? 0) <= 0) return outputs;
  return outputs.map((output, i) => (isCache(i) ? output : leadingRows(s, output, ends)));
}
