import { describe, expect, it } from "vitest";
import { toNumbers } from "../../src/tensor/index.ts";
import { errorOf, floats, int64s, runOp } from "../support/operators.ts";

/** One update at the rate 0.5, of tensors with one element each. */
async function update(op, step, values, attributes, outputs) {
  const inputs = [floats([], [0.5]), int64s([step], []), ...values.map((value) => floats([1], [value]))];
  return (await runOp(`ai.onnx.preview.training.${op}`, inputs, attributes, { outputs })).flatMap(toNumbers);
}

describe("optimisers", () => {
  it("Adagrad decays its rate, and updates several tensors", async () => {
    const updated = await update("Adagrad", 1, [1, 2, 3, -4, 7, 48], { decay_factor: 1, epsilon: 0 }, 4);
    expect(updated).toEqual([1 - 0.25 * (3 / 4), 2 + 0.25 * (4 / 8), 16, 64]);
  });

  it("Adam's first step has the size of the rate", async () => {
    expect(await update("Adam", 1, [1, 8, 0, 0], { alpha: 0.5, beta: 0.75, epsilon: 0 }, 3)).toEqual([0.5, 4, 16]);
  });

  it("Momentum damps the gradient after the first step, and may look ahead", async () => {
    const attributes = { alpha: 0.5, beta: 0.25, norm_coefficient: 1, mode: "standard" };
    expect(await update("Momentum", 0, [1, 3, 2], attributes, 2)).toEqual([-1.5, 5]);
    expect(await update("Momentum", 1, [1, 3, 2], { ...attributes, mode: "nesterov" }, 2)).toEqual([-1.5, 2]);
  });

  it("refuse lists of unequal length", async () => {
    expect((await errorOf(() => update("Adam", 1, [1, 2, 3], {}, 3))).message).toContain("expected 2 + 4n inputs");
  });
});
