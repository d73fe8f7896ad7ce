import {
  add,
  and,
  constant,
  convert,
  type Flag,
  type IrType,
  type IrValue,
  isWide,
  less,
  lessOrEqual,
  or,
  type Primitive,
  select,
  shiftRight,
  sub,
  xor,
} from "@sardonyx/compiler/ir";
import type { Application } from "../code/architecture.ts";
import { type Condition, memory, opposite, type Virtual } from "../code/instructions.ts";
import { isFloatType, isUnsigned, laneBytesOf, type Selector } from "../code/selector.ts";
import { scalar } from "./forms.ts";
import { type ConditionName, conditionNamed, nameOfCondition } from "./table.ts";
import { immediateOf, onVectors, RAX, RDX, vectorForm } from "./writer.ts";

export function integer(out: Selector, type: IrType, value: number | bigint): Virtual {
  const immediate = immediateOf(constant(type as "int32", value));
  return immediate === undefined
    ? out.compute(type, scalar("movabs"), BigInt.asIntN(64, BigInt(value)))
    : out.compute(type, scalar("mov.constant", laneBytesOf(type)), immediate);
}

const COMPARISONS: Readonly<Partial<Record<Primitive, readonly [signed: ConditionName, unsigned: ConditionName]>>> = {
  equal: ["e", "e"],
  notEqual: ["ne", "ne"],
  less: ["l", "b"],
  lessOrEqual: ["le", "be"],
};

/** With the operands swapped, the condition that stands for "above" is false for NaN. */
function testFloats(out: Selector, { primitive, operands }: Application): Condition {
  const [a, b] = operands.map((operand) => out.hold(operand));
  if (primitive === "notEqual") return opposite(test(out, and(lessOrEqual(a, b), lessOrEqual(b, a)) as Flag));
  if (primitive === "equal") return test(out, and(lessOrEqual(a, b), lessOrEqual(b, a)) as Flag);
  out.emit(vectorForm(out.vectorBytes, isWide(a.type) ? "vucomisd" : "vucomiss"), out.value(b), out.value(a));
  return conditionNamed(primitive === "less" ? "a" : "ae");
}

export function test(out: Selector, flag: Flag): Condition {
  if (flag.kind === "apply" && flag.primitive === "not") return opposite(test(out, flag.operands[0] as Flag));
  const conditions = flag.kind === "apply" ? COMPARISONS[flag.primitive] : undefined;
  if (flag.kind !== "apply" || conditions === undefined) {
    out.emit(scalar("cmp.constant"), out.value(flag), 0);
    return conditionNamed("ne");
  }
  const [a, b] = flag.operands;
  if (isFloatType(a.type)) return testFloats(out, flag);
  const immediate = immediateOf(b);
  const form = scalar(immediate === undefined ? "cmp" : "cmp.constant", laneBytesOf(a.type));
  out.emit(form, out.value(a), immediate ?? out.value(b));
  return conditionNamed(conditions[Number(isUnsigned(a.type))]);
}

function divide(out: Selector, { type, primitive, operands: [a, b] }: Application): Virtual {
  const [bytes, places] = [laneBytesOf(type), Math.log2(immediateOf(b) ?? 0)];
  if (isUnsigned(type) && Number.isInteger(places))
    return out.value(primitive === "div" ? shiftRight(a, places) : and(a, constant(type as "uint32", 2 ** places - 1)));
  const [dividend, divisor] = [out.value(a), out.value(b)];
  out.emit(scalar("mov", bytes), RAX, dividend);
  if (isUnsigned(type)) {
    out.emit(scalar("xor"), RDX, RDX);
    out.emit(scalar("div", bytes), divisor);
    return out.compute(type, scalar("mov", bytes), primitive === "div" ? RAX : RDX);
  }
  // The least integer over -1 would raise a signal. Its remainder is that of a division by 1.
  const safe = primitive === "div" ? divisor : withoutMinusOne(out, divisor);
  out.emit(scalar(bytes === 8 ? "cqo" : "cdq"));
  out.emit(scalar("idiv", bytes), safe);
  return out.compute(type, scalar("mov", bytes), primitive === "div" ? RAX : RDX);
}

function withoutMinusOne(out: Selector, divisor: Virtual): Virtual {
  out.emit(scalar("mov.constant"), RDX, 1);
  out.emit(scalar("cmp.constant", divisor.bytes), divisor, -1);
  return out.update(scalar("cmove", divisor.bytes), divisor, RDX);
}

function shift(out: Selector, { type, primitive, operands: [x, count] }: Application): Virtual {
  const bytes = laneBytesOf(type);
  const name = primitive === "shiftLeft" ? "shl" : isUnsigned(type) ? "shr" : "sar";
  const places = immediateOf(count);
  return places === undefined
    ? out.compute(type, scalar(`${name}x`, bytes), out.value(x), out.value(count))
    : out.update(scalar(name, bytes), out.value(x), places & (8 * bytes - 1));
}

/** The processor converts only signed integers. Halving a larger one keeps its lowest bit, so that it rounds the same. */
function toFloat(out: Selector, x: IrValue, type: IrType): Virtual {
  const name = isWide(type) ? "vcvtsi2sd" : "vcvtsi2ss";
  const fromSigned = (signed: IrValue): Virtual =>
    onVectors(out, name, out.value(constant("int32[]", 0)), out.value(signed));
  if (x.type !== "uint64") return fromSigned(convert(x, "int64"));
  const isLarge = out.hold(less(convert(x, "int64"), constant("int64", 0))) as Flag;
  const halved = or(shiftRight(x, 1), and(x, constant("uint64", 1)));
  const vector = isWide(type) ? "float64[]" : "float32[]";
  const result = out.named(vector, fromSigned(select(isLarge, halved, x)));
  out.branch(test(out, isLarge), () => out.assign(out.value(result), add(result, result)));
  return out.value(result);
}

function toInteger(out: Selector, given: IrValue, type: "int32" | "uint32" | "int64" | "uint64"): Virtual {
  const x = out.hold(convert(given, "float64"));
  const truncated = (number: Virtual): IrValue<"int64"> =>
    out.named("int64", out.compute("int64", vectorForm(out.vectorBytes, "vcvttsd2si"), number));
  const bits = BigInt(8 * laneBytesOf(type));
  const [least, end] = isUnsigned(type) ? [0n, 2n ** bits] : [-(2n ** (bits - 1n)), 2n ** (bits - 1n)];
  const float = (value: bigint): IrValue<"float64"> => constant("float64", Number(value));
  let whole = truncated(out.value(x));
  if (type === "uint64") {
    const lowered = sub(out.named("float64[]", out.value(x)), constant("float64[]", 2 ** 63));
    const upper = xor(truncated(out.value(lowered)), constant("int64", -(2n ** 63n)));
    whole = select(less(x, float(2n ** 63n)) as Flag, whole, upper);
  }
  const isNumber = lessOrEqual(x, x) as Flag;
  const lowest = select(isNumber, constant("int64", least), constant("int64", 0));
  const capped = select(less(x, float(end)) as Flag, whole, constant("int64", BigInt.asIntN(64, end - 1n)));
  return out.value(convert(select(less(float(least), x) as Flag, capped, lowest), type));
}

function convertScalar(out: Selector, { type, operands: [x] }: Application): Virtual {
  if (isFloatType(x.type) && isFloatType(type)) {
    const source = out.value(x);
    return onVectors(out, isWide(type) ? "vcvtss2sd" : "vcvtsd2ss", source, source);
  }
  if (isFloatType(type)) return toFloat(out, out.hold(x), type);
  if (isFloatType(x.type)) return toInteger(out, x, type as "int32");
  if (isWide(type) === isWide(x.type)) return out.value(x);
  return out.compute(type, scalar(x.type === "int32" ? "movsxd" : "mov"), out.value(x));
}

export function applyToScalars(out: Selector, node: Application): Virtual | undefined {
  const { type, primitive, operands } = node;
  const [a, b, c] = operands;
  const bytes = laneBytesOf(type);
  const immediate = b && immediateOf(b);
  switch (primitive) {
    case "add":
    case "advance": {
      const address = immediate === undefined ? memory(out.value(a), 0, out.value(b)) : memory(out.value(a), immediate);
      return out.compute(type, scalar("lea", bytes), address);
    }
    case "mul":
      return immediate === undefined
        ? out.update(scalar("imul", bytes), out.value(a), out.value(b))
        : out.compute(type, scalar("imul.constant", bytes), out.value(a), immediate);
    case "sub":
    case "and":
    case "or":
    case "xor":
      return out.update(scalar(primitive, bytes), out.value(a), out.value(b));
    case "div":
    case "rem":
      return divide(out, node);
    case "shiftLeft":
    case "shiftRight":
      return shift(out, node);
    case "equal":
    case "notEqual":
    case "less":
    case "lessOrEqual":
      out.emit(scalar(`set${nameOfCondition(test(out, node as Flag))}`), RAX);
      return out.compute(type, scalar("movzx.8"), RAX);
    case "select": {
      const [ifTrue, ifFalse] = [out.value(b), out.value(c)];
      return out.update(scalar(`cmov${nameOfCondition(test(out, a as Flag))}`, bytes), ifFalse, ifTrue);
    }
    case "convert":
      return convertScalar(out, node);
    default:
      return undefined;
  }
}
