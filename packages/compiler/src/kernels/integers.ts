// The integer operations that need more than one primitive. Each is defined for all operands.
import {
  add,
  and,
  constant,
  div,
  equal,
  foldLanes,
  isWide,
  laneOf,
  less,
  type Mask,
  mul,
  notEqual,
  or,
  reinterpret,
  rem,
  select,
  shiftLeft,
  shiftRight,
  type Vector,
  xor,
} from "../ir/index.ts";
import type { Emitter } from "./emitter.ts";

const like = ({ type }: Vector, value: number): Vector => constant(type, value);
const isSigned = ({ type }: Vector): boolean => type.startsWith("int");
const withoutSign = (x: Vector): Vector => reinterpret(x, isWide(x.type) ? "uint64[]" : "uint32[]");

/** Dividing by 0 gives 0, and the least integer over -1 wraps. In both cases that is the product. */
export function divide({ code }: Emitter, a: Vector, b: Vector): Vector {
  const isZero = equal(b, like(b, 0));
  const isBarred = code.let(isSigned(b) ? or(isZero, equal(b, like(b, -1))) : isZero);
  return select(isBarred, mul(a, b), div(a, select(isBarred, like(b, 1), b)));
}

/** Has the sign of the dividend, and is 0 for a divisor of 0. */
export function remainder(a: Vector, b: Vector): Vector {
  return rem(a, select(equal(b, like(b, 0)), like(b, 1), b));
}

/** Has the sign of the divisor. */
export function modulo({ code }: Emitter, a: Vector, b: Vector): Vector {
  if (!isSigned(a)) return remainder(a, b);
  const rest = code.let(remainder(a, b));
  return select(and(notEqual(rest, like(a, 0)), less(xor(rest, b), like(a, 0))), add(rest, b), rest);
}

/** By repeated squaring. A negative exponent gives 0, unless the base is 1 or -1. */
export function power({ code, lanes }: Emitter, a: Vector, b: Vector): Vector {
  const [product, square, bits] = [like(a, 1), a, withoutSign(b)].map((start) => code.let(start));
  const anyBits = laneOf(foldLanes("or", bits, lanes), 0);
  code.while(notEqual(anyBits, constant(anyBits.type, 0)), () => {
    code.set(product, select(equal(and(bits, like(bits, 1)), like(bits, 0)), product, mul(product, square)));
    code.set(square, mul(square, square));
    code.set(bits, shiftRight(bits, 1));
  });
  if (!isSigned(a)) return product;
  const isFraction = and(less(b, like(b, 0)), and(notEqual(a, like(a, 1)), notEqual(a, like(a, -1))));
  return select(isFraction, like(a, 0), product);
}

const isWithinWidth = (count: Vector): Mask =>
  less(withoutSign(count), like(withoutSign(count), isWide(count.type) ? 64 : 32));

/** A count that is negative, or past the width, leaves nothing. */
export function shiftUp(x: Vector, count: Vector): Vector {
  return select(isWithinWidth(count), shiftLeft(x, count), like(x, 0));
}

/** A count that is negative, or past the width, leaves only the sign. */
export function shiftDown(x: Vector, count: Vector): Vector {
  const sign = isSigned(x) ? shiftRight(x, isWide(x.type) ? 63 : 31) : like(x, 0);
  return select(isWithinWidth(count), shiftRight(x, count), sign);
}
