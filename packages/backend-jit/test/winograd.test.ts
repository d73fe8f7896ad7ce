import { resizedFeeds, withOpenDims } from "@sardonyx/conformance";
import { loadModel } from "@sardonyx/core";
import { elementCount, tensorOf } from "@sardonyx/core/kit";
import { describe, expect, test } from "vitest";
import { expectClose, expectLikeReference, FINE_JIT, JIT, sketchModel, stagesOf, VARIANTS } from "./support.ts";

// Wider vectors and exact products of bytes both move the choice, so it is asked of the first variant.
const usesTiles = async (model, config?) =>
  /^tile/m.test((await stagesOf(model, { config: { ...VARIANTS[0], ...config } })).fusion);

describe.each([
  [[1, 32, 16, 16], [32, 3, 3], [1, 1, 1, 1], true],
  [[2, 35, 13, 18], [41, 3, 3], [1, 1, 1, 1], true],
  [[1, 56, 7, 7], [64, 3, 3], [1, 1, 1, 1], true],
  [[1, 48, 23, 9], [24, 3, 3], [0, 2, 1, 0], true],
  [[1, 33, 19, 14], [29, 5, 5], [2, 2, 2, 2], true],
  [[1, 40, 15, 22], [40, 2, 4], [0, 1, 1, 2], true],
  [[2, 47, 131], [50, 5], [4, 0], true],
  [[1, 64, 200], [64, 3], [1, 1], true],
  [[1, 64, 17, 18], [64, 1, 7], [0, 3, 0, 3], "floats"],
  [[1, 16, 30, 30], [16, 7, 7], [3, 3, 3, 3], false],
])("a convolution of %j by %j with the pads %j", (dims, [channels, ...kernel], pads, isTiled) => {
  const weightDims = [channels, dims[1], ...kernel];

  test("agrees with reference on floats", async () => {
    const model = sketchModel((s) => {
      const operands = [s.input("float32", dims), s.weight("float32", weightDims), s.weight("float32", [channels])];
      return { y: s.op("Relu", [s.op("Conv", operands, { pads })]) };
    });
    expect([await usesTiles(model), await usesTiles(model, { winograd: false })]).toEqual([Boolean(isTiled), false]);
    for (const config of VARIANTS) await expectLikeReference(model, { config }, 2e-5);
    await (await expectLikeReference(model, { backend: FINE_JIT, config: { threads: 3 } }, 2e-5)).dispose();
  });

  test("is exact on integers", async () => {
    const model = sketchModel((s) => {
      const zero = s.constant(tensorOf("uint8", [], [3]));
      const operands = [s.input("uint8", dims, [0, 255]), s.weight("int8", weightDims, [-128, 127]), zero];
      return { y: s.op("ConvInteger", operands, { pads }) };
    });
    if (kernel.every((taps) => taps === 3)) expect(await usesTiles(model)).toBe(true);
    for (const config of VARIANTS) await expectLikeReference(model, { config });
  });
});

// At these depths the largest tile, then the smaller one, and then no tile keeps the sums in range.
test.each([
  [112, 127],
  [120, 127],
  [56, 255],
  [900, 255],
  [930, 255],
])(
  "integer sums of %i channels are exact with every weight at %i and inputs at their extremes",
  async (depth, weight) => {
    const filled = (dims, valueAt) =>
      tensorOf(
        "uint8",
        dims,
        Array.from({ length: elementCount(dims) }, (_, i) => valueAt(i)),
      );
    const dims = [1, depth, 12, 12];
    const { data } = sketchModel((s) => ({
      y: s.op("ConvInteger", [s.input("uint8", dims), s.constant(filled([32, depth, 3, 3], () => weight))]),
    }));
    const jit = await loadModel(data, { backend: JIT, config: VARIANTS[0] });
    const reference = await loadModel(data, { backend: "reference" });
    for (const valueAt of [() => 255, (i) => 255 * (i % 2), (i) => 255 * Number(i % 4 < 2)]) {
      const feeds = { input0: filled(dims, valueAt) };
      expect(await jit.infer(feeds)).toEqual(await reference.infer(feeds));
    }
  },
);

describe.each([
  [3, 5],
  [5, 2],
  [7, 1],
  [7, 3],
  [11, 5],
])("a filter of %i taps along one axis, dilated by %i,", (taps, dilation) => {
  const model = sketchModel((s) => {
    const operands = [s.input("float32", [2, 37, 301]), s.weight("float32", [45, 37, taps])];
    return { y: s.op("Conv", operands, { pads: [taps, 2], dilations: [dilation] }) };
  });

  test("is computed in tiles, and agrees with reference", async () => {
    expect(await usesTiles(model)).toBe(true);
    await expectLikeReference(model, {}, 2e-5);
    await (await expectLikeReference(model, { backend: FINE_JIT, config: { threads: 3 } }, 2e-5)).dispose();
  });

  test("agrees at any length", async () => {
    const data = withOpenDims(model.data, [2, 301], false);
    const [jit, reference] = await Promise.all([JIT, "reference"].map((backend) => loadModel(data, { backend })));
    for (const length of [200, 61, 62, 75]) {
      const feeds = resizedFeeds(model.drawFeeds(), [301], () => length);
      expectClose(await jit.infer(feeds), await reference.infer(feeds), 2e-5);
    }
  });
});

test("a convolution over an open plane is computed in tiles, and agrees at any size", async () => {
  const model = sketchModel((s) => ({
    y: s.op("Conv", [s.input("float32", [1, 33, 20, 21]), s.weight("float32", [35, 33, 3, 3])], { pads: [1, 1, 1, 1] }),
  }));
  const data = withOpenDims(model.data, [20, 21], false);
  expect(await usesTiles({ data })).toBe(true);
  const [jit, reference] = await Promise.all([JIT, "reference"].map((backend) => loadModel(data, { backend })));
  for (const less of [0, 19, 5, 2]) {
    const feeds = resizedFeeds(model.drawFeeds(), [20, 21], (size) => size - less);
    expectClose(await jit.infer(feeds), await reference.infer(feeds), 2e-5);
  }
});
