import { type DType, dtypeInfo, isInteger } from "@sardonyx/core/kit";
import {
  abs,
  add,
  and,
  convert,
  equal,
  lessOrEqual,
  mul,
  notEqual,
  or,
  quickMax,
  quickMin,
  reinterpret,
  select,
  shiftLeft,
  shiftRight,
  sub,
} from "../ir/primitives.ts";
import type { Vector } from "../ir/values.ts";
import { type Emitter, floats, ints } from "./emitter.ts";

const SIGN = -0x80000000;
const EXPONENT = 0x7f800000;
/** Moves an exponent between float16's bias and float32's. */
const HALF_REBIAS = 2 ** 112;

export const bitsOf = (x: Vector): Vector => reinterpret(x, "int32[]");
export const floatsOf = (bits: Vector): Vector => reinterpret(bits, "float32[]");
const highBits = (x: Vector, dropped: number): Vector => bitsOf(shiftRight(reinterpret(x, "uint32[]"), dropped));

function roundToHalf({ code }: Emitter, x: Vector): Vector {
  const size = code.let(quickMin(abs(x), floats(65536)));
  // Adding a number 13 binary places larger pushes the extra bits out, rounding to even.
  const power = floatsOf(and(bitsOf(size), ints(EXPONENT)));
  const larger = code.let(mul(quickMax(power, floats(2 ** -14)), floats(2 ** 13)));
  const rounded = sub(add(size, larger), larger);
  const overflowed = mul(mul(rounded, floats(HALF_REBIAS)), floats(1 / HALF_REBIAS));
  return floatsOf(or(bitsOf(overflowed), and(bitsOf(x), ints(SIGN))));
}

function roundToBfloat(x: Vector): Vector {
  const bias = add(and(highBits(x, 16), ints(1)), ints(0x7fff));
  return select(equal(x, x), floatsOf(and(add(bitsOf(x), bias), ints(-0x10000))), floats(NaN));
}

/** Rounds or wraps the lanes to what `dtype` can hold. */
export function narrowTo(emit: Emitter, dtype: DType, x: Vector): Vector {
  if (dtype === "float16") return roundToHalf(emit, emit.code.let(x));
  if (dtype === "bfloat16") return roundToBfloat(emit.code.let(x));
  const { kind, bits } = dtypeInfo[dtype];
  if (!isInteger(dtype) || bits >= 32) return x;
  return kind === "int" ? shiftRight(shiftLeft(x, 32 - bits), 32 - bits) : and(x, ints(2 ** bits - 1));
}

/** From stored bits, extended to 32, to the form that lanes hold. */
export function decode({ code }: Emitter, dtype: DType, stored: Vector): Vector {
  if (dtype === "bool") return notEqual(stored, ints(0));
  if (dtype === "bfloat16") return floatsOf(shiftLeft(stored, 16));
  if (dtype !== "float16") return stored;
  const bits = code.let(stored);
  const size = code.let(mul(floatsOf(shiftLeft(and(bits, ints(0x7fff)), 13)), floats(HALF_REBIAS)));
  const special = select(lessOrEqual(floats(65536), size), ints(EXPONENT), ints(0));
  return floatsOf(or(or(bitsOf(size), special), and(shiftLeft(bits, 16), ints(SIGN))));
}

/** The inverse of `decode`. */
export function encode({ code }: Emitter, dtype: DType, value: Vector): Vector {
  if (dtype === "bool") return convert(value, "int32[]");
  if (dtype === "bfloat16") return highBits(value, 16);
  if (dtype !== "float16") return value;
  const x = code.let(value);
  return or(and(highBits(mul(x, floats(1 / HALF_REBIAS)), 13), ints(0x7fff)), and(highBits(x, 16), ints(0x8000)));
}
