import { describe, expect, it } from "vitest";

import { tensorOf } from "../../src/tensor/index.ts";
import { counting, full, itComputes, itInfers, itRefuses, vector } from "../support/operator-tables.ts";
import { floats, int64s, open, runOp } from "../support/operators.ts";

const empty = floats([0], []);

describe("reductions", () => {
  itComputes([
    ["sums axes that lie apart", "ReduceSum", [counting(2, 2, 2), int64s([0, -1])], { keepdims: 0 }, vector(14, 22)],
    ["reads axes from an attribute", "ReduceMean", [counting(2, 2)], { axes: [0] }, floats([1, 2], [2, 3]), 13],
    ["still squares with no axes", "ReduceSumSquare", [vector(2, -3)], { noop_with_empty_axes: 1 }, vector(4, 9)],
    ["keeps the precision of a long sum", "ReduceMean", [full([1 << 18], 1000.1)], {}, vector(1000.1)],
    ["does not overflow in LogSumExp", "ReduceLogSumExp", [vector(1000, -Infinity)], {}, vector(1000)],
    ["takes norms", "ReduceL2", [vector(3, -4)], {}, vector(5)],
    ["spreads NaN", "ReduceMin", [vector(1, NaN, 0)], {}, vector(NaN)],
    ["gives 0 for an empty sum", "ReduceSum", [empty], {}, vector(0)],
    ["gives 1 for an empty product", "ReduceProd", [empty], {}, vector(1)],
    ["gives -Infinity for an empty maximum", "ReduceMax", [empty], {}, vector(-Infinity)],
    [
      "gives the largest integer for an empty minimum",
      "ReduceMin",
      [tensorOf("int8", [0], [])],
      {},
      tensorOf("int8", [1], [127]),
    ],
    ["finds the first largest", "ArgMax", [floats([2, 2], [1, 2, 1, 3])], {}, int64s([0, 1], [1, 2])],
    ["finds the last smallest", "ArgMin", [vector(1, 2, 1)], { select_last_index: 1, keepdims: 0 }, int64s([2], [])],
    ["finds NaN before any number", "ArgMax", [vector(1, NaN, 5, NaN)], {}, int64s([1])],
    [
      "accumulates backwards",
      "CumSum",
      [counting(3, 1), int64s([0], [])],
      { reverse: 1, exclusive: 1 },
      floats([3, 1], [5, 3, 0]),
    ],
    ["accumulates in doubles", "CumSum", [vector(1e8, 1, -1e8), int64s([0], [])], {}, vector(1e8, 1e8, 1)],
    ["accumulates products", "CumProd", [counting(2, 2), int64s([-1], [])], {}, floats([2, 2], [1, 2, 3, 12])],
  ]);

  it.each([
    ["ReduceSum", "int64", [2n ** 60n, 1n], 2n ** 60n + 1n],
    ["ReduceMax", "uint64", [1n, 2n ** 64n - 1n], 2n ** 64n - 1n],
    ["ReduceMean", "int32", [2 ** 31 - 1, 2 ** 31 - 2], 2 ** 31 - 2],
    ["ReduceProd", "int32", [2 ** 31 - 1, 2 ** 31 - 1, 3], 3],
  ])("computes %s of %s exactly", async (op, dtype, values, expected) => {
    const [{ data }] = await runOp(op, [tensorOf(dtype, [values.length], values)]);
    expect([...data]).toEqual([expected]);
  });

  itInfers([
    ["named dims", "ReduceSum", [open("float32", ["n", 3]), int64s([1])], {}, [["n", 1]]],
    [
      "the rank from a count of axes",
      "ReduceSum",
      [open("float32", [2, 3, 4]), open("int64", [1])],
      { keepdims: 0 },
      [[null, null]],
    ],
  ]);

  itRefuses([
    ["an axis past the rank", "ReduceSum", [counting(2), int64s([1])], {}, "DimensionMismatch", "axis 1"],
    ["to choose from nothing", "ArgMax", [empty], {}, "DimensionMismatch", "size 0"],
  ]);
});
