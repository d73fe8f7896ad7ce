import { isFloat, isTensor, type Scalar, sameDims, type Tensor, type Value } from "../tensor/index.ts";

const UNLIKE = Number.POSITIVE_INFINITY;
/** Keeps the rounding of a value that is all but zero from passing for a large error. */
const LEAST_MAGNITUDE = 1e-2;

function floatError(actual: ArrayLike<number>, expected: ArrayLike<number>): number {
  let [largestGap, magnitude] = [0, LEAST_MAGNITUDE];
  for (let i = 0; i < expected.length; i++) {
    if (Number.isFinite(expected[i])) magnitude = Math.max(magnitude, Math.abs(expected[i]));
    if (Object.is(actual[i], expected[i])) continue;
    const gap = Math.abs(actual[i] - expected[i]);
    largestGap = Math.max(largestGap, Number.isNaN(gap) ? UNLIKE : gap);
  }
  return largestGap / magnitude;
}

function tensorError(actual: Tensor, expected: Tensor): number {
  if (actual.dtype !== expected.dtype || !sameDims(actual.dims, expected.dims)) return UNLIKE;
  if (isFloat(expected.dtype)) return floatError(actual.data as Float32Array, expected.data as Float32Array);
  const items: ArrayLike<Scalar> = expected.data;
  if (Array.prototype.every.call(actual.data, (item, i) => item === items[i])) return 0;
  if (expected.dtype === "string") return UNLIKE;
  // 64-bit integers that differ can round to one double.
  return floatError(Array.from(actual.data as ArrayLike<Scalar>, Number), Array.from(items, Number)) || Number.EPSILON;
}

/** The largest gap between elements, as a share of the largest expected magnitude. Infinity for values unlike in form. */
export function errorBetween(actual: Value | Scalar | undefined, expected: Value | Scalar): number {
  if (typeof actual === "number" && typeof expected === "number") return floatError([actual], [expected]);
  if (isTensor(actual) && isTensor(expected)) return tensorError(actual, expected);
  if (Array.isArray(actual) && Array.isArray(expected) && actual.length === expected.length) {
    return expected.reduce((worst: number, item, i) => Math.max(worst, errorBetween(actual[i], item)), 0);
  }
  if (actual instanceof Map && expected instanceof Map && actual.size === expected.size) {
    return [...expected].reduce((worst, [key, item]) => Math.max(worst, errorBetween(actual.get(key), item)), 0);
  }
  return actual === expected ? 0 : UNLIKE;
}
