import { describe, expect, test } from "vitest";
import { tensorOf } from "../../src/tensor/index.ts";
import { plain } from "../support/interpret.ts";
import { vector } from "../support/operator-tables.ts";
import { errorOf, floats, inferOp, int64s, open, runOp } from "../support/operators.ts";

const bools = (values) => tensorOf("bool", [values.length], values);
const strings = (values) => tensorOf("string", [values.length], values);
const fromZero = (...dims) => floats(dims, [...Array(dims.reduce((a, b) => a * b)).keys()]);
const matrix = fromZero(2, 3);
const boxes = floats([1, 3, 4], [0, 0, 2, 2, 2, 3, 0, 0, 5, 5, 6, 6]);
const scores = floats([1, 1, 3], [0.5, 0.75, 0.25]);
const { NaN: nan } = Number;

describe("values", () => {
  // biome-ignore format: one case to a line
  test.each([
    ["GatherElements", [matrix, int64s([-1, 0], [2, 1])], { axis: 1 }, [[2, 1], [2, 3]]],
    ["GatherElements", [matrix, int64s([1, 0], [1, 2])], {}, [[1, 2], [3, 1]]],
    ["GatherElements", [matrix, int64s([], [0, 3])], {}, [[0, 3], []]],
    ["GatherND", [matrix, int64s([1, -1, 0, 1], [2, 2])], {}, [[2], [5, 1]]],
    ["GatherND", [matrix, int64s([1])], {}, [[3], [3, 4, 5]]],
    ["GatherND", [matrix, int64s([2, 0], [2, 1])], { batch_dims: 1 }, [[2], [2, 3]]],
    ["ScatterElements", [strings(["a", "b"]), int64s([-1]), strings(["z"])], {}, [[2], ["a", "z"]]],
    ["ScatterElements", [int64s([1, 1]), int64s([1, 1]), int64s([3, 4])], { reduction: "mul" }, [[2], [1, 12]]],
    ["ScatterElements", [bools([1, 0]), int64s([0, 1]), bools([1, 1])], { reduction: "add" }, [[2], [1, 1]]],
    ["ScatterND", [matrix, int64s([0, 0], [2, 1]), fromZero(2, 3)], { reduction: "add" }, [[2, 3], [3, 6, 9, 3, 4, 5]]],
    ["ScatterND", [matrix, int64s([1, 1], [1, 2]), vector(-1)], { reduction: "min" }, [[2, 3], [0, 1, 2, 3, -1, 5]]],
    ["TensorScatter", [matrix, floats([2, 2], [6, 7, 8, 9]), int64s([0, 2])], { axis: 1, mode: "circular" }, [[2, 3], [6, 7, 2, 9, 4, 8]]],
    ["OneHot", [vector(-1, 0.5, 2), floats([], [2.5]), int64s([7, 9])], { axis: 0 }, [[2, 3], [7, 9, 7, 9, 7, 7]]],
    ["OneHot", [int64s([1], []), int64s([2]), strings(["off", "on"])], {}, [[2], ["off", "on"]]],
    ["Compress", [matrix, bools([0, 1])], { axis: -1 }, [[2, 1], [1, 4]]],
    ["Compress", [matrix, bools([0, 0, 0, 1])], {}, [[1], [3]]],
    ["NonZero", [floats([2, 2], [-0, nan, 2, 0])], {}, [[2, 2], [0, 1, 1, 0]]],
    ["NonZero", [floats([], [3])], {}, [[1, 1], [0]]],
    ["NonZero", [floats([0, 2], [])], {}, [[2, 0], []]],
    ["Trilu", [matrix, int64s([1], [])], {}, [[2, 3], [0, 1, 2, 0, 0, 5]]],
    ["Trilu", [fromZero(2, 2, 2), int64s([-1], [])], { upper: 0 }, [[2, 2, 2], [0, 0, 2, 0, 0, 0, 6, 0]]],
    ["EyeLike", [matrix], { k: -1, dtype: 7 }, [[2, 3], [0, 0, 0, 1, 0, 0]]],
    ["ReverseSequence", [matrix, int64s([2, 0])], { batch_axis: 0, time_axis: 1 }, [[2, 3], [1, 0, 2, 3, 4, 5]]],
    ["ReverseSequence", [matrix, int64s([2, 1, 2])], {}, [[2, 3], [3, 1, 5, 0, 4, 2]]],
    ["DepthToSpace", [fromZero(1, 8, 1, 1)], { blocksize: 2 }, [[1, 2, 2, 2], [0, 2, 4, 6, 1, 3, 5, 7]]],
    ["DepthToSpace", [fromZero(1, 4, 1, 2)], { blocksize: 2, mode: "CRD" }, [[1, 1, 2, 4], [0, 2, 1, 3, 4, 6, 5, 7]]],
    ["SpaceToDepth", [fromZero(1, 2, 2, 2)], { blocksize: 2 }, [[1, 8, 1, 1], [0, 4, 1, 5, 2, 6, 3, 7]]],
    ["CenterCropPad", [matrix, int64s([5, 2])], {}, [[5, 2], [0, 0, 0, 1, 3, 4, 0, 0, 0, 0]]],
    ["NonMaxSuppression", [boxes, scores, int64s([9]), vector(0.5)], {}, [[2, 3], [0, 0, 1, 0, 0, 2]]],
    ["NonMaxSuppression", [boxes, scores, int64s([9]), vector(0.7), vector(0.25)], {}, [[2, 3], [0, 0, 1, 0, 0, 0]]],
    ["NonMaxSuppression", [boxes, scores], {}, [[0, 3], []]],
  ])("%s %#", async (op, inputs, attributes, expected) => {
    expect(plain(await runOp(op, inputs, attributes))).toEqual([expected]);
  });

  // biome-ignore format: one case to a line
  test.each([
    ["TopK", [vector(1, 3, nan, 3), int64s([3])], {}, [[[3], [nan, 3, 3]], [[3], [2, 1, 3]]]],
    ["TopK", [floats([2, 2], [5, 1, 2, 1]), int64s([1])], { axis: 0, largest: 0 }, [[[1, 2], [2, 1]], [[1, 2], [1, 0]]]],
    ["TopK", [matrix, int64s([0])], {}, [[[2, 0], []], [[2, 0], []]]],
    ["Unique", [strings(["b", "a", "b"])], {}, [[[2], ["a", "b"]], [[2], [1, 0]], [[3], [1, 0, 1]], [[2], [1, 2]]]],
    ["Unique", [int64s([2, 1, 2, 5, 5, 5], [2, 3])], { axis: 1, sorted: 0 }, [[[2, 2], [2, 1, 5, 5]], [[2], [0, 1]], [[3], [0, 1, 0]], [[2], [2, 1]]]],
  ])("%s %# with several outputs", async (op, inputs, attributes, expected) => {
    expect(plain(await runOp(op, inputs, attributes, { outputs: expected.length }))).toEqual(expected);
  });

  test("TopK tells apart 64-bit integers that are one double", async () => {
    const [values] = await runOp("TopK", [int64s([2n ** 60n, 2n ** 60n + 1n])], { k: 1 }, { opset: 9, outputs: 2 });
    expect([...values.data]).toEqual([2n ** 60n + 1n]);
  });

  test("OneHot leaves a negative index off before opset 11", async () => {
    const [output] = await runOp("OneHot", [int64s([-1]), int64s([2]), vector(0, 1)], {}, { opset: 9 });
    expect([...output.data]).toEqual([0, 0]);
  });
});

// biome-ignore format: one case to a line
test.each([
  ["GatherElements", [matrix, int64s([2], [1, 1])], {}, "IndexOutOfRange"],
  ["GatherElements", [matrix, int64s([0, 0, 0, 0], [1, 4])], {}, "DimensionMismatch"],
  ["GatherND", [matrix, int64s([0, -4])], {}, "IndexOutOfRange"],
  ["GatherND", [matrix, int64s([0, 0, 0])], {}, "DimensionMismatch"],
  ["ScatterElements", [vector(0), int64s([2n ** 62n]), vector(1)], {}, "IndexOutOfRange"],
  ["ScatterElements", [vector(0), int64s([0]), vector(1)], { reduction: "median" }, "UnsupportedOperatorAttribute"],
  ["ScatterND", [matrix, int64s([2], [1, 1]), fromZero(1, 3)], {}, "IndexOutOfRange"],
  ["ScatterND", [matrix, int64s([0], [1, 1]), fromZero(1, 2)], {}, "DimensionMismatch"],
  ["TensorScatter", [matrix, fromZero(2, 2), int64s([0, 2])], { axis: 1 }, "IndexOutOfRange"],
  ["Compress", [matrix, bools([0, 0, 1])], { axis: 0 }, "IndexOutOfRange"],
  ["ReverseSequence", [matrix, int64s([3, 0, 0])], {}, "IndexOutOfRange"],
  ["OneHot", [int64s([0]), int64s([2 ** 40]), vector(0, 1)], {}, "LimitExceeded"],
  ["OneHot", [int64s([0]), int64s([-1]), vector(0, 1)], {}, "DimensionMismatch"],
  ["CenterCropPad", [matrix, int64s([2 ** 20, 2 ** 20])], {}, "LimitExceeded"],
  ["DepthToSpace", [fromZero(1, 3, 1, 1)], { blocksize: 2 }, "DimensionMismatch"],
  ["SpaceToDepth", [fromZero(1, 1, 2, 2)], { blocksize: 0 }, "UnsupportedOperatorAttribute"],
  ["NonMaxSuppression", [boxes, fromZero(1, 1, 2)], {}, "DimensionMismatch"],
])("%s refuses case %#", async (op, inputs, attributes, code) => {
  expect((await errorOf(() => runOp(op, inputs, attributes))).code).toBe(code);
});

const batch = open("float32", ["batch", 8, "height", 6]);

// biome-ignore format: one case to a line
test.each([
  ["GatherND", [batch, open("int64", [null, "picks", 2])], { batch_dims: 1 }, [["batch", "picks", 6]]],
  ["GatherElements", [open("float32", null), open("int64", ["n", 2])], {}, [["n", 2]]],
  ["OneHot", [open("int64", ["batch"]), int64s([5]), vector(0, 1)], {}, [["batch", 5]]],
  ["NonZero", [batch], {}, [[4, null]]],
  ["NonZero", [vector(1, 0, 1)], {}, [[1, 2]]],
  ["Compress", [batch, bools([1, 1, 0])], { axis: 1 }, [["batch", 2, "height", 6]]],
  ["TopK", [batch, int64s([3])], {}, [["batch", 8, "height", 3], ["batch", 8, "height", 3]]],
  ["Unique", [batch], { axis: 0 }, [[null, 8, "height", 6], [null], ["batch"], [null]]],
  ["DepthToSpace", [batch], { blocksize: 2 }, [["batch", 2, null, 12]]],
  ["CenterCropPad", [batch, int64s([4])], { axes: [-2] }, [["batch", 8, 4, 6]]],
])("%s infers open dims in case %#", (op, inputs, attributes, expected) => {
  const { outputs } = inferOp(op, inputs, attributes, { outputs: expected.length });
  expect(outputs.map(({ dims }) => dims)).toEqual(expected);
});
