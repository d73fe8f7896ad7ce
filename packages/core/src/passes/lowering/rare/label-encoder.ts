import type { GraphValue } from "../../../graph/index.ts";
import { range } from "../../../ops/index.ts";
import { labelTableOf } from "../../../ops/ml/label-table.ts";
import { isFloat, tensorOf } from "../../../tensor/index.ts";
import { type Composer, dtypeOf, need } from "../../composer.ts";
import type { Expansion } from "../../expansion.ts";

type Key = number | bigint;

/** Whole keys are looked up directly while at least one in this many slots is used, or the slots are few. */
const MOST_SLOTS_PER_KEY = 8;
const FEW_SLOTS = 256;
/** Every dtype that can hold a key holds each whole number up to this, or up to its own end. */
const LARGEST_DIRECT_KEY = 2 ** 24;

/** Keys in ascending order, whether each element is among them, and if so at which int32 position. */
interface Matches {
  readonly listed: readonly Key[];
  readonly isListed: GraphValue;
  readonly positions: GraphValue;
}

/** Fills the gaps between whole keys that lie close together, so that a subtraction finds a position. */
function directly(g: Composer, x: GraphValue, sorted: readonly Key[]): Matches | undefined {
  const [least, most] = [sorted[0], sorted[sorted.length - 1]].map(Number);
  const slots = most - least + 1;
  const isWhole = (key: Key): boolean => Number.isInteger(Number(key)) && Math.abs(Number(key)) <= LARGEST_DIRECT_KEY;
  if (slots > Math.max(MOST_SLOTS_PER_KEY * sorted.length, FEW_SLOTS) || !sorted.every(isWhole)) return undefined;
  const listed = range(slots, least).map((key) => (typeof sorted[0] === "bigint" ? BigInt(key) : key));
  const isInside = g.math("And", g.math("GreaterOrEqual", x, least), g.math("LessOrEqual", x, most));
  const isListed = isFloat(x.dtype) ? g.math("And", isInside, g.math("Equal", g.math("Floor", x), x)) : isInside;
  // What a cast makes of a float that no integer holds is undefined.
  const whole = isFloat(x.dtype) ? g.where(isListed, x, least) : x;
  return { listed, isListed, positions: g.plus(g.cast(whole, "int32"), -least) };
}

/** A binary search by all the elements at once, which takes four nodes for each doubling of the keys. */
function bySearch(g: Composer, x: GraphValue, listed: readonly Key[]): Matches {
  const keys = g.tensor(dtypeOf(x), [listed.length], listed);
  let positions = g.scalar("int32", 0);
  for (let left = listed.length; left > 1; left -= left >> 1) {
    const middles = g.plus(positions, left >> 1);
    positions = g.where(g.math("LessOrEqual", g.gather(keys, middles), x), middles, positions);
  }
  return { listed, isListed: g.math("Equal", g.gather(keys, positions), x), positions };
}

/** Keys that are numbers. The values may be strings, which a backend then only has to gather. */
export const labelEncoder: Expansion = (g, [given], node) => {
  const { keyDType, values, fallback } = need(node.opset >= 2 && labelTableOf(node));
  need(keyDType !== "string" && given.dtype === keyDType);
  // Few backends choose among integers of 16 bits.
  const x = keyDType === "int16" ? g.cast(given, "int32") : given;
  const ordered = ([...values.keys()] as Key[]).filter((key) => !Number.isNaN(key)).sort((a, b) => (a < b ? -1 : 1));
  const sorted = ordered.length > 0 ? ordered : [0];
  const { listed, isListed, positions } = directly(g, x, sorted) ?? bySearch(g, x, sorted);
  const results = [...listed, Number.NaN].map((key) => values.get(key) ?? fallback).concat(fallback);
  const missing = values.has(Number.NaN)
    ? g.where(g.math("IsNaN", x), g.scalar("int32", listed.length), listed.length + 1)
    : listed.length + 1;
  const found = g.where(isListed, positions, missing);
  return g.gather(g.constant(tensorOf(dtypeOf(node.outputs[0]), [results.length], results)), found);
};
