import { describe } from "vitest";
import { tensorOf } from "../../src/tensor/index.ts";
import { counting, full, itComputes, itInfers, itRefuses, vector } from "../support/operator-tables.ts";
import { floats, open } from "../support/operators.ts";

const exact = { epsilon: 0 };
const rows = floats([2, 2], [1, 3, 10, 20]);
const planes = floats([1, 2, 2], [1, 3, 10, 20]);
const stored = [vector(2, 3), vector(0, 100), vector(1, 10), vector(4, 25)];
const halves = (dims, values) => tensorOf("float16", dims, values);

describe("normalization", () => {
  itComputes([
    ["uses stored statistics", "BatchNormalization", [planes, ...stored], exact, floats([1, 2, 2], [0, 2, 100, 106])],
    [
      "measures the batch in training",
      "BatchNormalization",
      [planes, ...stored],
      { ...exact, training_mode: 1, momentum: 0.75 },
      [floats([1, 2, 2], [-2, 2, 97, 103]), vector(1.25, 11.25), vector(3.25, 25)],
    ],
    [
      "has statistics for each element when not spatial",
      "BatchNormalization",
      [planes, full([2, 2], 1), full([2, 2], 0), counting(2, 2), full([2, 2], 1)],
      { ...exact, spatial: 0 },
      floats([1, 2, 2], [0, 1, 7, 16]),
      7,
    ],
    [
      "measures each plane",
      "InstanceNormalization",
      [planes, vector(2, 3), vector(0, 100)],
      exact,
      floats([1, 2, 2], [-2, 2, 97, 103]),
    ],
    [
      "scales each channel of a group",
      "GroupNormalization",
      [rows, vector(2, 3), vector(0, 100)],
      { ...exact, num_groups: 1 },
      floats([2, 2], [-2, 103, -2, 103]),
    ],
    [
      "scales whole groups in opset 18",
      "GroupNormalization",
      [rows, vector(2), vector(1)],
      { ...exact, num_groups: 1 },
      floats([2, 2], [-1, 3, -1, 3]),
      18,
    ],
    [
      "gives a layer's statistics",
      "LayerNormalization",
      [rows, vector(1, 2), vector(5)],
      exact,
      [floats([2, 2], [4, 7, 4, 7]), floats([2, 1], [2, 15]), floats([2, 1], [1, 0.2])],
    ],
    [
      "keeps a small variance beside a large mean",
      "LayerNormalization",
      [tensorOf("float64", [2], [1e12, 1e12 + 2]), tensorOf("float64", [1], [1])],
      exact,
      tensorOf("float64", [2], [-1, 1]),
    ],
    ["divides by the root mean square", "RMSNormalization", [vector(1, -7), vector(1, 2)], exact, vector(0.2, -2.8)],
    [
      "squares float16 without overflow",
      "RMSNormalization",
      [halves([2], [1000, -1000]), halves([2], [1, 1])],
      {},
      halves([2], [1, -1]),
    ],
    [
      "leaves a vector of zeros as it is",
      "LpNormalization",
      [floats([2, 2], [3, 0, -4, 0])],
      { axis: 0 },
      floats([2, 2], [0.6, 0, -0.8, 0]),
    ],
    ["takes the 1-norm of magnitudes", "LpNormalization", [vector(1, -3)], { p: 1 }, vector(0.25, -0.75)],
    ["measures along stated axes", "MeanVarianceNormalization", [rows], { axes: [0] }, floats([2, 2], [-1, -1, 1, 1])],
    [
      "only centres when told so in opset 1",
      "MeanVarianceNormalization",
      [planes],
      { normalize_variance: 0 },
      floats([1, 2, 2], [-1, 1, -5, 5]),
      1,
    ],
    [
      "leans an even window toward later channels",
      "LRN",
      [counting(1, 3, 1)],
      { size: 2, alpha: 2, beta: 1, bias: 0 },
      floats([1, 3, 1], [1 / 5, 2 / 13, 3 / 9]),
    ],
    [
      "passes an empty batch",
      "InstanceNormalization",
      [counting(0, 2, 2), vector(1, 1), vector(0, 0)],
      {},
      counting(0, 2, 2),
    ],
  ]);
  itInfers([
    [
      "statistics over named dims",
      "LayerNormalization",
      [open("float32", ["n", "t", 2]), vector(1, 1)],
      {},
      [
        ["n", "t", 2],
        ["n", "t", 1],
      ],
    ],
    ["nothing from an unknown rank", "BatchNormalization", [open("float32", null), ...stored], {}, [null]],
  ]);
  itRefuses([
    [
      "statistics of another length",
      "BatchNormalization",
      [counting(1, 3, 1), ...stored],
      {},
      "DimensionMismatch",
      "expected 3",
    ],
    [
      "groups that do not divide the channels",
      "GroupNormalization",
      [rows, vector(1, 1), vector(0, 0)],
      { num_groups: 3 },
      "DimensionMismatch",
      "3 groups",
    ],
    [
      "a scale that does not broadcast",
      "LayerNormalization",
      [rows, vector(1, 1, 1)],
      {},
      "DimensionMismatch",
      "not broadcast",
    ],
    ["an axis past the rank", "RMSNormalization", [rows, vector(1, 1)], { axis: 2 }, "DimensionMismatch", "axis 2"],
    ["a norm other than 1 or 2", "LpNormalization", [rows], { p: 3 }, "UnsupportedOperatorAttribute", "1 or 2"],
  ]);
});
