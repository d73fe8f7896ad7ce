import { describe, expect, it } from "vitest";

import { dtypeInfo, tensorOf, toNumbers } from "../../src/tensor/index.ts";
import { full, itComputes, itRefuses, vector } from "../support/operator-tables.ts";
import { floats, int64s, runOp } from "../support/operators.ts";

const COUNT = 10_000;
const draw = async (op, inputs, attributes) => toNumbers((await runOp(op, inputs, attributes))[0]);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

describe("random operators", () => {
  it("repeats with a seed, and only then", async () => {
    const uniform = (seed) => draw("RandomUniform", [], { shape: [8], seed });
    expect(await uniform(1)).toEqual(await uniform(1));
    expect(await uniform(1)).not.toEqual(await uniform(1.5));
    expect(await uniform()).not.toEqual(await uniform());
  });

  it("stays below the upper bound after rounding", async () => {
    const values = await draw("RandomUniform", [], {
      shape: [COUNT],
      low: 2,
      high: 4,
      seed: 0,
      dtype: dtypeInfo.float16.code,
    });
    expect(values.every((value) => value >= 2 && value < 4)).toBe(true);
    expect(mean(values)).toBeCloseTo(3, 1);
  });

  it("draws normal values", async () => {
    const values = await draw("RandomNormalLike", [full([COUNT], 0)], { mean: 5, scale: 0.5, seed: 0 });
    expect(mean(values)).toBeCloseTo(5, 1);
    expect(mean(values.map((value) => (value - 5) ** 2))).toBeCloseTo(0.25, 1);
  });

  it("draws in proportion to probabilities", async () => {
    expect(mean(await draw("Bernoulli", [full([COUNT], 0.2)], { seed: 0 }))).toBeCloseTo(0.2, 1);
    const logits = floats([1, 2], [0, Math.log(3)]);
    expect(mean(await draw("Multinomial", [logits], { sample_size: COUNT, seed: 0 }))).toBeCloseTo(0.75, 1);
  });

  itComputes([
    ["is certain at 0 and 1", "Bernoulli", [vector(0, 1)], { dtype: dtypeInfo.int64.code }, int64s([0, 1])],
    [
      "never draws an impossible class",
      "Multinomial",
      [floats([1, 3], [-Infinity, 1000, -Infinity])],
      { sample_size: 2 },
      tensorOf("int32", [1, 2], [1, 1]),
    ],
  ]);

  itRefuses([
    ["normal integers", "RandomNormalLike", [int64s([1])], {}, "InvalidDType", "expected a float"],
    ["a size past the limit", "RandomUniform", [], { shape: [2 ** 40] }, "LimitExceeded", "tensorBytes"],
  ]);
});
