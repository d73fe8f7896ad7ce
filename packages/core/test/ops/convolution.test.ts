import { describe } from "vitest";
import { tensorOf } from "../../src/tensor/index.ts";
import { counting, full, itComputes, itInfers, itRefuses, vector } from "../support/operator-tables.ts";
import { floats, int64s, open } from "../support/operators.ts";

const line = (...values) => floats([1, 1, values.length], values);
const five = counting(1, 1, 5);

describe("convolution", () => {
  itComputes([
    [
      "adds a bias",
      "Conv",
      [counting(1, 1, 3, 3), full([1, 1, 2, 2], 1), vector(100)],
      {},
      floats([1, 1, 2, 2], [112, 116, 124, 128]),
    ],
    ["pads each side and strides", "Conv", [five, line(1, 10)], { pads: [1, 0], strides: [2] }, line(10, 32, 54)],
    ["dilates", "Conv", [five, line(1, 10)], { dilations: [3] }, line(41, 52)],
    ["pads at the end for SAME_UPPER", "Conv", [line(1, 2), line(1, 10)], { auto_pad: "SAME_UPPER" }, line(21, 2)],
    ["pads at the start for SAME_LOWER", "Conv", [line(1, 2), line(1, 10)], { auto_pad: "SAME_LOWER" }, line(10, 21)],
    ["keeps groups apart", "Conv", [counting(1, 4, 1), counting(2, 2, 1)], { group: 2 }, floats([1, 2, 1], [5, 25])],
    [
      "covers three spatial axes",
      "Conv",
      [counting(1, 1, 2, 2, 2), full([1, 1, 2, 1, 2], 1)],
      {},
      floats([1, 1, 1, 2, 1], [14, 22]),
    ],
    ["keeps small terms beside large ones", "Conv", [line(1e8, 1, -1e8), line(1, 1, 1)], {}, line(1)],
    [
      "overlaps transposed windows",
      "ConvTranspose",
      [line(1, 2), line(1, 10, 100)],
      { strides: [2] },
      line(1, 10, 102, 20, 200),
    ],
    [
      "crops and extends a transposed output",
      "ConvTranspose",
      [line(1, 2), line(1, 10)],
      { strides: [2], pads: [1, 0], output_padding: [1] },
      line(10, 2, 20, 0),
    ],
    [
      "reads between pixels at an offset",
      "DeformConv",
      [counting(1, 1, 1, 2), full([1, 1, 1, 1], 1), floats([1, 2, 1, 2], [0, 0, 0.5, 0.5])],
      {},
      floats([1, 1, 1, 2], [1.5, 1]),
    ],
    [
      "carries a causal state",
      "CausalConvWithState",
      [line(1, 2), line(1, 10), undefined, line(7)],
      {},
      [line(17, 21), line(2)],
    ],
    [
      "sums overlapping columns",
      "Col2Im",
      [counting(1, 2, 2), int64s([1, 3]), int64s([1, 2])],
      {},
      floats([1, 1, 1, 3], [1, 5, 4]),
    ],
    [
      "sums int64 exactly",
      "Col2Im",
      [tensorOf("int64", [1, 2, 2], [-1n, 2n ** 60n + 1n, -(2n ** 32n) + 2n, 7n]), int64s([1, 3]), int64s([1, 2])],
      {},
      tensorOf("int64", [1, 1, 1, 3], [-1n, 2n ** 60n - 2n ** 32n + 3n, 7n]),
    ],
  ]);
  itInfers([
    [
      "named dims that padding preserves",
      "Conv",
      [open("float32", ["n", 3, "h", 8]), full([4, 3, 3, 3], 0)],
      { pads: [1, 0, 1, 0] },
      [["n", 4, "h", 6]],
    ],
    ["the rank from the weights", "Conv", [open("float32", null), full([4, 3, 3], 0)], {}, [[null, 4, null]]],
  ]);
  itRefuses([
    ["channels last", "Conv", [counting(1, 5, 5, 3), full([1, 3, 1, 1], 1)], {}, "DimensionMismatch", "NHWC"],
    ["a kernel longer than the input", "Conv", [line(1), line(1, 1)], {}, "DimensionMismatch", "window spans 2"],
    ["a stride of zero", "Conv", [five, line(1)], { strides: [0] }, "UnsupportedOperatorAttribute", "strides"],
    [
      "an unknown auto_pad",
      "Conv",
      [five, line(1)],
      { auto_pad: "SAME" },
      "UnsupportedOperatorAttribute",
      "SAME_UPPER",
    ],
  ]);
});

describe("pooling", () => {
  const halving = { kernel_shape: [2], strides: [2] };
  itComputes([
    [
      "gives maxima and their places",
      "MaxPool",
      [line(3, 1, -5, -2)],
      halving,
      [line(3, -2), int64s([0, 3], [1, 1, 2])],
    ],
    ["keeps a last short window with ceil_mode", "MaxPool", [five], { ...halving, ceil_mode: 1 }, line(2, 4, 5)],
    [
      "never takes padding for a maximum",
      "MaxPool",
      [tensorOf("int8", [1, 1, 1], [-7])],
      { kernel_shape: [2], pads: [1, 0] },
      tensorOf("int8", [1, 1, 1], [-7]),
    ],
    ["leaves padding out of a mean", "AveragePool", [line(2, 4)], { kernel_shape: [2], pads: [1, 1] }, line(2, 3, 4)],
    [
      "counts padding but not overhang before opset 22",
      "AveragePool",
      [line(2, 4)],
      { ...halving, pads: [1, 0], ceil_mode: 1, count_include_pad: 1 },
      line(1, 4),
      21,
    ],
    ["takes a window's norm", "LpPool", [line(3, -4)], halving, line(5)],
    ["averages whole planes", "GlobalAveragePool", [counting(1, 2, 2, 2)], {}, floats([1, 2, 1, 1], [2.5, 6.5])],
    ["puts maxima back", "MaxUnpool", [line(3, -2), int64s([0, 3], [1, 1, 2])], halving, line(3, 0, 0, -2)],
  ]);
  itRefuses([
    ["an index past the output", "MaxUnpool", [line(1), int64s([2], [1, 1, 1])], halving, "IndexOutOfRange", "index 2"],
    ["a kernel of another rank", "MaxPool", [five], { kernel_shape: [2, 2] }, "DimensionMismatch", "rank 3"],
  ]);
});
