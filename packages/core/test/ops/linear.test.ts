import { describe, expect, it } from "vitest";

import { tensorOf } from "../../src/tensor/index.ts";
import { counting, itComputes, itInfers, itRefuses, vector } from "../support/operator-tables.ts";
import { floats, int64s, open, runOp } from "../support/operators.ts";

const square = counting(2, 2);
const scalar = (value) => floats([], [value]);

describe("linear algebra", () => {
  itComputes([
    ["multiplies matrices", "MatMul", [square, square], {}, floats([2, 2], [7, 10, 15, 22])],
    ["multiplies vectors", "MatMul", [counting(3), counting(3)], {}, scalar(14)],
    ["multiplies a vector by a stack", "MatMul", [vector(1, 10), counting(2, 2, 1)], {}, floats([2, 1], [21, 43])],
    [
      "broadcasts both stacks",
      "MatMul",
      [counting(2, 1, 1, 1), counting(2, 1, 1)],
      {},
      floats([2, 2, 1, 1], [1, 2, 2, 4]),
    ],
    ["gives zeros for a depth of 0", "MatMul", [floats([1, 0], []), floats([0, 2], [])], {}, floats([1, 2], [0, 0])],
    ["sums in doubles", "MatMul", [vector(1e8, 1, -1e8), vector(1, 1, 1)], {}, scalar(1)],
    [
      "wraps int32 around",
      "MatMul",
      [tensorOf("int32", [1], [2 ** 31 - 1]), tensorOf("int32", [1], [2 ** 31 - 1])],
      {},
      tensorOf("int32", [], [1]),
    ],
    [
      "transposes, scales and adds",
      "Gemm",
      [square, square, vector(1, 2)],
      { transA: 1, transB: 1, alpha: 2, beta: 10 },
      floats([2, 2], [24, 50, 30, 64]),
    ],
    [
      "leaves C unread when beta is 0",
      "Gemm",
      [counting(1, 1), counting(1, 1), vector(NaN)],
      { beta: 0 },
      counting(1, 1),
    ],
    ["takes determinants", "Det", [floats([2, 2, 2], [0, 1, 2, 3, 1, 2, 2, 4])], {}, vector(-2, 0)],
    ["takes a trace", "Einsum", [square], { equation: "ii" }, scalar(5)],
    ["orders an implied output", "Einsum", [square], { equation: "ba" }, floats([2, 2], [1, 3, 2, 4])],
    ["contracts a chain", "Einsum", [vector(1, 1), square, vector(1, 10)], { equation: "i, ij, j ->" }, scalar(64)],
    ["sums a lone label", "Einsum", [square, vector(1, 10)], { equation: "ij,k->ki" }, floats([2, 2], [3, 7, 30, 70])],
    ["broadcasts an ellipsis", "Einsum", [square, floats([1, 2], [1, 10])], { equation: "...i,...i" }, vector(21, 43)],
  ]);

  it("multiplies matrices larger than one panel", async () => {
    const [{ data }] = await runOp("MatMul", [counting(130, 2), counting(2, 131)]);
    const expected = (i, j) => (2 * i + 1) * (j + 1) + (2 * i + 2) * (j + 132);
    expect(data).toEqual(data.map((_, at) => expected(Math.floor(at / 131), at % 131)));
  });

  it("multiplies int64 exactly", async () => {
    const [{ data }] = await runOp("MatMul", [int64s([2n ** 30n, 1n]), int64s([2n ** 30n, 1n])]);
    expect([...data]).toEqual([2n ** 60n + 1n]);
  });

  itInfers([
    ["a stack's names", "MatMul", [open("float32", ["n", "t", 3]), counting(3, 2)], {}, [["n", "t", 2]]],
    [
      "an equation's names",
      "Einsum",
      [open("float32", ["n", 3]), open("float32", ["m", null])],
      { equation: "ik,jk" },
      [["n", "m"]],
    ],
  ]);

  itRefuses([
    ["unequal depths", "MatMul", [counting(2, 3), square], {}, "DimensionMismatch", "3 columns"],
    ["an addend that is too large", "Gemm", [counting(1, 2), square, square], {}, "DimensionMismatch", "broadcast"],
    ["an oblong determinant", "Det", [counting(2, 3)], {}, "DimensionMismatch", "square"],
    ["a label of two sizes", "Einsum", [counting(2), counting(3)], { equation: "i,i" }, "DimensionMismatch", "size 3"],
    ["a malformed equation", "Einsum", [square], { equation: "i..j" }, "UnsupportedOperatorAttribute", "malformed"],
    ["a label from nowhere", "Einsum", [square], { equation: "ij->k" }, "UnsupportedOperatorAttribute", '"k"'],
  ]);
});
