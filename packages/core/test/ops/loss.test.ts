import { describe } from "vitest";

import { counting, itComputes, itInfers, itRefuses, vector } from "../support/operator-tables.ts";
import { floats, int64s, open } from "../support/operators.ts";

const likelihood = "NegativeLogLikelihoodLoss";
const scalar = (value) => floats([], [value]);
const weighted = [counting(2, 2), int64s([1, 0]), vector(1, 3)];

describe("losses", () => {
  itComputes([
    ["weights each item", likelihood, weighted, { reduction: "none" }, vector(-6, -3)],
    ["sums", likelihood, weighted, { reduction: "sum" }, scalar(-9)],
    ["divides the mean by the weights", likelihood, weighted, {}, scalar(-9 / 4)],
    [
      "leaves an ignored label out of the mean",
      likelihood,
      [counting(2, 2), int64s([-100, 1])],
      { ignore_index: -100 },
      scalar(-4),
    ],
    [
      "finds classes on axis 1",
      likelihood,
      [counting(1, 2, 2), int64s([1, 0], [1, 2])],
      { reduction: "none" },
      floats([1, 2], [-3, -2]),
    ],
    [
      "survives large scores",
      "SoftmaxCrossEntropyLoss",
      [floats([1, 2], [1000, 1000]), int64s([0])],
      {},
      [scalar(Math.LN2), floats([1, 2], [-Math.LN2, -Math.LN2])],
    ],
  ]);
  itInfers([
    [
      "a loss for each item",
      likelihood,
      [open("float32", ["n", 5, "t"]), open("int64", null)],
      { reduction: "none" },
      [["n", "t"]],
    ],
  ]);
  itRefuses([
    ["a label past the classes", likelihood, [counting(1, 2), int64s([2])], {}, "IndexOutOfRange", "label 2"],
    ["too few labels", likelihood, [counting(2, 2), int64s([0])], {}, "DimensionMismatch", "expected 2"],
    ["an unknown reduction", likelihood, weighted, { reduction: "max" }, "UnsupportedOperatorAttribute", "reduction"],
  ]);
});
