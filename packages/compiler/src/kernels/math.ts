import { xor } from "../ir/index.ts";
import {
  add,
  and,
  convert,
  div,
  equal,
  less,
  mul,
  multiplyAdd,
  quickMax,
  quickMin,
  select,
  shiftLeft,
  shiftRight,
  sqrt,
  sub,
} from "../ir/primitives.ts";
import type { Vector } from "../ir/values.ts";
import { type Emitter, floats, ints } from "./emitter.ts";
import { bitsOf, floatsOf } from "./narrow.ts";

// Float32 approximations. Each states its largest error in units in the last place, with a multiply-add that rounds
// once or twice, and a test holds it to that. All pass NaN on.

const EXPM1_TAIL = [0.5, 0.1666654, 0.04166635, 0.008366772, 0.0013941126];
const ERF_NUMERATOR = [1.1283791, 0.18966714, 0.05266813, 0.00373836, 0.00028506253, 2.0664713e-6];
const ERF_DENOMINATOR = [1, 0.5014209, 0.11381909, 0.014914305, 0.0011573796, 3.827002e-5];
/** The high part has few enough bits that its product with an exponent is exact. */
const LN2_HIGH = 0.693359375;
const LN2_LOW = Math.LN2 - LN2_HIGH;
/** Adding this leaves a number's nearest integer in the low bits. */
export const ROUNDER: number = 1.5 * 2 ** 23;
const SQRT_HALF_BITS = 0x3f3504f3;

/** The constant term comes first. */
function polynomial(x: Vector, coefficients: readonly number[]): Vector {
  return coefficients.map(floats).reduceRight((sum, each) => multiplyAdd(sum, x, each));
}

function clamp({ code }: Emitter, x: Vector, least: number, most: number): Vector {
  return code.let(quickMin(quickMax(x, floats(least)), floats(most)));
}

/** Splits e^x into `scale * (1 + fraction)`, with `scale` a power of two that is divided by `2 ** lowering`. */
function splitExponential({ code }: Emitter, x: Vector, lowering: number): { scale: Vector; fraction: Vector } {
  const rounder = floats(ROUNDER + 127 - lowering);
  const biased = code.let(multiplyAdd(x, floats(Math.LOG2E), rounder));
  const exponent = code.let(sub(biased, rounder));
  const rest = code.let(multiplyAdd(exponent, floats(-LN2_LOW), multiplyAdd(exponent, floats(-LN2_HIGH), x)));
  return {
    scale: code.let(floatsOf(shiftLeft(bitsOf(biased), 23))),
    fraction: multiplyAdd(mul(rest, rest), polynomial(rest, EXPM1_TAIL), rest),
  };
}

/** Within 1.5 units. Results under 2e-38 are 0. */
export function exp(emit: Emitter, x: Vector): Vector {
  // Halving the scale lets the largest finite results through, and makes it 0 at the lower bound.
  const { scale, fraction } = splitExponential(emit, clamp(emit, x, -87.3, 89), 1);
  const half = emit.code.let(multiplyAdd(fraction, scale, scale));
  return add(half, half);
}

/** Within 3 units. Results under 3e-39 are 0. */
export function sigmoid(emit: Emitter, x: Vector): Vector {
  return div(floats(1), add(exp(emit, sub(floats(0), x)), floats(1)));
}

/** Within 3 units. */
export function tanh(emit: Emitter, x: Vector): Vector {
  const { scale, fraction } = splitExponential(emit, clamp(emit, add(x, x), -20, 20), 0);
  const expm1 = emit.code.let(multiplyAdd(fraction, scale, sub(scale, floats(1))));
  return div(expm1, add(expm1, floats(2)));
}

/** Within 7 units. */
export function erf(emit: Emitter, x: Vector): Vector {
  const near = clamp(emit, x, -3.9, 3.9);
  const square = emit.code.let(mul(near, near));
  // The fit is for `near`. Beyond it the unclamped factor carries the quotient past 1, so the ends are exact.
  const quotient = div(mul(x, polynomial(square, ERF_NUMERATOR)), polynomial(square, ERF_DENOMINATOR));
  return clamp(emit, quotient, -1, 1);
}

/** Within 3 units. */
export function log({ code }: Emitter, x: Vector): Vector {
  const isSubnormal = code.let(less(x, floats(2 ** -126)));
  const normal = select(isSubnormal, mul(x, floats(2 ** 24)), x);
  const shifted = code.let(sub(bitsOf(normal), ints(SQRT_HALF_BITS)));
  const exponent = convert(sub(shiftRight(shifted, 23), select(isSubnormal, ints(24), ints(0))), "float32[]");
  const mantissa = code.let(floatsOf(add(and(shifted, ints(0x7fffff)), ints(SQRT_HALF_BITS))));
  const ratio = code.let(div(sub(mantissa, floats(1)), add(mantissa, floats(1))));
  const series = polynomial(code.let(mul(ratio, ratio)), [2, 2 / 3, 2 / 5, 2 / 7, 2 / 9]);
  const ordinary = multiplyAdd(exponent, floats(Math.LN2), mul(ratio, series));
  // The square root is already the answer for infinity, NaN and negative numbers.
  const special = select(equal(x, floats(0)), floats(-Infinity), sqrt(x));
  return select(and(less(floats(0), x), less(x, floats(Infinity))), ordinary, special);
}

/** The first two have few enough bits that their products with a count of half turns are exact. */
const PI_PARTS = [3.140625, 0.0009675025939941406, Math.PI - 3.140625 - 0.0009675025939941406];
const SINE_TAIL = [-1 / 6, 1 / 120, -1 / 5040, 1 / 362880, -1 / 39916800, 1 / 6227020800];
/** Past this, the parts of π would no longer do. */
export const MOST_REDUCED_ANGLE = 4096;

/** `sin(x + quarters * π / 2)`, for 0 or 1 quarters. Within 2e-7 of it, and for a sine of under 1 within 3 units. */
export function sine({ code }: Emitter, x: Vector, quarters: number): Vector {
  const biased = code.let(add(multiplyAdd(x, floats(1 / Math.PI), floats(quarters / 2)), floats(ROUNDER)));
  const turns = code.let(sub(sub(biased, floats(ROUNDER)), floats(quarters / 2)));
  const rest = code.let(PI_PARTS.reduce((sum, part) => sub(sum, mul(turns, floats(part))), x));
  const square = code.let(mul(rest, rest));
  const near = mul(rest, multiplyAdd(square, polynomial(square, SINE_TAIL), floats(1)));
  return floatsOf(xor(bitsOf(near), shiftLeft(bitsOf(biased), 31)));
}
