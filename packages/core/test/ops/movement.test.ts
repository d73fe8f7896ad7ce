import { expect, test } from "vitest";
import { tensorOf, zeros } from "../../src/tensor/index.ts";
import { draftGraph, plain } from "../support/interpret.ts";
import { errorOf, floats, inferOp, int64s, open, runOp } from "../support/operators.ts";

const matrix = floats([2, 3], [0, 1, 2, 3, 4, 5]);
const row = floats([3], [1, 2, 3]);
const scalar = (value) => int64s([value], []);
const END = 2n ** 63n - 1n;

// biome-ignore format: one case to a line
test.each([
  ["Concat", 21, [matrix, floats([2, 1], [6, 7])], { axis: -1 }, [[2, 4], [0, 1, 2, 6, 3, 4, 5, 7]]],
  ["Concat", 21, [floats([0], []), matrix], { axis: 1 }, [[2, 3], [0, 1, 2, 3, 4, 5]]],
  ["Constant", 21, [], { value_strings: ["a", "b"] }, [[2], ["a", "b"]]],
  ["ConstantOfShape", 21, [int64s([])], { value: int64s([7]) }, [[], [7]]],
  ["Expand", 21, [floats([2, 1], [1, 2]), int64s([1, 1, 2])], {}, [[1, 2, 2], [1, 1, 2, 2]]],
  ["Flatten", 21, [matrix], { axis: 2 }, [[6, 1], [0, 1, 2, 3, 4, 5]]],
  ["Gather", 21, [matrix, scalar(-1)], { axis: 1 }, [[2], [2, 5]]],
  ["Gather", 21, [matrix, int64s([])], {}, [[0, 3], []]],
  ["GivenTensorFill", 8, [], { shape: [2, 1], values: [1, 2] }, [[2, 1], [1, 2]]],
  ["Pad", 21, [row, int64s([3, 1])], { mode: "reflect" }, [[7], [2, 3, 2, 1, 2, 3, 2]]],
  ["Pad", 21, [row, int64s([-1, 3])], { mode: "wrap" }, [[5], [2, 3, 2, 3, 2]]],
  ["Pad", 21, [matrix, int64s([1, -2]), floats([], [9]), int64s([-1])], {}, [[2, 2], [9, 0, 9, 3]]],
  ["Pad", 2, [row], { pads: [0, 1], value: 4 }, [[4], [1, 2, 3, 4]]],
  ["Range", 21, [scalar(5), scalar(0), scalar(-2)], {}, [[3], [5, 3, 1]]],
  ["Range", 21, [scalar(5), scalar(0), scalar(1)], {}, [[0], []]],
  ["Reshape", 21, [matrix, int64s([0, 1, -1])], {}, [[2, 1, 3], [0, 1, 2, 3, 4, 5]]],
  ["Reshape", 21, [floats([2, 0], []), int64s([0, 5])], { allowzero: 1 }, [[0, 5], []]],
  ["Shape", 21, [matrix], { start: -1, end: 9 }, [[1], [3]]],
  ["Slice", 21, [matrix, int64s([-1]), int64s([-END]), int64s([1]), int64s([-2])], {}, [[2, 2], [2, 0, 5, 3]]],
  ["Slice", 21, [row, int64s([7]), int64s([END])], {}, [[0], []]],
  ["Slice", 9, [matrix], { starts: [1, 1], ends: [2, 9] }, [[1, 2], [4, 5]]],
  ["Squeeze", 11, [floats([1, 1], [4])], { axes: [-1] }, [[1], [4]]],
  ["Tile", 21, [tensorOf("string", [2], ["a", "b"]), int64s([2])], {}, [[4], ["a", "b", "a", "b"]]],
  ["Transpose", 21, [matrix], {}, [[3, 2], [0, 3, 1, 4, 2, 5]]],
  ["Unsqueeze", 21, [row, int64s([-1, 0])], {}, [[1, 3, 1], [1, 2, 3]]],
])("%s-%i gives the values of case %#", async (op, opset, inputs, attributes, expected) => {
  expect(plain(await runOp(op, inputs, attributes, { opset }))).toEqual([expected]);
});

test("Split leaves the remainder to its last part", async () => {
  const parts = await runOp("Split", [row], { num_outputs: 2 }, { outputs: 2 });
  expect(parts.map(({ data }) => [...data])).toEqual([[1, 2], [3]]);
});

test("Dropout in training scales what it keeps, the same way for the same seed", async () => {
  const inputs = [floats([64], Array(64).fill(1)), floats([], [0.5]), tensorOf("bool", [], [1])];
  const run = () => runOp("Dropout", inputs, { seed: 3 }, { outputs: 2 });
  const [output, mask] = await run();
  expect([...output.data]).toEqual(Array.from(mask.data, (kept) => 2 * kept));
  expect(new Set(mask.data)).toEqual(new Set([0, 1]));
  expect(await run()).toEqual([output, mask]);
});

// biome-ignore format: one case to a line
test.each([
  ["Concat", [matrix, floats([1, 1], [0])], { axis: 0 }, "DimensionMismatch"],
  ["Concat", [row, int64s([0])], { axis: 0 }, "InvalidDType"],
  ["ConstantOfShape", [int64s([2 ** 31])], {}, "LimitExceeded"],
  ["ConstantOfShape", [int64s([-2])], {}, "DimensionMismatch"],
  ["Expand", [tensorOf("string", [], ["a"]), int64s([2 ** 27])], {}, "LimitExceeded"],
  ["Gather", [row, scalar(3)], {}, "IndexOutOfRange"],
  ["Gather", [floats([0], []), scalar(0)], {}, "IndexOutOfRange"],
  ["Pad", [floats([0], []), int64s([1, 0])], { mode: "edge" }, "DimensionMismatch"],
  ["Range", [scalar(0), scalar(1), scalar(0)], {}, "DimensionMismatch"],
  ["Range", [scalar(0), scalar(END), scalar(1)], {}, "LimitExceeded"],
  ["Reshape", [matrix, int64s([4, -1])], {}, "DimensionMismatch"],
  ["Reshape", [floats([], [0]), int64s(Array(33).fill(1))], {}, "LimitExceeded"],
  ["Reshape", [row, zeros("int64", [2 ** 25 + 1])], {}, "LimitExceeded"],
  ["Slice", [row, int64s([0]), int64s([1]), int64s([0]), int64s([0])], {}, "DimensionMismatch"],
  ["Squeeze", [row, int64s([0])], {}, "DimensionMismatch"],
  ["Transpose", [matrix], { perm: [0, 0] }, "UnsupportedOperatorAttribute"],
])("%s refuses case %#", async (op, inputs, attributes, code) => {
  expect((await errorOf(() => runOp(op, inputs, attributes))).code).toBe(code);
});

const tokens = open("float32", ["batch", "length", 12]);

// biome-ignore format: one case to a line
test.each([
  ["Reshape", [tokens, int64s([0, 0, 3, -1])], {}, ["batch", "length", 3, 4]],
  ["Reshape", [tokens, open("int64", [2])], {}, [null, null]],
  ["Concat", [tokens, open("float32", [2, null, 1])], { axis: 2 }, [2, "length", 13]],
  ["Slice", [tokens, int64s([0, 1]), int64s([END, END])], {}, ["batch", null, 12]],
  ["Squeeze", [tokens], {}, null],
  ["Pad", [tokens, int64s([0, 0, 1, 0, 0, 1])], {}, ["batch", "length", 14]],
])("%s infers open dims in case %#", (op, inputs, attributes, expected) => {
  expect(inferOp(op, inputs, attributes).outputs[0].dims).toEqual(expected);
});

test("names pass through Shape, Gather, Unsqueeze and Concat into a Reshape", () => {
  const graph = draftGraph([tokens], (g, x) => {
    const size = (axis) => g.op("Gather", [g.op("Shape", [x]), g.scalar("int64", axis)]);
    const sizes = [1, 0].map((axis) => g.op("Unsqueeze", [size(axis), g.ints([0])]));
    return g.op("Reshape", [x, g.op("Concat", [...sizes, g.ints([-1, 4])], { axis: 0 })]);
  });
  expect(graph.outputs[0].dims).toEqual(["length", "batch", 3, 4]);
});
