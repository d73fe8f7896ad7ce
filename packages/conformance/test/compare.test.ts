import { tensorOf } from "@sardonyx/core/kit";
import { describe, expect, it } from "vitest";
import { compareValues, onnxTolerance } from "../src/index.ts";

const vector = (dtype, ...values) => tensorOf(dtype, [values.length], values);
const floats = (...values) => vector("float32", ...values);
const compare = (actual, expected, tolerance = onnxTolerance) => compareValues(actual, expected, tolerance);

describe("compareValues", () => {
  it("scales the tolerance by each element, or by the largest", () => {
    const [actual, expected] = [floats(1000.5, 1.01), floats(1000, 1)];
    expect(compare(actual, expected)).toMatch(/^differs in 1 of 2 elements: element 1 is 1.00/);
    expect(compare(actual, expected, { ...onnxTolerance, scale: "largest" })).toBeUndefined();
  });

  it("matches NaN and the infinities only with themselves", () => {
    expect(compare(floats(NaN, Infinity), floats(NaN, Infinity))).toBeUndefined();
    expect(compare(floats(NaN, 1, -Infinity), floats(1, NaN, Infinity))).toMatch(/^differs in 3 of 3/);
  });

  it("holds integers exact, unless 8-bit ones may be a step off", () => {
    const lenient = { ...onnxTolerance, quantizationSteps: 1 };
    expect(compare(vector("int64", 2n ** 60n + 1n), vector("int64", 2n ** 60n), lenient)).toMatch(/^differs/);
    expect(compare(vector("uint8", 201), vector("uint8", 200))).toMatch(/^differs/);
    expect(compare(vector("uint8", 201), vector("uint8", 200), lenient)).toBeUndefined();
  });

  it("reports another dtype, other dims, or another kind of value", () => {
    expect(compare(vector("float64", 1), floats(1))).toBe("is float64, expected float32");
    expect(compare(tensorOf("float32", [], [1]), floats(1))).toBe("has the dims [], expected [1]");
    expect(compare([floats(1)], floats(1))).toBe("is seq(tensor(float)), expected float32[1]");
    expect(compare(undefined, null)).toBe("is missing");
  });

  it("looks inside sequences and maps", () => {
    const scores = (cat) => [new Map(Object.entries({ cat, dog: 0.25 }))];
    expect(compare(scores(0.75), scores(0.75))).toBeUndefined();
    expect(compare(scores(0.5), scores(0.75))).toMatch(/^at 0 at "cat" differs/);
    expect(compare([], scores(0.75))).toBe("has 0 items, expected 1");
  });
});
