import { quote } from "../../errors/index.ts";
import type { Attributes } from "../../graph/index.ts";
import { badAttribute, mismatch } from "../dims.ts";

// What the kernels and the decompositions both read from attributes.

/** The score of a key that a causal mask hides. It is finite, so it ties with a `mask_filter_value` that is as low. */
export const LOWEST_SCORE = -3.4028234663852886e38;

/** The attention operators take only 1 for true. */
export function isOn(attributes: Attributes, name: string): boolean {
  return attributes.int(name, 0) === 1;
}

/** What a mask adds to the score of a key that it hides. */
export function maskPenalty(attributes: Attributes): number {
  return attributes.float("mask_filter_value", -10000);
}

export function normEpsilon(attributes: Attributes, side: "q" | "k"): number {
  return attributes.float(`${side}_norm_epsilon`, attributes.float("qk_norm_epsilon"));
}

/** Refuses the ways of keeping GroupQueryAttention's cache other than whole and in floats. */
export function checkPlainCache(attributes: Attributes): void {
  refuseFlags(attributes, ["sliding_window_cache", "kv_cache_bit_width"]);
  for (const name of ["k_quant_type", "v_quant_type"]) attributes.choice(name, ["NONE"]);
}

/** Kernels refuse what they lack, not shape rules, so that an engine that has the feature still runs the node. */
export function refuseFlags(attributes: Attributes, names: readonly string[]): void {
  const name = names.find((candidate) => attributes.flag(candidate));
  if (name !== undefined)
    badAttribute(`the attribute ${quote(name)} is ${attributes.int(name)}, but only 0 is supported.`);
}

/** How many leading elements of a head are rotated, with caches that have `angles` for each position. */
export function rotatedCount(attributes: Attributes, headSize: number, angles: number): number {
  const count = attributes.int("rotary_embedding_dim", 0) || 2 * angles;
  if (count > headSize || count % 2 !== 0 || count < 0 || count > 2 * angles) {
    mismatch(`it cannot rotate ${count} elements of heads of ${headSize} with ${angles} angles for each position.`);
  }
  return count;
}

/** Whether CDist takes the root of each sum of squares. Like onnxruntime, it has no other metrics. */
export function isEuclidean(attributes: Attributes): boolean {
  return attributes.choice("metric", ["sqeuclidean", "euclidean"]) === "euclidean";
}
