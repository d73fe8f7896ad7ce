import { expect, test } from "vitest";
import { inputValue } from "../../src/graph/index.ts";
import { tensorType } from "../../src/tensor/index.ts";
import { draftGraph, interpret, plain } from "../support/interpret.ts";
import { errorOf, floats, int64s, open, runOp } from "../support/operators.ts";

const [a, b, c] = [floats([1], [1]), floats([2], [2, 3]), floats([2], [4, 5])];
const matrix = floats([2, 3], [0, 1, 2, 3, 4, 5]);
const at = (position) => int64s([position], []);

// biome-ignore format: one case to a line
test.each([
  ["SequenceConstruct", [a, b], {}, [a, b]],
  ["SequenceEmpty", [], {}, []],
  ["SequenceInsert", [[a], b], {}, [a, b]],
  ["SequenceInsert", [[a, b], c, at(-1)], {}, [a, c, b]],
  ["SequenceErase", [[a, b]], {}, [a]],
  ["SequenceErase", [[a, b], at(0)], {}, [b]],
  ["SequenceAt", [[a, b], at(-2)], {}, a],
  ["SequenceLength", [[a, b]], {}, at(2)],
  ["SplitToSequence", [matrix], { keepdims: 0 }, [floats([3], [0, 1, 2]), floats([3], [3, 4, 5])]],
  ["SplitToSequence", [matrix, at(2)], { axis: 1 }, [floats([2, 2], [0, 1, 3, 4]), floats([2, 1], [2, 5])]],
  ["SplitToSequence", [b, int64s([0, 2])], {}, [floats([0], []), b]],
  ["ConcatFromSequence", [[a, b]], { axis: 0 }, floats([3], [1, 2, 3])],
  ["ConcatFromSequence", [[b, c]], { axis: -1, new_axis: 1 }, floats([2, 2], [2, 4, 3, 5])],
  ["Optional", [[a]], {}, [a]],
  ["Optional", [], { type: { type: "type", value: tensorType("float32", null) } }, null],
  ["OptionalGetElement", [a], {}, a],
  ["OptionalHasElement", [null], {}, at(0)],
  ["OptionalHasElement", [[]], {}, at(1)],
  ["OptionalHasElement", [], {}, at(0)],
])("%s gives the value of case %#", async (op, inputs, attributes, expected) => {
  expect(plain(await runOp(op, inputs, attributes))).toEqual(plain([expected]));
});

// biome-ignore format: one case to a line
test.each([
  ["SequenceAt", [[a], at(1)], {}, "IndexOutOfRange"],
  ["SequenceInsert", [[a], b, at(2)], {}, "IndexOutOfRange"],
  ["SequenceInsert", [[a], at(2)], {}, "InvalidDType"],
  ["SequenceErase", [[]], {}, "IndexOutOfRange"],
  ["SequenceLength", [a], {}, "InvalidDType"],
  ["SplitToSequence", [b, at(0)], {}, "DimensionMismatch"],
  ["SplitToSequence", [b, int64s([1, 2])], {}, "DimensionMismatch"],
  ["SplitToSequence", [floats([2 ** 40, 0], [])], {}, "LimitExceeded"],
  ["ConcatFromSequence", [[]], { axis: 0 }, "DimensionMismatch"],
  ["ConcatFromSequence", [[a, b]], { axis: 0, new_axis: 1 }, "DimensionMismatch"],
  ["OptionalGetElement", [null], {}, "IndexOutOfRange"],
])("%s refuses case %#", async (op, inputs, attributes, code) => {
  expect((await errorOf(() => runOp(op, inputs, attributes))).code).toBe(code);
});

test("inference follows each item of a short sequence", () => {
  const { outputs } = draftGraph([open("float32", ["batch", 5])], (g, x) => {
    const parts = g.op("SplitToSequence", [x, g.scalar("int64", 2)], { axis: 1 });
    const longer = g.op("SequenceInsert", [g.op("SequenceErase", [parts, g.scalar("int64", 0)]), x]);
    return [
      g.op("SequenceAt", [parts, g.scalar("int64", -1)]),
      g.op("SequenceAt", [parts, open("int64", [])]),
      g.op("ConcatFromSequence", [longer], { axis: 1 }),
      g.op("SequenceLength", [longer]),
    ];
  });
  expect(outputs.map(({ dims }) => dims)).toEqual([["batch", 1], ["batch", null], ["batch", 8], []]);
  expect([...outputs[3].constant.tensor.data]).toEqual([3n]);
});

test("an insertion leaves the caller's sequence as it was", async () => {
  const list = inputValue("list", { kind: "sequence", element: tensorType("float32", null) });
  const graph = draftGraph([list], (g) => g.op("SequenceInsert", [list, g.constant(b)]));
  const given = [a];
  expect(await interpret(graph, [given])).toEqual(plain([[a, b]]));
  expect(given).toEqual([a]);
});
