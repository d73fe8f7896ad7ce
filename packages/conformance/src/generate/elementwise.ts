import { type DType, elementCount, type GraphValue, isFloat, range, tensorOf } from "@sardonyx/core/kit";
import { onnxTolerance } from "../compare.ts";
import type { Interval } from "./random.ts";
import { ANY_DTYPES, alone, dimsOf, type Generator, type Generators, NUMBER_DTYPES, type Sketch } from "./sketch.ts";

const INTEGER_DTYPES: readonly DType[] = ["int32", "int32", "int64", "int64", "uint8", "int8", "int16", "uint32"];
const ACTIVATIONS = "Relu Relu Sigmoid Tanh HardSwish Softplus Softsign Erf Mish Selu Abs Neg".split(" ");

/** Continuous, and growing no faster than its input, so that any number of them may follow one another. */
export function activation(s: Sketch, x: GraphValue): GraphValue {
  const { random } = s;
  return random.pick([
    () => s.op(random.pick(ACTIVATIONS), [x]),
    () => s.op(random.pick(ACTIVATIONS), [x]),
    () => s.op(random.pick(["LeakyRelu", "Elu", "Celu", "HardSigmoid"]), [x], { alpha: random.float(0.1, 1.5) }),
    () => s.op("Gelu", [x], { approximate: random.pick(["none", "tanh"]) }),
    () => s.op("Clip", [x, ...[-0.5, 1].map((bound) => s.maybe(() => s.scalar("float32", bound), 0.8))]),
    () => s.op("PRelu", [x, s.weight("float32", random.narrowed(dimsOf(x)), [-1, 1])]),
  ])();
}

const UNARY_DOMAINS: Readonly<Record<string, Interval>> = {
  "Exp Sin Cos Atan Sinh Cosh Asinh Floor Ceil Round Sign": [-6, 6],
  "Log Sqrt Reciprocal": [0.01, 50],
  "Asin Acos Atanh Tan": [-0.95, 0.95],
  Acosh: [1.05, 20],
};

function unary(s: Sketch): GraphValue {
  const choices = Object.entries(UNARY_DOMAINS).flatMap(([ops, domain]) =>
    ops.split(" ").map((op) => ({ op, domain })),
  );
  const { op, domain } = s.random.pick(choices);
  s.tolerance = { ...onnxTolerance, relative: 1e-4 };
  return s.op(op, [s.input("float32", s.random.dims(s.random.int(0, 4)), domain)]);
}

const MAGNITUDES = [0, 1e-20, 1e-6, 0.5, 1.5, 2.5, 9, 20, 50, 87, 100, 1e4, 1e12];

/** Where approximations of the smooth functions overflow or stop converging, and roundings meet halves. */
function extremes(s: Sketch): GraphValue {
  const op = s.random.pick(
    "Exp Tanh Sigmoid Erf Softplus Gelu Elu Mish HardSwish Round Floor Softmax LogSoftmax".split(" "),
  );
  s.tolerance = onnxTolerance;
  const values = [...MAGNITUDES, ...MAGNITUDES.map((magnitude) => -magnitude)];
  return s.op(op, [s.fed(() => tensorOf("float32", [values.length], s.random.shuffle(values)))]);
}

/** Operands that broadcast together, at least one of them an input. */
function operands(
  s: Sketch,
  dtypes: readonly DType[],
  intervals: readonly (Interval | undefined)[] = [],
): GraphValue[] {
  const dims = s.random.dims(s.random.int(0, 5));
  const fed = s.random.int(0, dtypes.length - 1);
  return dtypes.map((dtype, i) => s[i === fed ? "input" : "operand"](dtype, s.random.narrowed(dims), intervals[i]));
}

function binary(ops: string, dtypes: readonly DType[], ...intervals: readonly (Interval | undefined)[]): Generator {
  return (s) => {
    const dtype = s.random.pick(dtypes);
    return s.op(s.random.pick(ops.split(" ")), operands(s, [dtype, dtype], intervals));
  };
}

function division(s: Sketch): GraphValue {
  const [dtype, op] = [s.random.pick([...NUMBER_DTYPES, ...INTEGER_DTYPES]), s.random.pick(["Div", "Div", "Mod"])];
  const divisors: Interval = dtype.startsWith("u") || s.random.chance() ? [1, 5] : [-5, -1];
  const fmod = op === "Mod" ? isFloat(dtype) || s.random.chance() : undefined;
  const dividends: Interval = dtype.startsWith("u") ? [0, 100] : [-100, 100];
  return s.op(op, operands(s, [dtype, dtype], [dividends, divisors]), { fmod });
}

function power(s: Sketch): GraphValue {
  if (s.random.chance()) return s.op("Pow", operands(s, ["float32", "float32"], [[0.2, 3]]));
  const exponent = s.random.pick([-2, -1, 0, 0.5, 1, 2, 3, 4]);
  const isNegative = Number.isInteger(exponent) && s.random.chance();
  return s.op("Pow", [
    s.input("float32", undefined, isNegative ? [-3, -0.2] : [0.2, 3]),
    s.scalar("float32", exponent),
  ]);
}

/** Past 2^53, where a backend that computes in doubles goes wrong. */
function wideIntegers(s: Sketch): GraphValue {
  const dims = s.random.dims(2, 60);
  const draw = (): bigint => BigInt(s.random.int(-500, 500)) * 2n ** 52n + BigInt(s.random.int(1, 9));
  const inputs = [0, 1].map(() => s.fed(() => tensorOf("int64", dims, range(elementCount(dims)).map(draw))));
  return s.op(s.random.pick(["Add", "Sub", "Div", "Less", "Greater"]), inputs);
}

function cast(s: Sketch): GraphValue {
  const [from, to] = [0, 1].map(() => s.random.pick([...ANY_DTYPES, "int16", "uint32"] as const));
  // What a negative float becomes as an unsigned integer is not defined.
  const x = s.input(from, undefined, isFloat(from) ? [to.startsWith("u") ? 0 : -100, 100] : undefined);
  return s.op("CastLike", [x, s.scalar(to, 0)]);
}

export const elementwiseGenerators: Generators = {
  Activation: alone(activation, ["float32"], 0),
  Unary: unary,
  UnaryExtremes: extremes,
  UnaryInteger: alone(
    (s, x) => s.op(s.random.pick(["Abs", "Neg", "Sign", "BitwiseNot"]), [x]),
    ["int32", "int64", "int8"],
  ),
  Arithmetic: binary("Add Sub Mul Min Max", ["float32"]),
  ArithmeticTyped: binary("Add Sub Mul Min Max", [...INTEGER_DTYPES, "float64", "float16"]),
  WideIntegers: wideIntegers,
  Division: division,
  Pow: power,
  Comparison: binary("Equal Less LessOrEqual Greater GreaterOrEqual", [...NUMBER_DTYPES, ...INTEGER_DTYPES]),
  Logic: binary("And Or Xor", ["bool"]),
  Bitwise: binary("BitwiseAnd BitwiseOr BitwiseXor", INTEGER_DTYPES),
  Variadic: (s) =>
    s.op(s.random.pick(["Sum", "Mean", "Min", "Max"]), operands(s, new Array(s.random.int(1, 4)).fill("float32"))),
  Where: (s) => {
    const dtype = s.random.pick(NUMBER_DTYPES);
    return s.op("Where", operands(s, ["bool", dtype, dtype]));
  },
  Cast: cast,
};
