import {
  and,
  constant,
  elementOf,
  type IrType,
  isVector,
  isWide,
  neg,
  type Primitive,
  type Vector,
  type VectorType,
} from "@sardonyx/compiler/ir";
import type { Application } from "../code/architecture.ts";
import type { Operand, Virtual } from "../code/instructions.ts";
import { isFloatType, isUnsigned, laneBytesOf, type Selector } from "../code/selector.ts";
import { form } from "./forms.ts";
import { firstLanesOf } from "./memory.ts";
import { kindOf } from "./scalars.ts";
import { type RowName, rows } from "./table.ts";

type Stems = Readonly<Partial<Record<Primitive, string>>>;

const lanesOf = (type: IrType): "4s" | "2d" => (isWide(type) ? "2d" : "4s");
const signOf = (type: IrType): "u" | "s" => (isUnsigned(type) ? "u" : "s");
const onVectors = (out: Selector, name: RowName, ...operands: Operand[]): Virtual =>
  out.compute("int32[]", form(name), ...operands);

const integers: Stems = { add: "add", sub: "sub", mul: "mul", neg: "neg", abs: "abs", equal: "cmeq" };

/** The primitives that are one instruction, where the table has that for their lanes. Orders take their operands swapped. */
const DIRECT: Readonly<Record<"f" | "s" | "u", Stems>> = {
  f: {
    ...{ add: "fadd", sub: "fsub", mul: "fmul", div: "fdiv", neg: "fneg", abs: "fabs", sqrt: "fsqrt" },
    ...{ round: "frintn", floor: "frintm", ceil: "frintp", min: "fmin", max: "fmax" },
    ...{ equal: "fcmeq", less: "fcmgt", lessOrEqual: "fcmge" },
  },
  s: { ...integers, min: "smin", quickMin: "smin", max: "smax", quickMax: "smax", less: "cmgt", lessOrEqual: "cmge" },
  u: { ...integers, min: "umin", quickMin: "umin", max: "umax", quickMax: "umax", less: "cmhi", lessOrEqual: "cmhs" },
};

function applyDirectly(out: Selector, { type, primitive, operands }: Application): Virtual | undefined {
  const from = operands[0].type;
  const name = `${DIRECT[isFloatType(from) ? "f" : signOf(from)][primitive]}.${lanesOf(from)}` as RowName;
  if (from === "bool[]" || !(name in rows)) return undefined;
  const registers = operands.map((operand) => out.value(operand));
  const result = onVectors(out, name, ...(primitive.startsWith("less") ? registers.reverse() : registers));
  return type === "bool[]" && isWide(from) ? onVectors(out, "xtn.4", result) : result;
}

function convertLanes(out: Selector, x: Vector, type: VectorType): Virtual | undefined {
  const from = x.type;
  if (from === "bool[]") return onVectors(out, "ushr.4s", out.value(x), 31);
  const isAsWide = isWide(from) === isWide(type);
  if (isFloatType(from) && isFloatType(type)) return onVectors(out, isWide(type) ? "fcvtl" : "fcvtn", out.value(x));
  if (isFloatType(from))
    return isAsWide ? onVectors(out, `fcvtz${signOf(type)}.${lanesOf(type)}`, out.value(x)) : undefined;
  if (isFloatType(type))
    return isAsWide ? onVectors(out, `${signOf(from)}cvtf.${lanesOf(type)}`, out.value(x)) : undefined;
  return isAsWide ? out.value(x) : onVectors(out, isWide(type) ? `${signOf(from)}xtl.4` : "xtn.4", out.value(x));
}

/** By a register there is only a shift to the left, whose count may be negative. */
function shift(out: Selector, { type, primitive, operands: [x, count] }: Application): Virtual | undefined {
  const [most, lanes, isLeft] = [8 * laneBytesOf(type) - 1, lanesOf(type), primitive === "shiftLeft"];
  if (count.kind === "constant") {
    const places = Number(BigInt(count.value) & BigInt(most));
    if (places === 0) return out.value(x);
    return onVectors(out, isLeft ? `shl.${lanes}` : `${signOf(type)}shr.${lanes}`, out.value(x), places);
  }
  if (!isVector(count.type)) return undefined;
  const counts = and(count, constant(count.type, most));
  return onVectors(out, `${signOf(type)}shl.${lanes}`, out.value(x), out.value(isLeft ? counts : neg(counts)));
}

function accumulate(out: Selector, name: "fmla" | "sdot", [a, b, sum]: readonly Virtual[]): Virtual {
  const [ofA, ofB] = [a, b].map((operand) => firstLanesOf.get(operand));
  if (ofA !== undefined) return out.update(form(`${name}.first`), sum, b, ofA);
  return out.update(form(ofB === undefined ? name : `${name}.first`), sum, a, ofB ?? b);
}

export function applyToVectors(out: Selector, node: Application): Virtual | undefined {
  const { type, primitive } = node;
  const operands = node.operands as Vector[];
  const inRegisters = (): Virtual[] => operands.map((operand) => out.value(operand));
  switch (primitive) {
    case "and":
    case "or":
    case "xor":
    case "not":
      return onVectors(out, primitive, ...inRegisters());
    case "select": {
      const [mask, ifTrue, ifFalse] = inRegisters();
      return out.update(form("bsl"), isWide(type) ? onVectors(out, "sxtl.4", mask) : mask, ifTrue, ifFalse);
    }
    case "convert":
      return convertLanes(out, operands[0], type as VectorType);
    case "shiftLeft":
    case "shiftRight":
      return shift(out, node);
    case "joinHalves":
      return onVectors(out, "zip1", ...inRegisters());
    case "multiplyAdd":
      return accumulate(out, "fmla", inRegisters());
    case "dotSignedBytes":
      return accumulate(out, "sdot", inRegisters());
    case "dotPairs": {
      const [a, b, sum] = inRegisters();
      const pairs = onVectors(out, "addp", onVectors(out, "smull", a, b), onVectors(out, "smull2", a, b));
      return onVectors(out, "add.4s", sum, pairs);
    }
    default:
      return applyDirectly(out, node);
  }
}

export function lane(out: Selector, type: VectorType, vector: Virtual, index: number): Virtual {
  if (!isFloatType(type)) return out.compute(elementOf(type), form(`umov.${kindOf(type)}`), vector, index);
  return index === 0 ? vector : onVectors(out, isWide(type) ? "dup.8" : "dup.4", vector, index);
}

export function fromLanes(out: Selector, type: VectorType, scalars: readonly Virtual[]): Virtual {
  const insert = form(isFloatType(type) ? (isWide(type) ? "ins.8" : "ins.4") : `ins.${kindOf(type)}`);
  return scalars.reduce((partial, x, i) => out.update(insert, partial, i, x), out.value(constant(type, 0)));
}

export function swapRuns(out: Selector, vector: Virtual, bytes: number): Virtual {
  return bytes === 4 ? onVectors(out, "rev64", vector) : onVectors(out, "ext", vector, vector, bytes);
}
