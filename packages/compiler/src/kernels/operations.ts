import { type DType, fail } from "@sardonyx/core/kit";
import * as ir from "../ir/index.ts";
import type { LibraryFunction, Mask, Vector } from "../ir/values.ts";
import { type Operation, operations } from "../program/operations.ts";
import { castLanes } from "./convert.ts";
import { type Emitter, floats, laneByLane } from "./emitter.ts";
import { divide, modulo, power, remainder, shiftDown, shiftUp } from "./integers.ts";
import { erf, exp, log, MOST_REDUCED_ANGLE, ROUNDER, sigmoid, sine, tanh } from "./math.ts";
import { bitsOf, narrowTo } from "./narrow.ts";

/** An operand may be used more than once. */
type Implementation = (emit: Emitter, ...operands: Vector[]) => Vector;

const plain =
  (compute: (...operands: Vector[]) => Vector): Implementation =>
  (_, ...operands) =>
    compute(...operands);

const byElement =
  (onFloats: Implementation, onIntegers: Implementation): Implementation =>
  (emit, ...operands) =>
    (operands[0].type.startsWith("float") ? onFloats : onIntegers)(emit, ...operands);

const fromLibrary =
  (name: LibraryFunction): Implementation =>
  (emit, ...operands) =>
    laneByLane(emit, (lane) => {
      const doubles = operands.map((operand) => ir.convert(ir.laneOf(operand, lane), "float64"));
      return ir.convert(ir.library(name, doubles), ir.elementOf(operands[0].type));
    });

const approximated =
  (approximation: Implementation, exact: Implementation): Implementation =>
  (emit, x) =>
    (ir.isWide(x.type) ? exact : approximation)(emit, x);

/** A vector that has a large angle takes it to the library. */
const circular =
  (name: "sin" | "cos"): Implementation =>
  (emit, x) => {
    const { code, lanes } = emit;
    const y = code.let(sine(emit, x, Number(name === "cos")));
    const isLarge = code.let(ir.less(ir.constant(x.type, MOST_REDUCED_ANGLE), ir.abs(x))) as Mask;
    const anyLarge = ir.laneOf(ir.foldLanes("or", code.let(ir.convert(isLarge, "int32[]")), lanes), 0);
    code.if(ir.notEqual(anyLarge, ir.int(0)), () => code.set(y, ir.select(isLarge, fromLibrary(name)(emit, x), y)));
    return y;
  };

function exactSigmoid(emit: Emitter, x: Vector): Vector {
  const one = ir.constant(x.type, 1);
  return ir.div(one, ir.add(one, fromLibrary("exp")(emit, emit.code.let(ir.neg(x)))));
}

function sortKey({ code }: Emitter, x: Vector): Vector {
  const [signed, unsigned] = ir.isWide(x.type)
    ? (["int64[]", "uint64[]"] as const)
    : (["int32[]", "uint32[]"] as const);
  // Adding 0 turns -0 into 0. A negative float's bits count the wrong way, so they are flipped below the sign.
  const tidy = ir.select(ir.equal(x, x), ir.add(x, ir.constant(x.type, 0)), ir.abs(ir.constant(x.type, NaN)));
  const bits: Vector = code.let(ir.reinterpret(tidy, signed));
  const signs = ir.reinterpret(ir.shiftRight(bits, ir.isWide(signed) ? 63 : 31), unsigned);
  return ir.xor(bits, ir.reinterpret(ir.shiftRight(signs, 1), signed));
}

const implementations: Readonly<Record<Exclude<Operation, "Cast">, Implementation>> = {
  Add: plain(ir.add),
  Sub: plain(ir.sub),
  Mul: plain(ir.mul),
  Div: byElement(plain(ir.div), divide),
  Mod: modulo,
  Fmod: byElement(fromLibrary("fmod"), plain(remainder)),
  Pow: byElement(fromLibrary("pow"), power),
  Neg: plain(ir.neg),
  Abs: (_, x) => (x.type.startsWith("uint") ? x : ir.abs(x)),
  Sqrt: plain(ir.sqrt),
  Ceil: plain(ir.ceil),
  Floor: plain(ir.floor),
  Round: plain(ir.round),
  Min: plain(ir.min),
  Max: plain(ir.max),
  QuickMin: plain(ir.quickMin),
  QuickMax: plain(ir.quickMax),
  Where: (_, mask, a, b) => ir.select(mask as Mask, a, b),
  Equal: plain(ir.equal),
  Less: plain(ir.less),
  LessOrEqual: plain(ir.lessOrEqual),
  IsNaN: (_, x) => ir.notEqual(x, x),
  And: plain(ir.and),
  Or: plain(ir.or),
  Xor: plain(ir.xor),
  Not: plain(ir.not),
  ShiftLeft: plain(shiftUp),
  ShiftRight: plain(shiftDown),
  Whole: (_, x) => bitsOf(ir.add(x, floats(ROUNDER))),
  SortKey: sortKey,
  Exp: approximated(exp, fromLibrary("exp")),
  Log: approximated(log, fromLibrary("log")),
  Tanh: approximated(tanh, fromLibrary("tanh")),
  Sigmoid: approximated(sigmoid, exactSigmoid),
  Erf: approximated(erf, () => fail("UnsupportedOperator", "The compiler cannot compute Erf on float64.")),
  Sin: approximated(circular("sin"), fromLibrary("sin")),
  Cos: approximated(circular("cos"), fromLibrary("cos")),
  Tan: fromLibrary("tan"),
  Asin: fromLibrary("asin"),
  Acos: fromLibrary("acos"),
  Atan: fromLibrary("atan"),
  Sinh: fromLibrary("sinh"),
  Cosh: fromLibrary("cosh"),
  Asinh: fromLibrary("asinh"),
  Acosh: fromLibrary("acosh"),
  Atanh: fromLibrary("atanh"),
};

/** `dtype` is that of the last operand. */
export function operate(
  emit: Emitter,
  op: Operation,
  dtype: DType,
  operands: readonly Vector[],
  resultDType: DType = dtype,
): Vector {
  if (op === "Cast") return castLanes(emit, dtype, resultDType, operands[0]);
  const value = implementations[op](emit, ...operands);
  return operations[op].gives === "choice" ? value : narrowTo(emit, resultDType, value);
}
