import { describe, expect, it } from "vitest";

import { Draft } from "../../src/ops/index.ts";
import { dtypeInfo, tensorOf } from "../../src/tensor/index.ts";
import { counting, itComputes, itInfers, itRefuses, vector } from "../support/operator-tables.ts";
import { floats, open, runOp } from "../support/operators.ts";

const list = (dtype, values) => tensorOf(dtype, [values.length], values);
const to = (dtype, more = {}) => ({ to: dtypeInfo[dtype].code, ...more });
const MIN_64 = -(2n ** 63n);

describe("elementwise operators", () => {
  itComputes([
    ["broadcasts both ways", "Sub", [counting(2, 1), counting(3)], {}, floats([2, 3], [0, -1, -2, 1, 0, -1])],
    [
      "broadcasts a middle axis",
      "Mul",
      [counting(2, 2, 2), floats([2, 1], [1, 10])],
      {},
      floats([2, 2, 2], [1, 2, 30, 40, 5, 6, 70, 80]),
    ],
    [
      "starts an old broadcast at its axis",
      "Add",
      [counting(2, 2), vector(10, 20)],
      { broadcast: 1, axis: 0 },
      floats([2, 2], [11, 12, 23, 24]),
      6,
    ],
    ["keeps an empty tensor empty", "Add", [floats([0, 2], []), vector(1, 2)], {}, floats([0, 2], [])],
    ["divides floats by zero", "Div", [vector(1, -1, 0), vector(0)], {}, vector(Infinity, -Infinity, NaN)],
    ["spreads NaN through Max", "Max", [vector(1, NaN), vector(2, 0), vector(0)], {}, vector(2, NaN)],
    ["rounds a sum once", "Sum", [vector(1e8), vector(1), vector(-1e8)], {}, vector(1)],
    ["averages", "Mean", [vector(1, 2), vector(4)], {}, vector(2.5, 3)],
    ["rounds halves to even", "Round", [vector(0.5, 1.5, 2.5, -1.5, -2.5, 2.6)], {}, vector(0, 2, 2, -2, -2, 3)],
    ["raises 1 to any power", "Pow", [vector(1, -1, -8), vector(NaN, Infinity, 0.5)], {}, vector(1, 1, NaN)],
    [
      "lets the upper of crossed bounds win",
      "Clip",
      [vector(0, 9, NaN), floats([], [5]), floats([], [2])],
      {},
      vector(2, 2, NaN),
    ],
    ["clips by attributes", "Clip", [vector(-3, 3)], { max: 1 }, vector(-3, 1), 6],
    [
      "chooses by a broadcast condition",
      "Where",
      [tensorOf("bool", [2, 1], [1, 0]), vector(1, 2), vector(9)],
      {},
      floats([2, 2], [1, 2, 9, 9]),
    ],
    [
      "finds one infinity",
      "IsInf",
      [vector(Infinity, -Infinity, NaN)],
      { detect_positive: 0 },
      list("bool", [0, 1, 0]),
    ],
    ["compares strings", "Equal", [list("string", ["a", "b"]), list("string", ["b"])], {}, list("bool", [0, 1])],
    ["rounds float16 results", "Add", [list("float16", [2048]), list("float16", [1])], {}, list("float16", [2048])],
    ["reads the name of a dtype in opset 1", "Cast", [vector(1.5)], { to: "INT32" }, list("int32", [1]), 1],
  ]);

  it.each([
    ["Add", "int8", [127], [1], {}, [-128]],
    ["Add", "int64", [2n ** 53n], [1n], {}, [2n ** 53n + 1n]],
    ["Sub", "uint32", [0], [1], {}, [2 ** 32 - 1]],
    ["Mul", "int32", [2 ** 31 - 1], [2 ** 31 - 1], {}, [1]],
    ["Div", "int32", [-7, 7, -(2 ** 31)], [2, 0, -1], {}, [-3, 0, -(2 ** 31)]],
    ["Div", "int64", [-7n, 7n, MIN_64], [2n, 0n, -1n], {}, [-3n, 0n, MIN_64]],
    ["Mod", "int16", [-7, 7, 7], [3, -3, 0], {}, [2, -2, 0]],
    ["Mod", "int64", [-7n, 7n, 7n], [3n, -3n, 0n], {}, [2n, -2n, 0n]],
    ["Mod", "int64", [-7n, 7n], [3n, 0n], { fmod: 1 }, [-1n, 0n]],
    ["Pow", "int64", [3n, 2n, -1n], [39n, -1n, -3n], {}, [3n ** 39n, 0n, -1n]],
    ["BitShift", "uint32", [1, 1], [31, 32], { direction: "LEFT" }, [2 ** 31, 0]],
    ["BitShift", "uint64", [1n, 1n], [63n, 2n ** 60n], { direction: "LEFT" }, [2n ** 63n, 0n]],
    ["Min", "uint64", [2n ** 64n - 1n], [2n ** 64n - 2n], {}, [2n ** 64n - 2n]],
  ])("computes %s of %s exactly", async (op, dtype, a, b, attributes, expected) => {
    const [result] = await runOp(op, [list(dtype, a), list(dtype, b)], attributes);
    expect([...result.data]).toEqual(expected);
  });

  it("computes Erf to double precision on both sides of its change of method", async () => {
    const [{ data }] = await runOp("Erf", [list("float64", [0.5, 2.4, -2.6, Infinity, NaN])]);
    const expected = [0.5204998778130465, 0.999311486103355, -0.9997639655834707, 1];
    expect([...data]).toEqual([...expected.map((value) => expect.closeTo(value, 14)), NaN]);
  });

  itInfers([
    ["named dims", "Add", [open("float32", ["n", 1, 3]), open("float32", ["m", 1])], {}, [["n", "m", 3]]],
    ["nothing from two names", "Add", [open("float32", ["n"]), open("float32", ["m"])], {}, [[null]]],
  ]);

  itRefuses([
    ["dims that do not broadcast", "Add", [counting(2), counting(3)], {}, "DimensionMismatch", "[2] and [3]"],
    ["mixed dtypes", "Add", [counting(1), list("int32", [1])], {}, "InvalidDType", "int32"],
    ["a vector of bounds", "Clip", [counting(2), counting(2)], {}, "DimensionMismatch", "single element"],
    [
      "an unknown direction",
      "BitShift",
      [list("uint8", [1]), list("uint8", [1])],
      { direction: "UP" },
      "UnsupportedOperatorAttribute",
      "UP",
    ],
    ["text that is no number", "Cast", [list("string", ["ten"])], to("float32"), "InvalidDType", '"ten"'],
    ["bits of another width", "BitCast", [vector(1)], to("int16"), "InvalidDType", "widths differ"],
  ]);
});

describe("casts", () => {
  it.each([
    ["float32", [1.9, -1.9, NaN], to("int64"), [1n, -1n, 0n]],
    ["float32", [0.1, -0, NaN], to("bool"), [1, 0, 1]],
    ["int64", [2n ** 60n + 200n], to("int8"), [-56]],
    ["int32", [7, 8, -9], to("int4"), [7, -8, 7]],
    ["float64", [1 + 2 ** -11 + 2 ** -40, 1e5], to("float16"), [1 + 2 ** -10, Infinity]],
    ["float32", [1e3, -Infinity], to("float8e4m3fn"), [448, -448]],
    ["float32", [1e3], to("float8e4m3fn", { saturate: 0 }), [NaN]],
    ["float32", [1.1, 4, 0], to("float8e8m0"), [2, 4, 2 ** -127]],
    ["float32", [1.9], to("float8e8m0", { round_mode: "down" }), [1]],
    ["float32", [1.4, 1.5], to("float8e8m0", { round_mode: "nearest" }), [1, 2]],
    ["string", ["9007199254740993", "-1.5e1"], to("int64"), [9007199254740993n, -15n]],
    ["string", ["+INF", "-inf", "NaN", " 0.5"], to("float32"), [Infinity, -Infinity, NaN, 0.5]],
    ["float32", [0.1, 100, 1e10, 1e-7, -Infinity], to("string"), ["0.1", "100", "1e+10", "1e-07", "-INF"]],
    ["uint64", [2n ** 64n - 1n], to("string"), ["18446744073709551615"]],
  ])("casts %s %s", async (dtype, values, attributes, expected) => {
    const [result] = await runOp("Cast", [list(dtype, values)], attributes);
    expect([...result.data]).toEqual(expected);
  });

  itComputes([
    ["reads a float16's bits", "BitCast", [list("float16", [1, -2])], to("uint16"), list("uint16", [0x3c00, 0xc000])],
  ]);
});

describe("shape arithmetic", () => {
  const followed = (build) => {
    const draft = new Draft({ opset: 21 });
    const result = build(draft, draft.op("Shape", [open("float32", ["batch", 6])]));
    return result.constant ? Array.from(result.constant.tensor.data, Number) : result.elements;
  };

  it.each([
    ["Div", [1, 2], ["batch", 3]],
    ["Mul", [2, 2], [null, 12]],
    ["Add", [0, -1], ["batch", 5]],
    ["Min", [2n ** 63n - 1n, 4], ["batch", 4]],
    ["Equal", [-1, 6], [0, 1]],
    ["Equal", [0, 5], [null, 0]],
  ])("follows %s with %s", (op, operand, expected) => {
    expect(followed((draft, shape) => draft.op(op, [shape, draft.ints(operand)]))).toEqual(expected);
  });

  it("follows the Where that exporters put before Expand, and a Cast", () => {
    const elements = followed((draft, shape) => {
      const isKept = draft.op("Equal", [shape, draft.ints([-1])]);
      return draft.op("Cast", [draft.op("Where", [isKept, draft.ints([1, 1]), shape])], to("int32"));
    });
    expect(elements).toEqual(["batch", 6]);
  });
});
