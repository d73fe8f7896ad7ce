import type { Vector } from "../wasm/code.ts";
import { f32x4, i32x4, v128 } from "../wasm/instructions.ts";
import type { Emitter } from "./emitter.ts";

// Float32 approximations, each within a few units in the last place. All pass NaN on.

const EXPM1_TAIL = [0.5, 0.1666654, 0.04166635, 0.008366772, 0.0013941126];
const ERF_NUMERATOR = [1.1283791, 0.18966714, 0.05266813, 0.00373836, 0.00028506253, 2.0664713e-6];
const ERF_DENOMINATOR = [1, 0.5014209, 0.11381909, 0.014914305, 0.0011573796, 3.827002e-5];
/** The high part has few enough bits that its product with an exponent is exact. */
const LN2_HIGH = 0.693359375;
const LN2_LOW = Math.LN2 - LN2_HIGH;
/** Adding this leaves a number's nearest integer in the low bits. */
const ROUNDER = 1.5 * 2 ** 23;
const SQRT_HALF_BITS = 0x3f3504f3;

/** The constant term comes first. */
function polynomial(emit: Emitter, x: Vector, coefficients: readonly number[]): Vector {
  return coefficients.map((each) => emit.float(each)).reduceRight((sum, each) => emit.multiplyAdd(sum, x, each));
}

function clamp(emit: Emitter, x: Vector, least: number, most: number): Vector {
  return emit.fn.let(f32x4.pmin(f32x4.pmax(x, emit.float(least)), emit.float(most)));
}

/** Splits e^x into `scale * (1 + fraction)`, with `scale` a power of two that is divided by `2 ** lowering`. */
function splitExponential(emit: Emitter, x: Vector, lowering: number): { scale: Vector; fraction: Vector } {
  const { fn } = emit;
  const rounder = emit.float(ROUNDER + 127 - lowering);
  const biased = fn.let(emit.multiplyAdd(x, emit.float(Math.LOG2E), rounder));
  const exponent = fn.let(f32x4.sub(biased, rounder));
  const rest = fn.let(
    emit.multiplyAdd(exponent, emit.float(-LN2_LOW), emit.multiplyAdd(exponent, emit.float(-LN2_HIGH), x)),
  );
  return {
    scale: fn.let(i32x4.shl(biased, 23)),
    fraction: emit.multiplyAdd(f32x4.mul(rest, rest), polynomial(emit, rest, EXPM1_TAIL), rest),
  };
}

/** Results under 2e-38 are 0. */
export function exp(emit: Emitter, x: Vector): Vector {
  // Halving the scale lets the largest finite results through, and makes it 0 at the lower bound.
  const { scale, fraction } = splitExponential(emit, clamp(emit, x, -87.3, 89), 1);
  const half = emit.fn.let(emit.multiplyAdd(fraction, scale, scale));
  return f32x4.add(half, half);
}

export function sigmoid(emit: Emitter, x: Vector): Vector {
  return f32x4.div(emit.float(1), f32x4.add(exp(emit, f32x4.sub(v128.zero, x)), emit.float(1)));
}

export function tanh(emit: Emitter, x: Vector): Vector {
  const { scale, fraction } = splitExponential(emit, clamp(emit, f32x4.add(x, x), -20, 20), 0);
  const expm1 = emit.fn.let(emit.multiplyAdd(fraction, scale, f32x4.sub(scale, emit.float(1))));
  return f32x4.div(expm1, f32x4.add(expm1, emit.float(2)));
}

export function erf(emit: Emitter, x: Vector): Vector {
  const near = clamp(emit, x, -3.9, 3.9);
  const square = emit.fn.let(f32x4.mul(near, near));
  // The fit is for `near`. Beyond it the unclamped factor carries the quotient past 1, so the ends are exact.
  const quotient = f32x4.div(
    f32x4.mul(x, polynomial(emit, square, ERF_NUMERATOR)),
    polynomial(emit, square, ERF_DENOMINATOR),
  );
  return clamp(emit, quotient, -1, 1);
}

export function log(emit: Emitter, x: Vector): Vector {
  const { fn } = emit;
  const isSubnormal = fn.let(f32x4.lt(x, emit.float(2 ** -126)));
  const shifted = fn.let(
    i32x4.sub(v128.bitselect(f32x4.mul(x, emit.float(2 ** 24)), x, isSubnormal), emit.int(SQRT_HALF_BITS)),
  );
  const exponent = f32x4.convertS(i32x4.sub(i32x4.shrS(shifted, 23), v128.and(isSubnormal, emit.int(24))));
  const mantissa = fn.let(i32x4.add(v128.and(shifted, emit.int(0x7fffff)), emit.int(SQRT_HALF_BITS)));
  const ratio = fn.let(f32x4.div(f32x4.sub(mantissa, emit.float(1)), f32x4.add(mantissa, emit.float(1))));
  const series = polynomial(emit, fn.let(f32x4.mul(ratio, ratio)), [2, 2 / 3, 2 / 5, 2 / 7, 2 / 9]);
  const ordinary = emit.multiplyAdd(exponent, emit.float(Math.LN2), f32x4.mul(ratio, series));
  // The square root is already the answer for infinity, NaN and negative numbers.
  const special = v128.bitselect(emit.float(-Infinity), f32x4.sqrt(x), f32x4.eq(x, v128.zero));
  return v128.bitselect(ordinary, special, v128.and(f32x4.lt(v128.zero, x), f32x4.lt(x, emit.float(Infinity))));
}
