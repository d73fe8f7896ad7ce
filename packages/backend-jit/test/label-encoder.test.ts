import { loadModel, makeModelData } from "@sardonyx/core";
import { Draft, Graph, inputValue, loadLowerings, range, tensorOf, tensorType } from "@sardonyx/core/kit";
import { lowerGraph, toAttributes } from "@sardonyx/core/tooling";
import { describe, expect, test } from "vitest";
import { JIT } from "./support.ts";

const list = (dtype, values) => tensorOf(dtype, [values.length], values);

function encoder(dtype, attributes, opset = 4) {
  const x = inputValue("x", tensorType(dtype, ["n"]));
  const spec = { op: "LabelEncoder", domain: "ai.onnx.ml", opset, inputs: [x], outputNames: ["y"] };
  const { outputs } = new Draft({ opset: 21 }).add({ ...spec, attributes: toAttributes(attributes, undefined) });
  return new Graph({ inputs: [x], outputs });
}

describe.each(["reference", JIT])("LabelEncoder on %s", (backend) => {
  async function encode(x, attributes, opset) {
    const model = await loadModel(makeModelData(encoder(x.dtype, attributes, opset)), { backend });
    return [...(await model.infer({ x })).y.data];
  }

  test.each([
    [2, [1n, 3n, 5n, -1n]],
    [4, [2n, 4n, 5n, -1n]],
  ])("version %i finds NaN and either zero, and chooses among equal keys", async (opset, expected) => {
    const attributes = { keys_floats: [0.5, 0.5, Number.NaN, Number.NaN, -0], values_int64s: [1, 2, 3, 4, 5] };
    expect(await encode(list("float32", [0.5, Number.NaN, 0, 7]), attributes, opset)).toEqual(expected);
  });

  test("NaN may be the only key", async () => {
    const attributes = { keys_floats: [Number.NaN], values_int64s: [1] };
    expect(await encode(list("float32", [0, Number.NaN]), attributes)).toEqual([-1n, 1n]);
  });

  const dtypes = ["int16", "int32", "int64", "float32", "float64"];

  test.each(dtypes.flatMap((key) => [1, 5000].map((step) => [key, step])))(
    "takes keys of %s, %i apart, to every dtype",
    async (key, step) => {
      for (const value of dtypes) {
        const [keys_tensor, values_tensor] = [list(key, [2 * step, -step, 5 * step]), list(value, [1, 2, 3])];
        const x = list(key, [-32768, -step, 0, 2 * step, 5 * step, 32767]);
        const found = await encode(x, { keys_tensor, values_tensor, default_tensor: list(value, [9]) });
        expect(found.map(Number)).toEqual([9, 2, 9, 1, 3, 9]);
      }
    },
  );

  test("tells apart integers that no double does", async () => {
    const [most, least] = [2n ** 63n - 1n, -(2n ** 63n)];
    const attributes = { keys_int64s: [most, least, most - 2n], values_int64s: [least, most, 3n] };
    expect(await encode(list("int64", [most, most - 1n, most - 2n, least]), attributes)).toEqual([
      least,
      -1n,
      3n,
      most,
    ]);
  });

  test("gives strings", async () => {
    const attributes = { keys_int64s: [4, 7], values_strings: ["four", "seven"], default_string: "other" };
    expect(await encode(list("int64", [7, 5, 4]), attributes)).toEqual(["seven", "other", "four"]);
  });
});

test("the nodes that a table becomes grow with the logarithm of its size, or not at all for keys in a row", async () => {
  await loadLowerings();
  const nodeCount = (size, step) => {
    const keys_tensor = list(
      "int64",
      range(size).map((i) => i * step),
    );
    return lowerGraph(encoder("int64", { keys_tensor, values_tensor: keys_tensor })).nodes.length;
  };
  expect(nodeCount(2 ** 16, 1)).toBe(nodeCount(4, 1));
  expect(nodeCount(2 ** 16, 1000) - nodeCount(2 ** 8, 1000)).toBe(4 * 8);
});
