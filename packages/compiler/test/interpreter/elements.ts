// What each primitive does to one element. A bool is 0 or 1, and a 64-bit integer is a bigint.

const bitsOf = (element) => (element.includes("64") ? 64 : 32);
const isBig = (element) => element.endsWith("int64");
const isFloat = (element) => element.startsWith("float");

/** Makes a number or a bigint an element, by rounding or wrapping. */
export const fit = {
  bool: (x) => (x ? 1 : 0),
  int32: (x) => (typeof x === "bigint" ? Number(BigInt.asIntN(32, x)) : x | 0),
  uint32: (x) => (typeof x === "bigint" ? Number(BigInt.asUintN(32, x)) : x >>> 0),
  int64: (x) => BigInt.asIntN(64, BigInt(x)),
  uint64: (x) => BigInt.asUintN(64, BigInt(x)),
  float32: (x) => Math.fround(Number(x)),
  float64: Number,
};

/** For the lanes that the IR leaves undefined, so that a kernel which uses one goes wrong. */
export const garbageOf = (element) => (isFloat(element) ? NaN : fit[element](0x5a5a5a5b));

function truncate(x, element) {
  const bits = BigInt(bitsOf(element));
  const [least, most] = element[0] === "u" ? [0n, 2n ** bits - 1n] : [-(2n ** (bits - 1n)), 2n ** (bits - 1n) - 1n];
  return Number.isNaN(x) ? 0 : x <= least ? least : x >= most ? most : BigInt(Math.trunc(x));
}

const scratch = new DataView(new ArrayBuffer(8));
const accessorOf = (stored) => `${isBig(stored) ? "Big" : ""}${stored[0].toUpperCase()}${stored.slice(1)}`;
export const getterOf = (stored) => DataView.prototype[`get${accessorOf(stored)}`];
export const setterOf = (stored) => DataView.prototype[`set${accessorOf(stored)}`];

function reinterpreter(from, to) {
  const [set, get] = [setterOf(from), getterOf(to)];
  return (x) => {
    set.call(scratch, 0, Number.isNaN(x) ? NaN : x, true);
    return get.call(scratch, 0, true);
  };
}

function divisor(a, b, element, isQuotient) {
  const overflows =
    isQuotient && Number(b) === -1 && Number(a) === -(2 ** (bitsOf(element) - 1)) && fit[element](-a) === a;
  if (!isFloat(element) && (Number(b) === 0 || overflows)) throw new RangeError(`A kernel divided ${a} by ${b}.`);
  return b;
}

function roundHalfToEven(x) {
  const up = Math.round(x);
  return up - x === 0.5 && up % 2 !== 0 ? up - 1 || x * 0 : up;
}

const part = (word, index, bits, isSigned) => {
  const top = word << (32 - bits * (index + 1));
  return isSigned ? top >> (32 - bits) : top >>> (32 - bits);
};

/** Saturates as the weakest processor does, so that weights which could do so give a wrong answer. */
function bytePair(a, b, first) {
  const sum =
    part(a, first, 8, false) * part(b, first, 8, true) + part(a, first + 1, 8, false) * part(b, first + 1, 8, true);
  return Math.min(Math.max(sum, -32768), 32767);
}

const byteSum = (a, b, isSigned) =>
  [0, 1, 2, 3].reduce((sum, i) => sum + part(a, i, 8, isSigned) * part(b, i, 8, true), 0);

function unfitted(primitive, from, to) {
  const count = (bits) => BigInt(bits) & BigInt(bitsOf(from) - 1);
  // biome-ignore lint/complexity/useMathMinMax: these take bigints, and pass on only a NaN in `a`
  const [min, max] = [(a, b) => (b < a ? b : a), (a, b) => (a < b ? b : a)];
  return {
    add: (a, b) => a + b,
    sub: (a, b) => a - b,
    mul: from.endsWith("int32") ? Math.imul : (a, b) => a * b,
    div: (a, b) => a / divisor(a, b, from, true),
    rem: (a, b) => a % divisor(a, b, from, false),
    neg: (x) => -x,
    abs: isFloat(from) ? Math.abs : (x) => (x < 0 ? -x : x),
    multiplyAdd: (a, b, sum) => a * b + sum,
    dotPairs: (a, b, sum) =>
      sum + part(a, 0, 16, true) * part(b, 0, 16, true) + part(a, 1, 16, true) * part(b, 1, 16, true),
    dotBytes: (a, b, sum) => sum + bytePair(a, b, 0) + bytePair(a, b, 2),
    halfDotBytes: (a, b, sum) => ((sum + bytePair(a, b, 0)) & 0xffff) | (((sum >> 16) + bytePair(a, b, 2)) << 16),
    dotWholeBytes: (a, b, sum) => sum + byteSum(a, b, false),
    dotSignedBytes: (a, b, sum) => sum + byteSum(a, b, true),
    sqrt: Math.sqrt,
    ceil: Math.ceil,
    floor: Math.floor,
    round: roundHalfToEven,
    min: isFloat(from) ? (a, b) => Math.min(a, b) : min,
    max: isFloat(from) ? (a, b) => Math.max(a, b) : max,
    quickMin: min,
    quickMax: max,
    and: (a, b) => a & b,
    or: (a, b) => a | b,
    xor: (a, b) => a ^ b,
    not: from === "bool" ? (x) => !x : (x) => ~x,
    shiftLeft: (x, bits) => BigInt(x) << count(bits),
    shiftRight: (x, bits) => BigInt(x) >> count(bits),
    equal: (a, b) => a === b,
    notEqual: (a, b) => a !== b,
    less: (a, b) => a < b,
    lessOrEqual: (a, b) => a <= b,
    select: (condition, a, b) => (condition ? a : b),
    convert: isFloat(from) && !isFloat(to) ? (x) => truncate(x, to) : (x) => x,
    reinterpret: primitive === "reinterpret" && reinterpreter(from, to),
  }[primitive];
}

const known = new Map();

/** `from` is the element of the first operand, and `to` that of the result. */
export function onElements(primitive, from, to) {
  const key = `${primitive} ${from} ${to}`;
  if (!known.has(key)) {
    const [compute, toElement] = [unfitted(primitive, from, to), fit[to]];
    known.set(key, (a, b, c) => toElement(compute(a, b, c)));
  }
  return known.get(key);
}
