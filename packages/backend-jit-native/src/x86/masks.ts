// Comparisons and choices. A mask of the IR is a vector whose 32-bit lanes are all ones or all zeros. With AVX-512 it
// passes through the mask register.
import {
  and,
  elementOf,
  type IrValue,
  isWide,
  type Primitive,
  type Vector,
  type VectorType,
} from "@sardonyx/compiler/ir";
import type { Application } from "../code/architecture.ts";
import type { Virtual } from "../code/instructions.ts";
import { isFloatType, isUnsigned, type Selector } from "../code/selector.ts";
import { evex, masked } from "./forms.ts";
import type { VectorName } from "./table.ts";
import { hasMasks, K1, onVectors } from "./writer.ts";

/** The same for floats and for integers. Only that for `notEqual` holds for NaN. */
const PREDICATES: Readonly<Partial<Record<Primitive, number>>> = { equal: 0, less: 1, lessOrEqual: 2, notEqual: 4 };
export const UNORDERED = 3;

const MASK_COMPARISONS: Readonly<Record<string, VectorName>> = {
  float32: "vcmpps.mask",
  float64: "vcmppd.mask",
  int32: "vpcmpd",
  uint32: "vpcmpud",
  int64: "vpcmpq",
  uint64: "vpcmpuq",
};

/** Cuts each 64-bit lane to its lower half. */
export function lowerHalves(out: Selector, wide: Virtual): Virtual {
  const lanes = out.vectorBytes / 4;
  return onVectors(
    out,
    "vpermd",
    out.pooled("even", "int32", (lane) => (2 * lane) % lanes),
    wide,
  );
}

function compareIntoMask(out: Selector, type: VectorType, a: Virtual, b: Virtual, predicate: number): void {
  out.emit(evex(MASK_COMPARISONS[elementOf(type)], out.vectorBytes), K1, a, b, predicate);
}

/** All ones in each lane for which the predicate holds. The lanes are as wide as those that were compared. */
export function compareFloats(out: Selector, type: VectorType, a: Virtual, b: Virtual, predicate: number): Virtual {
  if (!hasMasks(out)) return onVectors(out, isWide(type) ? "vcmppd" : "vcmpps", a, b, predicate);
  compareIntoMask(out, type, a, b, predicate);
  const narrow = onVectors(out, "vpmovm2d", K1);
  return isWide(type) ? onVectors(out, "vpmovsxdq", narrow) : narrow;
}

const comparesNumbers = (value: IrValue): value is Application =>
  value.kind === "apply" && PREDICATES[value.primitive] !== undefined && value.operands[0].type !== "bool[]";

function setMask(out: Selector, mask: IrValue): void {
  if (comparesNumbers(mask)) {
    const [a, b] = mask.operands as Vector[];
    compareIntoMask(out, a.type, out.value(a), out.value(b), PREDICATES[mask.primitive] ?? 0);
  } else out.emit(evex("vpmovd2m", out.vectorBytes), K1, out.value(mask));
}

export function compare(out: Selector, node: Application): Virtual | undefined {
  const { primitive } = node;
  const [a, b] = node.operands as Vector[];
  if (a.type === "bool[]") return undefined;
  if (hasMasks(out)) {
    setMask(out, node);
    return onVectors(out, "vpmovm2d", K1);
  }
  const lanes = isWide(a.type) ? "q" : "d";
  let mask: Virtual;
  if (isFloatType(a.type)) mask = compareFloats(out, a.type, out.value(a), out.value(b), PREDICATES[primitive] ?? 0);
  else if (primitive === "equal") mask = onVectors(out, `vpcmpeq${lanes}`, out.value(a), out.value(b));
  else if (primitive === "less" && !isUnsigned(a.type))
    mask = onVectors(out, `vpcmpgt${lanes}`, out.value(b), out.value(a));
  else return undefined;
  return isWide(a.type) ? lowerHalves(out, mask) : mask;
}

export function choose(out: Selector, { type, operands: [condition, ifTrue, ifFalse] }: Application): Virtual {
  const taken = out.value(ifTrue);
  if (hasMasks(out)) {
    const other = out.value(ifFalse);
    setMask(out, condition);
    return out.compute(type, masked(isWide(type) ? "vblendmpd" : "vblendmps", out.vectorBytes), other, taken);
  }
  const narrow = out.value(condition);
  const mask = isWide(type) ? onVectors(out, "vpmovsxdq", narrow) : narrow;
  if (ifFalse.kind === "constant" && Object.is(Number(ifFalse.value), 0))
    return out.value(and(out.named("int32[]", mask), out.named("int32[]", taken)));
  return onVectors(out, "vblendvps", out.value(ifFalse), taken, mask);
}
