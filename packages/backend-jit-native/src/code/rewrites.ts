// Primitives that an instruction set lacks, in terms of those that it has.
import {
  and,
  applied,
  constant,
  div,
  type Element,
  elementOf,
  equal,
  fromLanes,
  type IrValue,
  isVector,
  isWide,
  laneOf,
  less,
  mul,
  neg,
  not,
  or,
  type Primitive,
  reinterpret,
  select,
  sub,
  type Vector,
  type VectorType,
  xor,
} from "@sardonyx/compiler/ir";
import { fail, range } from "@sardonyx/core/kit";
import type { Application } from "./architecture.ts";

/** The operands are in registers, so each may be used more than once. Gives nothing if it does not apply. */
type Rewrite = (...operands: Vector[]) => IrValue | undefined;

const isTruth = ({ type }: IrValue): boolean => type.startsWith("bool");

function withTopBitFlipped(x: Vector): Vector {
  const signed = isWide(x.type) ? "int64[]" : "int32[]";
  return xor(reinterpret(x, signed), constant(signed, isWide(x.type) ? -(2n ** 63n) : -(2 ** 31)));
}

const lesser: Rewrite = (a, b) => (isTruth(a) ? and(a, b) : select(less(b, a), b, a));
const greater: Rewrite = (a, b) => (isTruth(a) ? or(a, b) : select(less(a, b), b, a));

/** But for `quickMin`, `quickMax` and `notEqual`, these are right only for integers and truths. */
const rewrites: Readonly<Partial<Record<Primitive, Rewrite>>> = {
  neg: (x) => sub(constant(x.type, 0), x),
  abs: (x) => select(less(x, constant(x.type, 0)), neg(x), x),
  not: (x) => xor(x, constant(x.type, isTruth(x) ? 1 : -1)),
  // The least integer over -1 has a remainder, but on x86 its quotient raises a signal. So a vector goes lane by lane.
  rem: (a, b) => (isVector(a.type) ? undefined : sub(a, mul(div(a, b), b))),
  min: lesser,
  quickMin: lesser,
  max: greater,
  quickMax: greater,
  equal: (a, b) => (isTruth(a) ? not(xor(a, b)) : undefined),
  notEqual: (a, b) => not(equal(a, b)),
  less: (a, b) => (isTruth(a) ? and(not(a), b) : less(withTopBitFlipped(a), withTopBitFlipped(b))),
  lessOrEqual: (a, b) => not(less(b, a)),
};

/** `operands` stand for those of the node. What has no rewrite is done lane by lane. */
export function rewritten(
  { type, primitive }: Application,
  operands: readonly IrValue[],
  vectorBytes: number,
): IrValue {
  const simpler = rewrites[primitive]?.(...(operands as Vector[]));
  if (simpler !== undefined) return simpler;
  if (!isVector(type)) fail("UnknownError", `There is no code for ${primitive} of ${operands[0].type}.`);
  const element = elementOf(type as VectorType);
  const inLane = (lane: number): IrValue<Element> =>
    applied(
      element,
      primitive,
      operands.map((operand) =>
        isVector(operand.type) ? laneOf(operand as Vector, lane) : applied(element, "convert", [operand]),
      ),
    );
  return fromLanes(range(vectorBytes / (isWide(type) || isWide(operands[0].type) ? 8 : 4)).map(inLane));
}
