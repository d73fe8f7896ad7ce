import { type DType, dtypeInfo, isFloat, range } from "@sardonyx/core/kit";
import { type Routine, RoutineBuilder } from "../ir/routine.ts";
import { type Element, vectorOf } from "../ir/types.ts";
import { constant, fromLanes, type IrValue, type Name, type Vector } from "../ir/values.ts";
import { type Expression, hasWideValues } from "../program/expression.ts";
import type { View } from "../program/view.ts";
import type { Target } from "../target.ts";
import { Walker } from "./walker.ts";

/** How a dtype is held in a lane. Narrow floats are held as their float32 values, and narrow integers are extended. */
export function elementFor(dtype: DType): Element {
  if (dtype === "bool" || dtypeInfo[dtype].bits >= 32) return dtype as Element;
  return isFloat(dtype) ? "float32" : "int32";
}

export function splat(dtype: DType, value: number | bigint): Vector {
  return constant(vectorOf(elementFor(dtype)), value);
}

export const floats = (value: number): Vector => constant("float32[]", value);
export const ints = (value: number): Vector => constant("int32[]", value);

/** How many lanes of each vector are in use in a kernel that computes `value`. */
export function lanesFor({ lanes }: Target, value: Expression): number {
  return hasWideValues(value) ? lanes / 2 : lanes;
}

/** A routine that takes the address of each of `pointers`. */
export interface Kernel {
  readonly routine: Routine;
  readonly pointers: readonly View[];
}

/** What is at hand while one routine of a kernel is written. */
export interface Emitter {
  readonly code: RoutineBuilder;
  readonly walker: Walker;
  /** The lanes in use. The others hold anything. */
  readonly lanes: number;
}

/** With `takesExtra`, the routine takes one more pointer, which belongs to no view. */
export function defineKernel(
  label: string,
  pointers: readonly View[],
  lanes: number,
  write: (emit: Emitter, extra: Name<"pointer">) => void,
  takesExtra = false,
): Kernel {
  const types = new Array<"pointer">(pointers.length + Number(takesExtra)).fill("pointer");
  const routine = RoutineBuilder.build(label, types, (code, parameters) =>
    write({ code, walker: new Walker(code, parameters, pointers), lanes }, parameters[pointers.length]),
  );
  return { routine, pointers };
}

/** For what no primitive does to a whole vector. */
export function laneByLane({ code, lanes }: Emitter, compute: (lane: number) => IrValue<Element>): Vector {
  return fromLanes(range(lanes).map((lane) => code.let(compute(lane))));
}
