import { type DType, isFloat } from "@sardonyx/core/internal";
import type { I64, Vector } from "../wasm/code.ts";
import { f32x4, f64x2, i32, i32x4, i64, i64x2, long, select, v128 } from "../wasm/instructions.ts";
import { callMath, type MathImport, mathImports } from "../wasm/module.ts";
import { floatLane, fromFloatLanes, fromIntegerLanes, integerLane, isUnsigned, lowHalves } from "./convert.ts";
import { type Emitter, laneBytes } from "./emitter.ts";
import { erf, exp, log, sigmoid, tanh } from "./math.ts";

/** `dtype` is that of the last operand. An operand may be used more than once. */
type Operation = (emit: Emitter, dtype: DType, ...operands: Vector[]) => Vector;
type Operations = Readonly<Record<string, Operation | undefined>>;

const floats = (dtype: DType) => (laneBytes(dtype) === 8 ? f64x2 : f32x4);
const integers = (dtype: DType) => (laneBytes(dtype) === 8 ? i64x2 : i32x4);

function imported(name: MathImport): Operation {
  return (emit, dtype, ...operands) =>
    fromFloatLanes(emit, dtype, (lane) =>
      callMath(
        name,
        operands.map((operand) => floatLane(dtype, operand, lane)),
      ),
    );
}

function approximated(approximation: (emit: Emitter, x: Vector) => Vector, exact: Operation): Operation {
  return (emit, dtype, x) => (laneBytes(dtype) === 8 ? exact(emit, dtype, x) : approximation(emit, x));
}

const FLOAT_UNARY = { Abs: "abs", Neg: "neg", Sqrt: "sqrt", Ceil: "ceil", Floor: "floor", Round: "nearest" } as const;
const FLOAT_BINARY = {
  Add: "add",
  Sub: "sub",
  Mul: "mul",
  Div: "div",
  Min: "min",
  Max: "max",
  QuickMin: "pmin",
  QuickMax: "pmax",
} as const;
const FLOAT_COMPARISONS = { Equal: "eq", Less: "lt", LessOrEqual: "le" } as const;

function table<Name>(names: Readonly<Record<string, Name>>, make: (name: Name) => Operation): Operations {
  return Object.fromEntries(Object.entries(names).map(([op, name]) => [op, make(name)]));
}

function sortKey(emit: Emitter, dtype: DType, x: Vector): Vector {
  const lanes = floats(dtype);
  // Adding 0 turns -0 into 0. A negative float's bits count the wrong way, so they are flipped below the sign.
  const bits = emit.fn.let(v128.bitselect(lanes.add(x, v128.zero), lanes.abs(emit.splat(dtype, NaN)), lanes.eq(x, x)));
  return v128.xor(bits, integers(dtype).shrU(integers(dtype).ltS(bits, v128.zero), 1));
}

const floatOperations: Operations = {
  ...Object.fromEntries(mathImports.map((name) => [name[0].toUpperCase() + name.slice(1), imported(name)])),
  ...table(FLOAT_UNARY, (name) => (_, dtype, x) => floats(dtype)[name](x)),
  ...table(FLOAT_BINARY, (name) => (_, dtype, a, b) => floats(dtype)[name](a, b)),
  ...table(FLOAT_COMPARISONS, (name) => (emit, dtype, a, b) => lowHalves(emit, dtype, floats(dtype)[name](a, b))),
  IsNaN: (emit, dtype, x) => lowHalves(emit, dtype, floats(dtype).ne(x, x)),
  Exp: approximated(exp, imported("exp")),
  Log: approximated(log, imported("log")),
  Tanh: approximated(tanh, imported("tanh")),
  Sigmoid: approximated(sigmoid, (emit, dtype, x) =>
    f64x2.div(emit.splat(dtype, 1), f64x2.add(emit.splat(dtype, 1), imported("exp")(emit, dtype, f64x2.neg(x)))),
  ),
  SortKey: sortKey,
  Erf: (emit, _, x) => erf(emit, x),
};

/** A mask as wide as the operands' lanes. */
function isLess(emit: Emitter, dtype: DType, a: Vector, b: Vector): Vector {
  if (dtype === "bool") return v128.andNot(b, a);
  if (dtype !== "uint32" && dtype !== "uint64") return integers(dtype).ltS(a, b);
  const sign = emit.splat(dtype, dtype === "uint32" ? 2 ** 31 : 1n << 63n);
  return integers(dtype).ltS(v128.xor(a, sign), v128.xor(b, sign));
}

function laneByLane(compute: (emit: Emitter, a: I64, b: I64, unsigned: boolean) => I64): Operation {
  return (emit, dtype, a, b) =>
    fromIntegerLanes(emit, dtype, (lane) =>
      compute(
        emit,
        emit.fn.let(integerLane(dtype, a, lane)),
        emit.fn.let(integerLane(dtype, b, lane)),
        isUnsigned(dtype),
      ),
    );
}

/** Dividing by 0 gives 0. Neither that nor the least integer over -1 may trap. */
function divide(_: Emitter, a: I64, b: I64, unsigned: boolean): I64 {
  const wouldTrap = unsigned ? i64.eq(b, long(0)) : i64.ltU(i64.add(b, long(1)), long(2));
  return select(wouldTrap, i64.mul(a, b), i64[unsigned ? "divU" : "divS"](a, select(wouldTrap, long(1), b)));
}

function remainder(_: Emitter, a: I64, b: I64, unsigned: boolean): I64 {
  return i64[unsigned ? "remU" : "remS"](a, select(i64.eq(b, long(0)), long(1), b));
}

/** The remainder with the divisor's sign. */
function modulo(emit: Emitter, a: I64, b: I64, unsigned: boolean): I64 {
  const rest = emit.fn.let(remainder(emit, a, b, unsigned));
  return unsigned
    ? rest
    : select(i32.and(i64.ne(rest, long(0)), i64.ltS(i64.xor(rest, b), long(0))), i64.add(rest, b), rest);
}

function power({ fn }: Emitter, a: I64, b: I64, unsigned: boolean): I64 {
  const [product, square, bits] = [fn.let(long(1)), fn.let(a), fn.let(b)];
  fn.while(i64.ne(bits, long(0)), () => {
    fn.set(product, select(i32.wrap(i64.and(bits, long(1))), i64.mul(product, square), product));
    fn.set(square, i64.mul(square, square));
    fn.set(bits, i64.shrU(bits, long(1)));
  });
  const isFraction = i32.and(i64.ltS(b, long(0)), i32.and(i64.ne(a, long(1)), i64.ne(a, long(-1))));
  return unsigned ? product : select(isFraction, long(0), product);
}

const shift = (name: "shl" | "shrU"): Operation =>
  laneByLane((_, a, b) => select(i64.ltU(b, long(64)), i64[name](a, b), long(0)));
const least: Operation = (emit, dtype, a, b) => v128.bitselect(a, b, isLess(emit, dtype, a, b));
const greatest: Operation = (emit, dtype, a, b) => v128.bitselect(b, a, isLess(emit, dtype, a, b));

const integerOperations: Operations = {
  ...table({ Add: "add", Sub: "sub", Mul: "mul" } as const, (name) => (_, dtype, a, b) => integers(dtype)[name](a, b)),
  ...table({ And: "and", Or: "or", Xor: "xor" } as const, (name) => (_, __, a, b) => v128[name](a, b)),
  Not: (_, __, x) => v128.not(x),
  Neg: (_, dtype, x) => integers(dtype).neg(x),
  Abs: (_, dtype, x) => (isUnsigned(dtype) ? x : integers(dtype).abs(x)),
  Equal: (emit, dtype, a, b) => lowHalves(emit, dtype, integers(dtype).eq(a, b)),
  Less: (emit, dtype, a, b) => lowHalves(emit, dtype, isLess(emit, dtype, a, b)),
  LessOrEqual: (emit, dtype, a, b) => v128.not(lowHalves(emit, dtype, isLess(emit, dtype, b, a))),
  Min: least,
  Max: greatest,
  QuickMin: least,
  QuickMax: greatest,
  Div: laneByLane(divide),
  Fmod: laneByLane(remainder),
  Mod: laneByLane(modulo),
  Pow: laneByLane(power),
  ShiftLeft: shift("shl"),
  ShiftRight: shift("shrU"),
};

const where: Operation = (_, dtype, mask, a, b) =>
  v128.bitselect(a, b, laneBytes(dtype) === 8 ? i64x2.extendLowS(mask) : mask);

export function operationOf(op: string, dtype: DType): Operation | undefined {
  if (op === "Erf" && dtype === "float64") return undefined;
  return op === "Where" ? where : (isFloat(dtype) ? floatOperations : integerOperations)[op];
}
