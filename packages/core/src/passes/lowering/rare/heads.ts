import type { GraphValue } from "../../../graph/index.ts";
import { type Composer, dtypeOf, fixedDim, type Operand } from "../../composer.ts";

/** `[batch, length, heads * size]` as `[batch, heads, length, size]`. */
export function splitHeads(g: Composer, x: GraphValue, heads: number): GraphValue {
  const [batch, length, hidden] = g.sizes(x);
  return g.transpose(g.reshape(x, [batch, length, heads, g.combine("Div", hidden, heads)]), [0, 2, 1, 3]);
}

export function mergeHeads(g: Composer, x: GraphValue): GraphValue {
  const [batch, heads, length, size] = g.sizes(x);
  return g.reshape(g.transpose(x, [0, 2, 1, 3]), [batch, length, g.product([heads, size])]);
}

/**
 * The product of matrices for each head, where each head of `shared` serves several neighbouring heads of `x`. Their
 * rows are stacked, so that the cache need not be copied for each.
 */
export function groupedMatMul(g: Composer, x: GraphValue, shared: GraphValue): GraphValue {
  if (x.dims?.[1] !== null && x.dims?.[1] === shared.dims?.[1]) return g.matMul(x, shared);
  const [batch, heads, rows, inner] = g.sizes(x);
  const groups = g.size(shared, 1);
  const stacked = g.reshape(x, [batch, groups, g.product([g.combine("Div", heads, groups), rows]), inner]);
  return g.reshape(g.matMul(stacked, shared), [batch, heads, rows, g.size(shared, 3)]);
}

/** One over the root of a head's size. */
export function defaultScale(g: Composer, heads: GraphValue): Operand {
  const size = g.size(heads, 3);
  return typeof size === "number" ? 1 / Math.sqrt(size) : g.over(1, g.math("Sqrt", g.count(size, dtypeOf(heads))));
}

/** Queries against keys, times `scale` or its default. */
export function scoresOf(g: Composer, query: GraphValue, key: GraphValue, scale: number | undefined): GraphValue {
  const scaled = g.times(query, scale ?? defaultScale(g, query));
  return groupedMatMul(g, scaled, g.transpose(key, [0, 1, 3, 2]));
}

export function softCapped(g: Composer, scores: GraphValue, cap: number): GraphValue {
  return cap > 0 ? g.times(g.math("Tanh", g.over(scores, cap)), cap) : scores;
}

/** Adds nothing to the scores that are `allowed`, and `penalty` to the rest. */
export function masked(g: Composer, scores: GraphValue, allowed: GraphValue, penalty: number = -Infinity): GraphValue {
  return g.plus(scores, g.where(allowed, g.scalar(dtypeOf(scores), 0), penalty));
}

/** Whether each query may see each key, when `past` keys come before that of the first query. */
export function causalMask(g: Composer, scores: GraphValue, past: GraphValue): GraphValue {
  return g.math("LessOrEqual", g.iota(g.size(scores, 3)), g.plus(g.iota(g.size(scores, 2), 1), past));
}

export function appended(g: Composer, past: GraphValue | undefined, current: GraphValue): GraphValue {
  return past === undefined ? current : g.concat([past, current], 2);
}

/** Turns pairs of the leading elements along the last axis of `x`, as many as `cos` and `sin` have angles. */
export function rotated(
  g: Composer,
  x: GraphValue,
  cos: GraphValue,
  sin: GraphValue,
  interleaved: boolean,
): GraphValue {
  const half = fixedDim(cos, -1);
  const [a, b] = [0, 1].map((i) =>
    interleaved ? g.slice(x, -1, i, 2 * half, 2) : g.slice(x, -1, i * half, (i + 1) * half),
  );
  const pair = [g.minus(g.times(a, cos), g.times(b, sin)), g.plus(g.times(a, sin), g.times(b, cos))];
  const woven = (): GraphValue => {
    const pairs = g.concat(
      pair.map((part) => g.unsqueeze(part, -1)),
      -1,
    );
    return g.reshape(pairs, g.sizes(x).with(-1, 2 * half));
  };
  const turned = interleaved ? [woven()] : pair;
  return g.concat(x.dims?.at(-1) === 2 * half ? turned : [...turned, g.slice(x, -1, 2 * half)], -1);
}
