import { type DType, type GraphValue, tensorOf } from "@sardonyx/core/kit";
import type { AttributeInputs } from "@sardonyx/core/tooling";
import type { Interval } from "../random.ts";
import type { Sketch } from "../sketch.ts";

export type Inputs = readonly (GraphValue | undefined)[];
export type Byte = "uint8" | "int8";

export function microsoft(
  s: Sketch,
  op: string,
  inputs: Inputs,
  attributes: AttributeInputs = {},
  outputs = 1,
): readonly GraphValue[] {
  return s.node(`com.microsoft.${op}`, inputs, attributes, outputs).outputs;
}

export function floatDType({ random }: Sketch): DType {
  return random.chance(0.1) ? "float16" : "float32";
}

/** An attribute that is 0, 1 or left out. */
export function flag(s: Sketch): number | undefined {
  return s.random.pick([undefined, 0, 1, 1]);
}

/** An input that has the same values in every run, which a backend still cannot fold. */
export function fedAlways(s: Sketch, dtype: DType, dims: readonly number[], values: readonly number[]): GraphValue {
  return s.fed(() => tensorOf(dtype, dims, values));
}

export function byteDType({ random }: Sketch): Byte {
  return random.pick(["uint8", "int8"]);
}

export function codes(s: Sketch, dtype: Byte, dims: readonly number[]): GraphValue {
  return s.input(dtype, dims, dtype === "uint8" ? [0, 255] : [-128, 127]);
}

/** Signed weights keep to 7 bits, since some processors saturate sums of their products with unsigned bytes. */
export function weightCodes(s: Sketch, dtype: Byte, dims: readonly number[]): GraphValue {
  return s.operand(dtype, dims, dtype === "uint8" ? [0, 255] : [-63, 63]);
}

export const WEIGHT_SCALES: Interval = [0.001, 0.003];

export function scale(s: Sketch, dims: readonly number[] = [], interval: Interval = [0.01, 0.03]): GraphValue {
  return s.operand("float32", dims, interval);
}

export function zeroPoint(s: Sketch, dtype: Byte, dims: readonly number[] = []): GraphValue {
  return s.operand(dtype, dims, dtype === "uint8" ? [100, 150] : [-20, 20]);
}

/** For results that are rounded to bytes, where a tie may fall either way. */
export function allowOneStep(s: Sketch): void {
  s.tolerance = { ...s.tolerance, quantizationSteps: 1 };
}

/** For a node that lets an engine round its activations to bytes as it sees fit: the tolerance of a quantized model. */
export function allowRoundedActivations(s: Sketch): void {
  s.tolerance = { ...s.tolerance, relative: 3e-2 };
}
