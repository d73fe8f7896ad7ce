import { type DType, dtypeInfo, isInteger } from "@sardonyx/core/internal";
import type { Vector } from "../wasm/code.ts";
import { f32x4, i32x4, v128 } from "../wasm/instructions.ts";
import type { Emitter } from "./emitter.ts";

const SIGN = -0x80000000;
const EXPONENT = 0x7f800000;
/** Moves an exponent between float16's bias and float32's. */
const HALF_REBIAS = 2 ** 112;

function roundToHalf(emit: Emitter, x: Vector): Vector {
  const { fn } = emit;
  const size = fn.let(f32x4.pmin(f32x4.abs(x), emit.float(65536)));
  // Adding a number 13 binary places larger pushes the extra bits out, rounding to even.
  const larger = fn.let(
    f32x4.mul(f32x4.pmax(v128.and(size, emit.int(EXPONENT)), emit.float(2 ** -14)), emit.float(2 ** 13)),
  );
  const rounded = f32x4.sub(f32x4.add(size, larger), larger);
  const overflowed = f32x4.mul(f32x4.mul(rounded, emit.float(HALF_REBIAS)), emit.float(1 / HALF_REBIAS));
  return v128.or(overflowed, v128.and(x, emit.int(SIGN)));
}

function roundToBfloat(emit: Emitter, x: Vector): Vector {
  const bias = i32x4.add(v128.and(i32x4.shrU(x, 16), emit.int(1)), emit.int(0x7fff));
  return v128.bitselect(v128.and(i32x4.add(x, bias), emit.int(-0x10000)), emit.float(NaN), f32x4.eq(x, x));
}

/** Rounds or wraps the lanes to what `dtype` can hold. */
export function narrowTo(emit: Emitter, dtype: DType, x: Vector): Vector {
  if (dtype === "float16") return roundToHalf(emit, emit.fn.let(x));
  if (dtype === "bfloat16") return roundToBfloat(emit, emit.fn.let(x));
  const { kind, bits } = dtypeInfo[dtype];
  if (!isInteger(dtype) || bits >= 32) return x;
  return kind === "int" ? i32x4.shrS(i32x4.shl(x, 32 - bits), 32 - bits) : v128.and(x, emit.int(2 ** bits - 1));
}

/** From stored bits, extended to 32, to the form that lanes hold. */
export function decode(emit: Emitter, dtype: DType, stored: Vector): Vector {
  if (dtype === "bool") return i32x4.ne(stored, v128.zero);
  if (dtype === "bfloat16") return i32x4.shl(stored, 16);
  if (dtype !== "float16") return stored;
  const bits = emit.fn.let(stored);
  const size = emit.fn.let(f32x4.mul(i32x4.shl(v128.and(bits, emit.int(0x7fff)), 13), emit.float(HALF_REBIAS)));
  const special = v128.and(f32x4.le(emit.float(65536), size), emit.int(EXPONENT));
  return v128.or(v128.or(size, special), v128.and(i32x4.shl(bits, 16), emit.int(SIGN)));
}

/** The inverse of `decode`. */
export function encode(emit: Emitter, dtype: DType, x: Vector): Vector {
  if (dtype === "bool") return i32x4.neg(x);
  if (dtype === "bfloat16") return i32x4.shrU(x, 16);
  if (dtype !== "float16") return x;
  const size = v128.and(i32x4.shrU(f32x4.mul(x, emit.float(1 / HALF_REBIAS)), 13), emit.int(0x7fff));
  return v128.or(size, v128.and(i32x4.shrU(x, 16), emit.int(0x8000)));
}
