import { runInNewContext } from "node:vm";
import { loadModel } from "@sardonyx/core";
import { describe, expect, test } from "vitest";
import { dataOf, expectError, f32 } from "../support/models.ts";

const identity = (type) =>
  loadModel(dataOf({ inputs: { x: type }, nodes: ["y = Identity(x)"] }), { backend: "reference" });
const through = async (type, x) => (await (await identity(type)).infer({ x })).y;

describe("copying in and out", () => {
  test.each([
    [
      "float32",
      [2, 2],
      [
        [1, 2],
        [3, 4],
      ],
      [2, 2],
      f32(1, 2, 3, 4),
    ],
    ["float32", [1, 1, 2, 2], [f32(1, 2), f32(3, 4)], [1, 1, 2, 2], f32(1, 2, 3, 4)],
    ["float32", ["n", 2], f32(1, 2, 3, 4), [2, 2], f32(1, 2, 3, 4)],
    ["float32", ["n", 2], [], [0, 2], f32()],
    ["float32", ["n", "m"], [[1], [2]], [2, 1], f32(1, 2)],
    ["float32", ["n", "m"], { dims: [1, 2], data: [1, 2] }, [1, 2], f32(1, 2)],
    ["float32", null, [1, 2], [2], f32(1, 2)],
    ["float32", [], Number.NaN, [], f32(Number.NaN)],
    ["float32", [2], runInNewContext("new Float32Array([0, 1, 2]).subarray(1)"), [2], f32(1, 2)],
    ["int64", [2], [-1, 2n ** 62n], [2], BigInt64Array.of(-1n, 2n ** 62n)],
    ["uint8", ["n"], Buffer.from([7, 8]), [2], Uint8Array.of(7, 8)],
    ["uint8", [2], Uint8ClampedArray.of(7, 8), [2], Uint8Array.of(7, 8)],
    ["bool", [3], [true, false, 1], [3], Uint8Array.of(1, 0, 1)],
    ["string", ["n"], ["a", ""], [2], ["a", ""]],
    ["string", [1], "word", [1], ["word"]],
    ["int4", [2], Int8Array.of(-8, 7), [2], Int8Array.of(-8, 7)],
    ["float16", [2], f32(0.1, 1e6), [2], f32(0.0999755859375, Number.POSITIVE_INFINITY)],
    ["float16", ["n"], Uint16Array.of(0x3c00), [1], f32(1)],
    ["float16", [1], { dtype: "float32", dims: [1], data: f32(2) }, [1], f32(2)],
    ["bfloat16", [1], [1.5], [1], f32(1.5)],
    ["float8e5m2", [1], f32(1.5), [1], f32(1.5)],
  ])("%s %j takes case %#", async (dtype, declared, given, dims, data) => {
    expect(await through([dtype, declared], given)).toEqual({ dtype, dims, data });
  });

  test.runIf("Float16Array" in globalThis)("takes a Float16Array", async () => {
    expect((await through(["bfloat16", [1]], Float16Array.of(1.5))).data).toEqual(f32(1.5));
  });

  const endless = [];
  endless.push(endless);
  test.each([
    ["float32", [2], Float64Array.of(1), "InvalidDType", "takes Float32Array or a plain array, but got a Float64Array"],
    ["float32", [2], f32(1), "DimensionMismatch", "takes 2 elements, but got 1"],
    ["float32", [1], { dtype: "int32", dims: [1], data: [1] }, "InvalidDType", "got a tensor of int32"],
    ["float32", [1, 2], { dims: [2, 1], data: f32(1, 2) }, "DimensionMismatch", "[1,2], but got [2,1]"],
    [
      "float32",
      [3, 2],
      [
        [1, 2, 3],
        [4, 5, 6],
      ],
      "DimensionMismatch",
      "[3,2], but got [2,3]",
    ],
    ["float32", [2, 2], [[1, 2, 3], [4]], "DimensionMismatch", "ragged"],
    ["float32", [2], [1, [2]], "DimensionMismatch", "ragged"],
    ["float32", [1], endless, "DimensionMismatch", "without end"],
    ["float32", ["n", 2], f32(1, 2, 3), "DimensionMismatch", "a multiple of 2 elements, but got 3"],
    ["float32", ["n", "m"], f32(1, 2), "DimensionMismatch", "Give the dims"],
    ["float32", ["n"], { dims: [0.5], data: [] }, "DimensionMismatch", "0.5 in its dims"],
    ["float32", [1], ["1"], "InvalidDType", 'the string "1", expected a number'],
    ["float32", [2], new Array(2), "InvalidDType", "element 0 is undefined"],
    ["float32", [1], null, "InvalidDType", "but got null"],
    ["float32", [1], new ArrayBuffer(4), "InvalidDType", "an ArrayBuffer"],
    ["float32", [1], new DataView(new ArrayBuffer(4)), "InvalidDType", "a DataView"],
    ["uint8", [1], [256], "InvalidDType", "256, expected an integer from 0 to 255"],
    ["int32", [1], [1.5], "InvalidDType", "1.5"],
    ["int64", [1], [2 ** 60], "InvalidDType", "bigint"],
    ["int64", [1], Int32Array.of(1), "InvalidDType", "BigInt64Array"],
    ["int4", [1], Int8Array.of(8), "InvalidDType", "-8 to 7"],
    ["bool", [1], Uint8Array.of(2), "InvalidDType", "true, false, 0 or 1"],
    ["string", [1], [1], "InvalidDType", "expected a string"],
    ["float8e5m2", [1], Uint8Array.of(1), "InvalidDType", "Float32Array"],
  ])("%s %j refuses case %#", async (dtype, dims, given, code, message) => {
    await expectError(() => through([dtype, dims], given), code, 'input "x"', message);
  });

  test("a write like the last one is checked all the same", async () => {
    const model = await identity(["float32", ["n", "m"]]);
    model.writeBuffer("x", f32(1, 2), [1, 2]);
    await expectError(() => model.writeBuffer("x", f32(1, 2)), "DimensionMismatch", "Give the dims");
    await expectError(() => model.writeBuffer("x", { dtype: "int32", dims: [1, 2], data: f32(1, 2) }), "InvalidDType");
    model.writeBuffer("x", { dtype: "float32", dims: [2, 1], data: f32(3, 4) });
    expect(model.getDims("x")).toEqual([2, 1]);
  });

  test("a refused write changes nothing", async () => {
    const model = await identity(["int32", [2]]);
    model.writeBuffer("x", [1, 2]);
    await expectError(() => model.writeBuffer("x", [3, 0.5]), "InvalidDType");
    expect(model.readBuffer("x")).toEqual(Int32Array.of(1, 2));
  });

  test("only getBuffer shows a narrow float's bits", async () => {
    const model = await identity(["float16", [1]]);
    model.writeBuffer("x", f32(1));
    await model.run();
    expect([model.getBuffer("y"), model.readBuffer("y")]).toEqual([Uint16Array.of(0x3c00), f32(1)]);
  });

  test("sequences, optionals and maps", async () => {
    const element = { kind: "tensor", dtype: "float32", dims: ["n"] };
    const tensor = (...values) => ({ dtype: "float32", dims: [values.length], data: f32(...values) });
    expect(await through({ kind: "sequence", element }, [[1], f32(2, 3)])).toEqual([tensor(1), tensor(2, 3)]);
    expect(await through({ kind: "optional", element }, null)).toBeNull();
    expect(await through({ kind: "optional", element }, [4])).toEqual(tensor(4));
    await expectError(
      () => through({ kind: "sequence", element }, f32(1)),
      "InvalidDType",
      "seq(tensor(float))",
      "an array",
    );
    await expectError(
      () => through({ kind: "sequence", element }, [[1], ["a"]]),
      "InvalidDType",
      'Item 1 of the input "x"',
    );

    const map = { kind: "map", key: "int64", value: { ...element, dims: [] } };
    const model = await loadModel(dataOf({ inputs: { x: map }, outputs: ["x"] }), { backend: "reference" });
    expect((await model.infer({ x: new Map([[1, 0.5]]) })).x).toEqual(new Map([[1n, 0.5]]));
    await expectError(() => model.readBuffer("x"), "InvalidDType", "readValue");
    await expectError(() => model.infer({ x: { 1: 2 } }), "InvalidDType", "a Map");
  });
});
