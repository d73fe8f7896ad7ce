import {
  applied,
  constant,
  type Element,
  elementOf,
  fromLanes,
  type IrType,
  type IrValue,
  isWide,
  type LaneFold,
  laneOf,
  type Primitive,
  type Vector,
  type VectorType,
} from "@sardonyx/compiler/ir";
import { range } from "@sardonyx/core/kit";
import type { FunctionWriter } from "./function-writer.ts";
import { extractLaneOf, vectorOp } from "./opcodes.ts";
import { VECTOR_BYTES } from "./pool.ts";

export const laneBytesOf = (type: IrType): number => (isWide(type) ? 8 : 4);

/** Picks lanes of `width` bytes, numbered through `a` and on through `b`. The picks repeat until the vector is full. */
export function shuffle(out: FunctionWriter, a: IrValue, b: IrValue, width: number, picks: readonly number[]): void {
  for (const operand of a === b ? new Array(2).fill(out.hold(a)) : [a, b]) out.value(operand);
  out.op(vectorOp.shuffle);
  out.raw(range(VECTOR_BYTES).map((i) => picks[Math.floor(i / width) % picks.length] * width + (i % width)));
}

/** Cuts each 64-bit lane of the vector on the stack to its lower half. */
export function keepLowerHalves(out: FunctionWriter): void {
  const wide = out.pop("int64[]");
  shuffle(out, wide, wide, 4, [0, 2]);
}

export function writeLane(out: FunctionWriter, vector: Vector, lane: number): void {
  out.value(vector);
  out.op(extractLaneOf(elementOf(vector.type)), lane);
}

export function writeLanes(out: FunctionWriter, type: VectorType, operands: readonly IrValue[]): void {
  out.value(constant(type, 0));
  for (const [lane, operand] of operands.entries()) {
    out.value(operand);
    out.op(extractLaneOf(elementOf(type)) + 1, lane);
  }
}

export function writeFold(out: FunctionWriter, primitive: LaneFold, vector: Vector, count: number): void {
  let folded = out.hold(vector);
  for (let half = count / 2; half >= 1; half /= 2) {
    const partners = range(count).map((lane) => lane ^ half);
    shuffle(out, folded, folded, laneBytesOf(vector.type), partners);
    folded = out.hold(applied(vector.type, primitive, [folded, out.pop(vector.type)]));
  }
  out.value(folded);
}

/** For a primitive that WebAssembly has only on scalars. */
export function writeLaneByLane(
  out: FunctionWriter,
  type: VectorType,
  primitive: Primitive,
  given: readonly IrValue[],
): void {
  const operands = given.map((operand) => out.hold(operand as Vector));
  const count = VECTOR_BYTES / Math.max(laneBytesOf(type), laneBytesOf(operands[0].type));
  const inLane = (lane: number): IrValue<Element> =>
    applied(
      elementOf(type),
      primitive,
      operands.map((operand) => laneOf(operand, lane)),
    );
  out.value(fromLanes(range(count).map(inLane)));
}
