import { isBigInteger, isInteger, type Scalar, type Tensor } from "../../tensor/index.ts";
import type { Kernel, KernelContext, Kernels } from "../definition.ts";
import type { Slots } from "../strided.ts";
import {
  add,
  and,
  divide,
  maximum,
  minimum,
  modulo,
  multiply,
  or,
  remainder,
  shiftLeft,
  shiftRight,
  subtract,
  xor,
} from "./arithmetic.ts";
import { bitCast, cast } from "./cast.ts";
import {
  type Arithmetic,
  type ElementFunction,
  forEachBroadcastRun,
  functionFor,
  mapElements,
  realKernel,
  toBigInt,
  zipElements,
} from "./map.ts";
import { erf, integerPower, power, roundHalfToEven } from "./math.ts";
import { alignedDims } from "./rules.ts";

function zipInputs(node: KernelContext, combine: ElementFunction): Tensor[] {
  const [a, b] = [node.tensor(0), node.tensor(1)];
  return [zipElements(a, { ...b, dims: alignedDims(node, a.dims.length, b.dims) }, node.output(0), combine)];
}

function binary(arithmetic: Arithmetic): Kernel {
  return (node) => zipInputs(node, functionFor(node.tensor(0), arithmetic));
}

function unary(arithmetic: Arithmetic): Kernel {
  return (node) => [mapElements(node.tensor(0), node.output(0), functionFor(node.tensor(0), arithmetic))];
}

function real(apply: (x: number) => number): Kernel {
  return realKernel(() => apply);
}

function comparison(holds: (a: Scalar, b: Scalar) => boolean): Kernel {
  return (node) => zipInputs(node, (a, b) => (holds(a, b) ? 1 : 0));
}

function fold(node: KernelContext, arithmetic: Arithmetic, target: Tensor): Tensor {
  const [first, ...rest] = node.inputs.map((_, i) => node.tensor(i));
  return rest.reduce((result, next) => zipElements(result, next, target, functionFor(first, arithmetic)), first);
}

/** More than two terms are added as doubles, so that the result is rounded once. */
function sum(node: KernelContext, divisor: number): Tensor[] {
  const y = node.output(0);
  if (node.inputs.length <= 2 && divisor === 1) return [fold(node, add, y)];
  return [mapElements(fold(node, add, node.allocate("float64", y.dims)), y, (total: number) => total / divisor)];
}

function pow(node: KernelContext): Tensor[] {
  const { dtype } = node.tensor(0);
  if (!isInteger(dtype)) return zipInputs(node, (base: number, exponent: Scalar) => power(base, Number(exponent)));
  return zipInputs(node, (base: Scalar, exponent: Scalar) => {
    const result = Number.isInteger(Number(exponent))
      ? integerPower(BigInt(base), BigInt(exponent))
      : toBigInt(power(Number(base), Number(exponent)));
    return isBigInteger(dtype) ? result : Number(BigInt.asIntN(32, result));
  });
}

export function where(node: KernelContext): Tensor[] {
  const operands = [node.tensor(0), node.tensor(1), node.tensor(2)];
  const y = node.output(0);
  const [condition, yes, no, to]: Slots[] = [...operands, y].map(({ data }) => data);
  forEachBroadcastRun(y.dims, operands, (start, end, offsets, steps) => {
    for (let i = 0; i < end - start; i++) {
      to[start + i] = condition[offsets[0] + i * steps[0]]
        ? yes[offsets[1] + i * steps[1]]
        : no[offsets[2] + i * steps[2]];
    }
  });
  return [y];
}

/** Where the bounds cross, the upper one wins. */
function clip(node: KernelContext): Tensor[] {
  const bound = (index: number, name: string): Scalar | undefined =>
    node.opset < 11 ? node.attributes.optional(name, "float") : node.optionalTensor(index)?.data[0];
  const low = bound(1, "min") ?? Number.NEGATIVE_INFINITY;
  const high = bound(2, "max") ?? Number.POSITIVE_INFINITY;
  const clamp = (x: Scalar): Scalar => {
    if (x > high || (low > high && !Number.isNaN(x))) return high;
    return x < low ? low : x;
  };
  const x = node.tensor(0);
  return [mapElements(x, node.output(0), isBigInteger(x.dtype) ? (value) => BigInt(clamp(value)) : clamp)];
}

export const kernels: Kernels = {
  Abs: unary({ number: Math.abs, bigint: (x) => (x < 0n ? -x : x) }),
  Neg: unary({ number: (x) => -x, bigint: (x) => -x }),
  BitwiseNot: unary({ number: (x) => ~x, bigint: (x) => ~x }),
  Not: real((x) => Number(!x)),
  Sign: real(Math.sign),
  Ceil: real(Math.ceil),
  Floor: real(Math.floor),
  Round: real(roundHalfToEven),
  Reciprocal: real((x) => 1 / x),
  Sqrt: real(Math.sqrt),
  Exp: real(Math.exp),
  Expm1: real(Math.expm1),
  Log: real(Math.log),
  Log1p: real(Math.log1p),
  Erf: real(erf),
  Sin: real(Math.sin),
  Cos: real(Math.cos),
  Tan: real(Math.tan),
  Asin: real(Math.asin),
  Acos: real(Math.acos),
  Atan: real(Math.atan),
  Sinh: real(Math.sinh),
  Cosh: real(Math.cosh),
  Tanh: real(Math.tanh),
  Asinh: real(Math.asinh),
  Acosh: real(Math.acosh),
  Atanh: real(Math.atanh),
  IsNaN: real((x) => Number(Number.isNaN(x))),
  IsInf: realKernel(({ attributes }) => {
    const [negative, positive] = [attributes.flag("detect_negative"), attributes.flag("detect_positive")];
    return (x) => Number(Math.abs(x) === Number.POSITIVE_INFINITY && (x < 0 ? negative : positive));
  }),
  Add: binary(add),
  Sub: binary(subtract),
  Mul: binary(multiply),
  Div: binary(divide),
  Mod: (node) => binary(node.attributes.flag("fmod") ? remainder : modulo)(node),
  Pow: pow,
  And: binary(and),
  Or: binary(or),
  Xor: binary(xor),
  BitwiseAnd: binary(and),
  BitwiseOr: binary(or),
  BitwiseXor: binary(xor),
  BitShift: (node) => binary(node.attributes.string("direction") === "LEFT" ? shiftLeft : shiftRight)(node),
  Equal: comparison((a, b) => a === b),
  Less: comparison((a, b) => a < b),
  LessOrEqual: comparison((a, b) => a <= b),
  Greater: comparison((a, b) => a > b),
  GreaterOrEqual: comparison((a, b) => a >= b),
  Min: (node) => [fold(node, minimum, node.output(0))],
  Max: (node) => [fold(node, maximum, node.output(0))],
  Sum: (node) => sum(node, 1),
  Mean: (node) => sum(node, node.inputs.length),
  Where: where,
  Clip: clip,
  Cast: cast,
  CastLike: cast,
  BitCast: bitCast,
};
