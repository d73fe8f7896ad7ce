import type { GraphValue } from "../../../graph/index.ts";
import { integerRange, isBigInteger, isFloat, isNarrowFloat } from "../../../tensor/index.ts";
import { type Composer, dtypeOf } from "../../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";
import { poolWithoutCeiling } from "../../upgrade-steps.ts";

const WORD = 2 ** 32;

/** Shifts unsigned words, in which a negative count is one past the width. */
const signedShift: Expansion = (g, [x, count], { attributes }) => {
  const [signed, unsigned] = isBigInteger(x.dtype) ? (["int64", "uint64"] as const) : (["int32", "uint32"] as const);
  const [wide, by] = [x, count].map((operand) => g.cast(operand, signed));
  const shifted = (bits: GraphValue): GraphValue =>
    g.cast(g.op("BitShift", [g.cast(bits, unsigned), g.cast(by, unsigned)], attributes), signed);
  if (attributes.string("direction") === "LEFT") return g.cast(shifted(wide), dtypeOf(x));
  // A negative number is inverted before and after, so that the zeros which come in become ones.
  const sign = g.math("Neg", g.cast(g.math("Less", wide, 0), signed));
  return g.cast(g.math("BitwiseXor", shifted(g.math("BitwiseXor", wide, sign)), sign), dtypeOf(x));
};

/** A float that is out of the range of a 2-bit or 4-bit integer gives 0. */
const castToSubByte: Expansion = (g, [given], { outputs: [y] }) => {
  const x = isNarrowFloat(given.dtype) ? g.cast(given, "float32") : given;
  const [least, most] = integerRange(dtypeOf(y)).map(Number);
  const fits = g.math("And", g.math("Greater", x, least - 1), g.math("Less", x, most + 1));
  return g.cast(g.cast(g.where(fits, x, 0), "int32"), dtypeOf(y));
};

/** The result has the divisor's sign even when it is zero. */
const flooredModulo: Expansion = (g, [a, b]) => {
  const rest = g.op("Mod", [a, b], { fmod: 1 });
  const sign = g.math("Sign", b);
  return g.times(g.math("Abs", g.where(g.math("Less", g.times(rest, sign), 0), g.plus(rest, b), rest)), sign);
};

/** For each element of the data, the sum of a function over it and its updates. */
type SumOf = (term: (x: GraphValue) => GraphValue) => GraphValue;

function floatMean(g: Composer, sumOf: SumOf, count: GraphValue): GraphValue {
  const sum = sumOf((x) => x);
  const scaledSum = sumOf((x) => g.times(x, 1 / WORD));
  const isInRange = g.math("Less", g.math("Abs", sum), Infinity);
  return g.where(isInRange, g.over(sum, count), g.times(g.over(scaledSum, count), WORD));
}

/** Sums the two halves of each 64-bit integer apart, so that nothing overflows, and rounds down. */
function integerMean(g: Composer, sumOf: SumOf, count: GraphValue): GraphValue {
  const floored = (a: GraphValue, b: GraphValue | number): GraphValue => g.over(g.minus(a, g.math("Mod", a, b)), b);
  const [high, low] = [sumOf((x) => floored(x, WORD)), sumOf((x) => g.math("Mod", x, WORD))];
  const rest = g.plus(g.times(g.math("Mod", high, count), WORD), low);
  return g.plus(g.times(floored(high, count), WORD), g.over(rest, count));
}

const scatter: Expansion = (g, [data, given, updates], { op, attributes }) => {
  const indices = g.cast(given, "int64");
  if (attributes.string("reduction") !== "mean") return g.op(op, [data, indices, updates], attributes);
  const dtype = isFloat(data.dtype) || isBigInteger(data.dtype) ? dtypeOf(data) : "int64";
  const adding = { ...Object.fromEntries(attributes), reduction: "add" };
  const sumOf: SumOf = (term) => g.op(op, [term(g.cast(data, dtype)), indices, term(g.cast(updates, dtype))], adding);
  const count = sumOf((x) => g.op("Expand", [g.scalar(dtype, 1), g.op("Shape", [x])]));
  return g.cast((isFloat(dtype) ? floatMean : integerMean)(g, sumOf, count), dtypeOf(data));
};

const olderForms: Expansions = {
  AveragePool: (g, [x], node) => poolWithoutCeiling(g, x, node, true),
  BitShift: signedShift,
  Cast: castToSubByte,
  GatherND: (g, [data, indices], { attributes }) => g.op("GatherND", [data, g.cast(indices, "int64")], attributes),
  ...inFloat32({ Mod: flooredModulo, ScatterElements: scatter, ScatterND: scatter }),
};

/** The revised forms of canonical operators, in terms that mean the same in opset 21. */
export const expansions: Expansions = Object.fromEntries(
  Object.entries(olderForms).map(([op, expansion]) => [`revised ${op}`, expansion]),
);
