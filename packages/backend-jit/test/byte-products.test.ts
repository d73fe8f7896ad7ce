import { loadModel } from "@sardonyx/core";
import { elementCount, range, tensorOf } from "@sardonyx/core/kit";
import { expect, test } from "vitest";
import { FINE_JIT, JIT, multipliesBytes, sketchModel, stagesOf } from "./support.ts";

const RANGES = { uint8: [0, 255], int8: [-128, 127] };

/** Small weights around `zero`, with both ends of the dtype's range side by side in every `gap`th pair of rows. */
function weights(s, dtype, [depth, columns], zero, gap) {
  const [least, most] = RANGES[dtype];
  const values = range(depth * columns).map((i) => {
    const [row, column] = [Math.floor(i / columns), i % columns];
    if ((row >> 1) % gap === 0 && column % 3 < 2) return column % 3 === 0 ? least : most;
    return Math.min(Math.max(zero + s.random.int(-40, 40), least), most);
  });
  return s.constant(tensorOf(dtype, [depth, columns], values));
}

function product({ input = "uint8", dims, columns, dtype = "int8", zero = 0, gap = 1000, zeroDims = [] }) {
  return sketchModel((s) => {
    const operands = [s.input(input, dims, RANGES[input]), weights(s, dtype, [dims.at(-1), columns], zero, gap)];
    const zeros = s.constant(
      tensorOf(
        dtype,
        [columns],
        range(columns).map((column) => zero + (column % 2)),
      ),
    );
    return { y: s.op("MatMulInteger", [...operands, s.input(input, zeroDims, RANGES[input]), zeros]) };
  });
}

test.each([
  ["a few large weights", { dims: [13, 96], columns: 21, gap: 12 }, true],
  ["an odd depth and a batch", { dims: [2, 5, 67], columns: 9 }, true],
  ["signed inputs", { input: "int8", dims: [7, 40], columns: 16 }, true],
  ["unsigned weights far from their zero point", { dims: [6, 90], columns: 8, dtype: "uint8", zero: 20 }, true],
  ["a zero point for each row", { dims: [5, 32], columns: 12, zeroDims: [5] }, true],
  ["one row", { dims: [1, 64], columns: 70 }, true],
  ["a vector", { dims: [30], columns: 3 }, true],
  ["one column", { dims: [9, 30], columns: 1 }, true],
  ["large weights everywhere", { dims: [4, 64], columns: 8, gap: 1 }, false],
])("an integer product is exact with %s", async (_, spec, suitsBytes) => {
  const model = product(spec);
  const dtype = spec.input ?? "uint8";
  const filled = (value) => tensorOf(dtype, spec.dims, range(elementCount(spec.dims)).fill(value));
  const reference = await loadModel(model.data, { backend: "reference" });
  for (const backend of [JIT, FINE_JIT]) {
    const built = await loadModel(model.data, { backend });
    for (const input0 of [model.drawFeeds().input0, ...RANGES[dtype].map(filled)]) {
      const feeds = { ...model.drawFeeds(), input0 };
      expect(await built.infer(feeds)).toEqual(await reference.infer(feeds));
    }
  }
  expect((await stagesOf(model)).fusion.includes("int16")).toBe(!(suitsBytes && (await multipliesBytes())));
});
