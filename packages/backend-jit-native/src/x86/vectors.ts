import {
  and,
  constant,
  type Element,
  elementOf,
  isVector,
  isWide,
  type Primitive,
  type Vector,
  type VectorType,
} from "@sardonyx/compiler/ir";
import type { Application } from "../code/architecture.ts";
import type { Virtual } from "../code/instructions.ts";
import { isFloatType, isUnsigned, laneBytesOf, type Selector } from "../code/selector.ts";
import { joinHalves } from "./lanes.ts";
import { choose, compare, compareFloats, lowerHalves, UNORDERED } from "./masks.ts";
import type { VectorName } from "./table.ts";
import { hasMasks, onVectors, vectorForm, type X86Features } from "./writer.ts";

type Names = Readonly<Partial<Record<Primitive, VectorName>>>;

const words: Names = { add: "vpaddd", sub: "vpsubd", mul: "vpmulld" };
const wides: Names = { add: "vpaddq", sub: "vpsubq" };

/** The primitives that are one instruction. */
const DIRECT: Readonly<Record<Element, Names>> = {
  bool: {},
  float32: { add: "vaddps", sub: "vsubps", mul: "vmulps", div: "vdivps", sqrt: "vsqrtps" },
  float64: { add: "vaddpd", sub: "vsubpd", mul: "vmulpd", div: "vdivpd", sqrt: "vsqrtpd" },
  int32: { ...words, abs: "vpabsd", min: "vpminsd", quickMin: "vpminsd", max: "vpmaxsd", quickMax: "vpmaxsd" },
  uint32: { ...words, min: "vpminud", quickMin: "vpminud", max: "vpmaxud", quickMax: "vpmaxud" },
  int64: wides,
  uint64: wides,
};

const CONVERSIONS: Readonly<Record<string, VectorName>> = {
  "int32[] float32[]": "vcvtdq2ps",
  "int32[] float64[]": "vcvtdq2pd",
  "float32[] float64[]": "vcvtps2pd",
  "float64[] float32[]": "vcvtpd2ps",
  "int32[] int64[]": "vpmovsxdq",
  "int32[] uint64[]": "vpmovsxdq",
  "uint32[] int64[]": "vpmovzxdq",
  "uint32[] uint64[]": "vpmovzxdq",
};

/** With the bit that keeps an inexact result from being flagged. */
const ROUNDING: Readonly<Partial<Record<Primitive, number>>> = { round: 8, floor: 9, ceil: 10 };
const [ORDERED, AT_LEAST] = [7, 13];
/** Two int16 of 1 in each lane. */
const ONES = constant("int32[]", 0x10001);

const isConstant = ({ home, bank }: Virtual): boolean => home !== undefined && bank === "vector";

/** Only the second operand can be read from the pool. */
const constantLast = (a: Virtual, b: Virtual): [Virtual, Virtual] => (isConstant(a) ? [b, a] : [a, b]);

/** The processor gives the least integer for all that is out of range. */
function saturatedWords(out: Selector, x: Virtual): Virtual {
  const number = onVectors(out, "vandps", x, compareFloats(out, "float32[]", x, x, ORDERED));
  const isLarge = compareFloats(out, "float32[]", x, out.value(constant("float32[]", 2 ** 31)), AT_LEAST);
  return onVectors(out, "vxorps", onVectors(out, "vcvttps2dq", number), isLarge);
}

function convertLanes(out: Selector, x: Vector, type: VectorType): Virtual | undefined {
  const name = CONVERSIONS[`${x.type} ${type}`];
  if (name !== undefined) return onVectors(out, name, out.value(x));
  if (x.type === "bool[]") return onVectors(out, "vpsrld", out.value(x), 31);
  if (x.type === "float32[]" && type === "int32[]") return saturatedWords(out, out.value(x));
  if (isFloatType(x.type) || isFloatType(type)) return undefined;
  return isWide(x.type) === isWide(type) ? out.value(x) : lowerHalves(out, out.value(x));
}

function shift(out: Selector, { type, primitive, operands: [x, count] }: Application): Virtual | undefined {
  const most = 8 * laneBytesOf(type) - 1;
  const way = primitive === "shiftLeft" ? "ll" : isUnsigned(type) ? "rl" : "ra";
  const lanes = isWide(type) ? "q" : "d";
  if (way === "ra" && lanes === "q") return undefined;
  if (count.kind === "constant")
    return onVectors(out, `vps${way}${lanes}` as VectorName, out.value(x), Number(BigInt(count.value) & BigInt(most)));
  if (!isVector(count.type)) return undefined;
  const counts = out.value(and(count, constant(count.type, most)));
  return onVectors(out, `vps${way}v${lanes}` as VectorName, out.value(x), counts);
}

/** The processor's minimum and maximum give their second operand for a NaN, and for two zeros. */
function extreme(out: Selector, { type, primitive, operands }: Application): Virtual {
  const [a, b] = operands.map((operand) => out.value(operand));
  const name = `v${/min$/i.test(primitive) ? "min" : "max"}${isWide(type) ? "pd" : "ps"}` as const;
  const quick = onVectors(out, name, b, a);
  if (primitive.startsWith("quick")) return quick;
  const swapped = onVectors(out, name, a, b);
  if (primitive === "min") return onVectors(out, "vorps", quick, swapped);
  const isUnordered = compareFloats(out, type as VectorType, a, b, UNORDERED);
  return onVectors(out, "vorps", onVectors(out, "vandps", quick, swapped), isUnordered);
}

function applyToFloats(out: Selector, node: Application): Virtual | undefined {
  const { type, primitive, operands } = node;
  const [x] = operands;
  switch (primitive) {
    case "neg":
      return onVectors(out, "vxorps", out.value(x), out.value(constant(type as VectorType, -0)));
    case "abs": {
      const belowSign = isWide(type) ? constant("int64[]", 2n ** 63n - 1n) : constant("int32[]", 2 ** 31 - 1);
      return onVectors(out, "vandps", out.value(x), out.value(belowSign));
    }
    case "round":
    case "floor":
    case "ceil": {
      const name = `${hasMasks(out) ? "vrndscale" : "vround"}${isWide(type) ? "pd" : "ps"}` as const;
      return onVectors(out, name, out.value(x), ROUNDING[primitive] ?? 0);
    }
    case "min":
    case "max":
    case "quickMin":
    case "quickMax":
      return extreme(out, node);
    case "joinHalves":
      return joinHalves(out, out.vectorBytes, out.value(x), out.value(operands[1]));
    case "multiplyAdd": {
      const [a, b, sum] = operands.map((operand) => out.value(operand));
      return isConstant(sum)
        ? out.update(vectorForm(out.vectorBytes, "vfmadd213ps"), a, b, sum)
        : out.update(vectorForm(out.vectorBytes, "vfmadd231ps"), sum, ...constantLast(a, b));
    }
    default:
      return undefined;
  }
}

function dot(out: Selector, { primitive, operands }: Application, hasVnni: boolean): Virtual {
  const [a, b, sum] = operands.map((operand) => out.value(operand));
  if (primitive === "halfDotBytes") return onVectors(out, "vpaddw", onVectors(out, "vpmaddubsw", a, b), sum);
  const isPairs = primitive === "dotPairs";
  if (hasVnni) return out.update(vectorForm(out.vectorBytes, isPairs ? "vpdpwssd" : "vpdpbusd"), sum, a, b);
  const products = isPairs
    ? onVectors(out, "vpmaddwd", a, b)
    : onVectors(out, "vpmaddwd", onVectors(out, "vpmaddubsw", a, b), out.value(ONES));
  return onVectors(out, "vpaddd", products, sum);
}

export function applyToVectors(out: Selector, node: Application, { hasVnni }: X86Features): Virtual | undefined {
  const { type, primitive } = node;
  const operands = node.operands as Vector[];
  const direct = DIRECT[elementOf(operands[0].type)][primitive];
  const inRegisters = (): Virtual[] => operands.map((operand) => out.value(operand));
  const commuted = (): Virtual[] => constantLast(...(inRegisters() as [Virtual, Virtual]));
  if (direct !== undefined)
    return onVectors(out, direct, ...(primitive === "add" || primitive === "mul" ? commuted() : inRegisters()));
  switch (primitive) {
    case "and":
    case "or":
    case "xor":
      return onVectors(out, `vp${primitive}${hasMasks(out) ? "d" : ""}`, ...commuted());
    case "mul":
      return hasMasks(out) ? onVectors(out, "vpmullq", ...commuted()) : undefined;
    case "equal":
    case "notEqual":
    case "less":
    case "lessOrEqual":
      return compare(out, node);
    case "select":
      return choose(out, node);
    case "convert":
      return convertLanes(out, operands[0], type as VectorType);
    case "shiftLeft":
    case "shiftRight":
      return shift(out, node);
    case "dotPairs":
    case "dotBytes":
    case "halfDotBytes":
      return dot(out, node, hasVnni);
    default:
      return isFloatType(type) ? applyToFloats(out, node) : undefined;
  }
}
