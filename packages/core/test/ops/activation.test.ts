import { describe, expect, it } from "vitest";

import { counting, full, itComputes, itRefuses, vector } from "../support/operator-tables.ts";
import { floats, int64s, runOp } from "../support/operators.ts";

describe("activations", () => {
  it.each([
    ["Relu", {}, [0, 2]],
    ["LeakyRelu", { alpha: 0.5 }, [-0.5, 2]],
    ["Elu", {}, [-0.632121, 2]],
    ["Celu", { alpha: 2 }, [-0.786939, 2]],
    ["Selu", {}, [-1.111331, 2.101402]],
    ["Sigmoid", {}, [0.268941, 0.880797]],
    ["HardSigmoid", {}, [0.3, 0.9]],
    ["HardSwish", {}, [-1 / 3, 5 / 3]],
    ["Swish", {}, [-0.268941, 1.761594]],
    ["Gelu", {}, [-0.158655, 1.9545]],
    ["Gelu", { approximate: "tanh" }, [-0.158808, 1.954598]],
    ["Mish", {}, [-0.303401, 1.943959]],
    ["Softplus", {}, [0.313262, 2.126928]],
    ["Softsign", {}, [-0.5, 2 / 3]],
    ["Shrink", { lambd: 1, bias: 0.5 }, [0, 1.5]],
    ["ThresholdedRelu", { alpha: 2 }, [0, 0]],
    ["Affine", { alpha: 2, beta: 1 }, [-1, 5]],
    ["ScaledTanh", { alpha: 2, beta: 0.5 }, [-0.924234, 1.523188]],
  ])("computes %s %j", async (op, attributes, expected) => {
    const [{ data }] = await runOp(op, [vector(-1, 2)], attributes);
    expect([...data]).toEqual(expected.map((value) => expect.closeTo(value, 5)));
  });

  it("keeps every bit of an int64 in Relu", async () => {
    const [{ data }] = await runOp("Relu", [int64s([2n ** 60n + 1n, -1n])]);
    expect([...data]).toEqual([2n ** 60n + 1n, 0n]);
  });

  itComputes([
    ["passes NaN through Relu", "Relu", [vector(NaN)], {}, vector(NaN)],
    ["does not overflow in Softplus", "Softplus", [vector(1000, -1000)], {}, vector(1000, 0)],
    ["does not overflow in Softmax", "Softmax", [vector(1000, 1000, -Infinity)], {}, vector(0.5, 0.5, 0)],
    ["keeps small probabilities in LogSoftmax", "LogSoftmax", [vector(0, -1000)], {}, vector(0, -1000)],
    ["normalises one axis", "Softmax", [full([1, 2, 2], 3)], { axis: 1 }, full([1, 2, 2], 0.5)],
    ["normalises all later axes before opset 13", "Softmax", [full([1, 2, 2], 3)], {}, full([1, 2, 2], 0.25), 11],
    ["keeps an empty axis empty", "Softmax", [floats([2, 0], [])], {}, floats([2, 0], [])],
    ["marks the first largest", "Hardmax", [floats([2, 2], [1, 2, 1, 3])], { axis: 0 }, floats([2, 2], [1, 0, 0, 1])],
    ["broadcasts a slope", "PRelu", [full([1, 2, 2], -1), vector(1, 2)], {}, floats([1, 2, 2], [-1, -2, -1, -2])],
    [
      "gives channels their slope before opset 7",
      "PRelu",
      [full([1, 2, 2], -1), vector(1, 2)],
      {},
      floats([1, 2, 2], [-1, -1, -2, -2]),
      6,
    ],
    [
      "scales an image",
      "ImageScaler",
      [counting(1, 2, 1, 1)],
      { scale: 2, bias: [10, 20] },
      floats([1, 2, 1, 1], [12, 24]),
    ],
  ]);

  itRefuses([
    ["an axis past the rank", "Softmax", [counting(2)], { axis: 1 }, "DimensionMismatch", "axis 1"],
    ["a slope larger than its input", "PRelu", [counting(1), counting(2)], {}, "DimensionMismatch", "broadcast"],
    [
      "an unknown approximation",
      "Gelu",
      [counting(1)],
      { approximate: "fast" },
      "UnsupportedOperatorAttribute",
      "fast",
    ],
  ]);
});
