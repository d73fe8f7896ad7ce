import { type DType, elementCount, type GraphValue, range, tensorOf } from "@sardonyx/core/kit";
import type { AttributeInputs } from "@sardonyx/core/tooling";
import { balanced, dtypeOf, type Sketch } from "../sketch.ts";
import {
  byteDType,
  codes,
  flag,
  floatDType,
  microsoft,
  scale,
  WEIGHT_SCALES,
  weightCodes,
  zeroPoint,
} from "./parts.ts";

interface Sizes {
  readonly batch: number;
  readonly heads: number;
  readonly queries: number;
  readonly size: number;
  /** The tokens in the past, if there is one. */
  readonly cached: number | undefined;
}

function drawSizes(s: Sketch): Sizes {
  const { random } = s;
  const [batch, heads, queries, size] = [random.int(1, 3), random.int(1, 3), random.size(9), random.size(9)];
  return { batch, heads, queries, size, cached: s.maybe(() => random.int(0, 6), 0.4) };
}

type MaskForm = "ends" | "ends and starts" | "packed" | "keys" | "pairs" | "single";

/**
 * The first key is always visible. A query that sees no key is answered from scores that the penalty has rounded to
 * three digits, so masks that may hide the first key come with a mild one.
 */
function masking(
  s: Sketch,
  { batch, queries }: Sizes,
  keys: number,
  forms: readonly MaskForm[],
): [GraphValue | undefined, AttributeInputs] {
  const { random } = s;
  const penalty = random.pick([undefined, undefined, -3, -3, -3.4028234e38]);
  const least = penalty === undefined ? 1 : 0;
  const ends = (): number[] => random.ints(batch, least, keys);
  const flags = (rows: number): number[] =>
    range(rows).flatMap(() => random.ints(keys, 0, 2).with(0, random.int(least, 1)));
  const makers: Record<MaskForm, [number[], () => number[]]> = {
    ends: [[batch], ends],
    "ends and starts": [[2 * batch], () => [...ends(), ...random.ints(batch, 0, least === 1 ? 0 : keys)]],
    packed: [[3 * batch + 2], () => [...ends(), ...[queries, keys].flatMap((n) => range(batch + 1).map((i) => i * n))]],
    keys: [[batch, keys], () => flags(batch)],
    pairs: [[batch, queries, keys], () => flags(batch * queries)],
    single: [[batch, 1], () => random.ints(batch, least, 1)],
  };
  const [dims, draw] = makers[random.pick(forms)];
  return [s.maybe(() => s.fed(() => tensorOf("int32", dims, draw())), 0.7), { mask_filter_value: penalty }];
}

/** A bias on the scores, which the sequences or the heads may share. */
export function scoreBias(
  s: Sketch,
  like: GraphValue,
  [batch, heads, ...pairs]: readonly number[],
): GraphValue | undefined {
  const dims = [s.random.pick([1, batch]), s.random.pick([1, heads]), ...pairs];
  const { random } = s;
  // Exporters write masks as biases too.
  const hidden = like.dtype === "float32" ? random.pick([undefined, undefined, -Infinity, -3.4028234e38]) : undefined;
  const draw = (): number => (hidden !== undefined && random.chance(0.3) ? hidden : random.float(-2, 2));
  return s.maybe(() => s.fed(() => tensorOf(dtypeOf(like), dims, range(elementCount(dims)).map(draw))), 0.35);
}

export function scoreScale(s: Sketch): number | undefined {
  return s.random.pick([undefined, undefined, 0, 0.4]);
}

function settings(s: Sketch, { heads }: Sizes): AttributeInputs {
  return { num_heads: heads, scale: scoreScale(s), unidirectional: flag(s) };
}

function projectedSettings(s: Sketch, sizes: Sizes): AttributeInputs {
  const [do_rotary, past_present_share_buffer] = [0, 1].map(() => s.maybe(() => 0, 0.2));
  return { ...settings(s, sizes), do_rotary, past_present_share_buffer };
}

const PROJECTED_MASKS: readonly MaskForm[] = ["ends", "ends and starts", "packed", "keys", "keys", "pairs", "single"];

export function attention(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const sizes = drawSizes(s);
  const { batch, heads, queries, size, cached } = sizes;
  const keys = queries + (cached ?? 0);
  const widths = [size, size, cached === undefined && random.chance(0.3) ? random.size(9) : size].map((n) => n * heads);
  const [features, columns] = [random.size(20), widths.reduce((a, b) => a + b)];
  const x = s.input("float32", [batch, queries, features]);
  const [mask, penalty] = masking(s, sizes, keys, PROJECTED_MASKS);
  const past = cached === undefined ? undefined : s.input("float32", [2, batch, heads, cached, size]);
  const inputs = [
    x,
    s.operand("float32", [features, columns], balanced(features)),
    s.maybe(() => s.operand("float32", [columns]), 0.8),
    mask,
    past,
    past ? undefined : scoreBias(s, x, [batch, heads, queries, keys]),
    s.maybe(() => s.scalar("int32", cached ?? 0), 0.1),
  ];
  const isEven = widths[2] === widths[0];
  const attributes = {
    ...projectedSettings(s, sizes),
    ...penalty,
    qkv_hidden_sizes: isEven ? s.maybe(() => widths, 0.3) : widths,
    rotary_embedding_dim: s.maybe(() => 32, 0.1),
  };
  return microsoft(s, "Attention", inputs, attributes, isEven && random.chance(0.7) ? 2 : 1);
}

export function qAttention(s: Sketch): readonly GraphValue[] {
  const sizes = drawSizes(s);
  const { batch, heads, queries, size, cached } = sizes;
  const [features, columns, dtype] = [s.random.size(20), 3 * heads * size, byteDType(s)];
  const perColumn = s.random.chance() ? [columns] : [];
  const [mask, penalty] = masking(s, sizes, queries + (cached ?? 0), PROJECTED_MASKS);
  const past = cached === undefined ? undefined : s.input("float32", [2, batch, heads, cached, size]);
  const inputs = [
    codes(s, "uint8", [batch, queries, features]),
    weightCodes(s, dtype, [features, columns]),
    s.operand("float32", [columns]),
    scale(s, [], [0.005, 0.01]),
    scale(s, perColumn, WEIGHT_SCALES),
    mask,
    s.maybe(() => zeroPoint(s, "uint8"), 0.8),
    s.maybe(() => zeroPoint(s, dtype, perColumn), 0.8),
    past,
  ];
  return microsoft(s, "QAttention", inputs, { ...projectedSettings(s, sizes), ...penalty }, s.random.pick([1, 2, 2]));
}

/** Keys and values lie together in one input, and the queries may too. */
function packedAttention(s: Sketch, sizes: Sizes, dtype: DType): readonly GraphValue[] {
  const { batch, heads, queries, size } = sizes;
  const [query, pair] = s.random.chance()
    ? [s.input(dtype, [batch, queries, heads, 3, size])]
    : [s.input(dtype, [batch, queries, heads * size]), s.input(dtype, [batch, s.random.size(9), heads, 2, size])];
  const bias = s.maybe(() => s.operand(dtype, [3 * heads * size]));
  return microsoft(s, "MultiHeadAttention", [query, pair, undefined, bias], settings(s, sizes));
}

export function multiHeadAttention(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [sizes, dtype] = [drawSizes(s), floatDType(s)];
  const { batch, heads, queries, size } = sizes;
  if (random.chance(0.1)) return packedAttention(s, sizes, dtype);
  const isSplit = random.chance(0.2);
  const { cached } = sizes;
  const added = random.chance() ? queries : random.size(9);
  const keys = added + (cached ?? 0);
  const valueSize = !isSplit && cached === undefined && random.chance(0.3) ? random.size(9) : size;
  const query = s.input(dtype, [batch, queries, heads * size]);
  const pair = [size, valueSize].map((n) =>
    s.input(dtype, isSplit ? [batch, heads, added, n] : [batch, added, heads * n]),
  );
  const past = cached === undefined ? [] : [0, 1].map(() => s.input(dtype, [batch, heads, cached, size]));
  const [mask, penalty] = masking(s, sizes, keys, ["ends", "packed", "keys", "keys", "pairs"]);
  const bias = s.maybe(() => s.operand(dtype, [heads * (2 * size + valueSize)]));
  const inputs = [query, ...pair, bias, mask, scoreBias(s, query, [batch, heads, queries, keys]), ...past];
  const outputs = random.pick([1, 3, 3, 4]);
  return microsoft(s, "MultiHeadAttention", inputs, { ...settings(s, sizes), ...penalty }, outputs);
}
