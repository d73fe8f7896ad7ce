import { type Flag, type IrType, type IrValue, isWide, type Primitive } from "@sardonyx/compiler/ir";
import type { Application } from "../code/architecture.ts";
import { type Condition, opposite, type Register, type Virtual } from "../code/instructions.ts";
import { isFloatType, isUnsigned, type Selector } from "../code/selector.ts";
import { form } from "./forms.ts";
import { CONDITIONS } from "./table.ts";

type ConditionName = (typeof CONDITIONS)[number];

export const conditionNamed = (name: ConditionName): Condition => CONDITIONS.indexOf(name);
export const kindOf = (type: IrType): "w" | "x" => (isWide(type) ? "x" : "w");
const floatKindOf = (type: IrType): "s" | "d" => (isWide(type) ? "d" : "s");

/** An addition takes 12 bits of a constant at a time. */
export const LOW_RANGE = 4096;

export function integer(out: Selector, type: IrType, value: number | bigint): Virtual {
  const bits = BigInt.asUintN(isWide(type) ? 64 : 32, BigInt(value));
  const partAt = (shift: number): number => Number((bits >> BigInt(shift)) & 0xffffn);
  const result = out.compute(type, form(`movz.${kindOf(type)}`), partAt(0));
  return [16, 32, 48].reduce(
    (partial, shift) =>
      partAt(shift) === 0 ? partial : out.update(form(`movk.${kindOf(type)}`), partial, partAt(shift), shift),
    result,
  );
}

export function plus(out: Selector, type: IrType, x: Register, amount: number): Virtual {
  const [kind, way, size] = [kindOf(type), amount < 0 ? "sub" : "add", Math.abs(amount)] as const;
  if (size >= LOW_RANGE ** 2) return out.compute(type, form(`add.${kind}`), x, integer(out, type, amount));
  const [low, high] = [size % LOW_RANGE, Math.floor(size / LOW_RANGE)];
  if (high === 0) return out.compute(type, form(`${way}Low.${kind}`), x, low);
  const most = out.compute(type, form(`${way}High.${kind}`), x, high);
  return low === 0 ? most : out.compute(type, form(`${way}Low.${kind}`), most, low);
}

/** For signed integers, unsigned ones, and floats. Of the last, only `notEqual` holds for NaN. */
const COMPARISONS: Readonly<Partial<Record<Primitive, readonly ConditionName[]>>> = {
  equal: ["eq", "eq", "eq"],
  notEqual: ["ne", "ne", "ne"],
  less: ["lt", "lo", "mi"],
  lessOrEqual: ["le", "ls", "ls"],
};

const isLow = (value: IrValue): value is IrValue & { kind: "constant" } =>
  value.kind === "constant" && value.value >= 0 && value.value < LOW_RANGE;

export function test(out: Selector, flag: Flag): Condition {
  if (flag.kind === "apply" && flag.primitive === "not") return opposite(test(out, flag.operands[0] as Flag));
  const conditions = flag.kind === "apply" ? COMPARISONS[flag.primitive] : undefined;
  if (flag.kind !== "apply" || conditions === undefined) {
    out.emit(form("cmpLow.w"), out.value(flag), 0);
    return conditionNamed("ne");
  }
  const [a, b] = flag.operands;
  if (isFloatType(a.type)) out.emit(form(`fcmp.${floatKindOf(a.type)}`), out.value(a), out.value(b));
  else if (isLow(b)) out.emit(form(`cmpLow.${kindOf(a.type)}`), out.value(a), Number(b.value));
  else out.emit(form(`cmp.${kindOf(a.type)}`), out.value(a), out.value(b));
  return conditionNamed(conditions[isFloatType(a.type) ? 2 : Number(isUnsigned(a.type))]);
}

/** The processor saturates, and makes 0 of NaN, just as the IR asks. */
function convertScalar(out: Selector, type: IrType, x: IrValue): Virtual {
  const source = out.value(x);
  if (isFloatType(x.type) && isFloatType(type)) return out.compute(type, form(`fcvt.${floatKindOf(type)}`), source);
  if (isFloatType(type))
    return out.compute(
      type,
      form(`${isUnsigned(x.type) ? "u" : "s"}cvtf.${floatKindOf(type)}.${kindOf(x.type)}`),
      source,
    );
  if (isFloatType(x.type))
    return out.compute(
      type,
      form(`fcvtz${isUnsigned(type) ? "u" : "s"}.${floatKindOf(x.type)}.${kindOf(type)}`),
      source,
    );
  if (isWide(type) === isWide(x.type)) return source;
  return out.compute(type, form(x.type === "int32" ? "sxtw" : "mov.w"), source);
}

export function applyToScalars(out: Selector, node: Application): Virtual | undefined {
  const { type, primitive, operands } = node;
  const [a, b, c] = operands;
  const kind = kindOf(type);
  const binary = (
    name: "add" | "sub" | "and" | "or" | "xor" | "mul" | `${"s" | "u"}div` | "lsl" | `${"l" | "a"}sr`,
  ): Virtual => out.compute(type, form(`${name}.${kind}`), out.value(a), out.value(b));
  switch (primitive) {
    case "add":
    case "advance":
      return b.kind === "constant" && kind === "w" ? plus(out, type, out.value(a), Number(b.value) | 0) : binary("add");
    case "sub":
    case "mul":
    case "and":
    case "or":
    case "xor":
      return binary(primitive);
    case "div":
      return binary(isUnsigned(type) ? "udiv" : "sdiv");
    case "shiftLeft":
      return binary("lsl");
    case "shiftRight":
      return binary(isUnsigned(type) ? "lsr" : "asr");
    case "equal":
    case "notEqual":
    case "less":
    case "lessOrEqual":
      return out.compute(type, form("cset.w"), test(out, node as Flag));
    case "select":
      return out.compute(type, form(`csel.${kind}`), out.value(b), out.value(c), test(out, a as Flag));
    case "convert":
      return convertScalar(out, type, a);
    default:
      return undefined;
  }
}
