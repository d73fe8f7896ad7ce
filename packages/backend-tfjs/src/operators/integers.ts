// Integer arithmetic goes through floats, since the engines' own wraps in silence or is missing. What a float cannot
// hold is an error, never a rounded number.
import type { DType } from "@sardonyx/core";
import { dtypeInfo, integerRange, isInteger } from "@sardonyx/core/kit";
import { LARGEST_EXACT_FLOAT } from "../engine/engine.ts";
import { checkExact, checkIntegers, exactFloats } from "../layout/host.ts";
import { abs, add, convert, divide, floor, indicator, multiply, subtract, unary } from "../layout/math.ts";
import type { View } from "../layout/view.ts";
import { outputDType, type Translation } from "./translation.ts";

export const rangeOf = (dtype: DType): number[] => integerRange(dtype).map(Number);
export const sign = (x: View): View => unary("Sign", x);
export const truncate = (x: View): View => multiply(sign(x), floor(abs(x)));

/** Wraps whole floats into a narrow dtype, and makes sure that those of a wide one need no wrapping. */
export function toIntegers(whole: View, dtype: DType): View {
  const [least] = rangeOf(dtype);
  const period = 2 ** dtypeInfo[dtype].bits;
  if (period > LARGEST_EXACT_FLOAT) {
    checkIntegers(whole, Math.max(least, 1 - LARGEST_EXACT_FLOAT), LARGEST_EXACT_FLOAT - 1);
    return convert(whole, "int32");
  }
  const rest = subtract(checkExact(whole), multiply(floor(multiply(whole, 1 / period)), period));
  return convert(subtract(rest, multiply(indicator("GreaterEqual", rest, least + period), period)), "int32");
}

/** Lets a translation for floats serve integers and bools too. The first `count` inputs are its operands. */
export function throughFloats(translation: Translation, count: number = Infinity): Translation {
  return (inputs, node, scope) => {
    const floats = inputs.map((input, i) => (input && i < count ? exactFloats(input) : input));
    const [result, dtype] = [translation(floats, node, scope) as View, outputDType(node)];
    if (dtype === "bool") return convert(result, "bool");
    return isInteger(dtype) ? toIntegers(result, dtype) : result;
  };
}

/** The quotient of whole floats, rounded toward zero. The remainder corrects a division that is off in its last bit. */
export function wholeQuotient(a: View, b: View): View {
  const [size, step] = [abs(a), abs(b)];
  const guess = floor(divide(size, step));
  const rest = subtract(size, multiply(guess, step));
  const correction = subtract(indicator("GreaterEqual", rest, step), indicator("Less", rest, 0));
  return multiply(add(guess, correction), multiply(sign(a), sign(b)));
}

/** A sum of products of whole floats. The sum of their magnitudes bounds every partial sum. */
export function wholeProduct(product: (a: View, b: View) => View, a: View, b: View): View {
  checkExact(product(abs(a), abs(b)));
  return product(a, b);
}
