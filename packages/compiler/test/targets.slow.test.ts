import {
  checkGenerated,
  compareValues,
  generateCase,
  generatedKinds,
  resizedFeeds,
  withOpenDims,
} from "@sardonyx/conformance";
import { loadModel } from "@sardonyx/core";
import { describe, expect, test } from "vitest";
import { INTERPRETER } from "./interpreter/backend.ts";
import { isKnownRefusal } from "./known-refusals.ts";
import { convolution, expectLikeReference, sketchModel } from "./support.ts";

const SEEDS = Number(process.env.SARDONYX_TARGET_SEEDS ?? 2);
/** Cuts every step into bands, as only those of large models otherwise are. */
const IN_BANDS = { threads: 2, grain: { cacheBytes: 256, leastSharedStep: 1, leastSharedRun: 1 } };

const KINDS_OF_EACH_KERNEL = [
  "MatMul",
  "MatMulInteger",
  "Conv",
  "ConvDepthwise",
  "MaxPool",
  "Softmax",
  "Transpose",
  "LSTM",
];

const NATIVE = { spareRegisters: 0, depthUnroll: 2, prefetches: true };
const target = (lanes, vectorRegisters, more = {}) => ({ lanes, vectorRegisters, ...more });

describe.each([
  { target: target(4, 16, { byteProduct: "saturating" }) },
  { target: target(4, 32, { hoistsLoads: true }), ...IN_BANDS },
  { target: target(8, 16, { hoistsLoads: true, cacheBytes: 4096 }) },
  { target: target(8, 32, { byteProduct: "signed", ...NATIVE }), ...IN_BANDS },
  { target: target(16, 16), ...IN_BANDS },
  { target: target(16, 32, { byteProduct: "unsigned", hasMatrixUnit: true, ...NATIVE, cacheBytes: 4096 }) },
])("with $target.lanes lanes and $target.vectorRegisters registers, the kernels agree with reference on", (config) => {
  const options = { backend: INTERPRETER, config };

  test.each(generatedKinds)("%s", async (kind) => {
    const results = await checkGenerated(kind, options, SEEDS);
    expect(results.filter((result) => !isKnownRefusal(result))).toEqual([]);
  });

  test.each(KINDS_OF_EACH_KERNEL)("%s with every dim open but those of its weights", async (kind) => {
    for (let seed = 0; seed < 2 * SEEDS; seed++) {
      const { name, data: fixed, dataSets, tolerance } = await generateCase(kind, seed);
      const inWeights = fixed.graph.weights.flatMap(({ dims }) => dims);
      const sizes = fixed.graph.inputs
        .flatMap(({ dims }) => dims)
        .filter((size) => size > 1 && !inWeights.includes(size));
      const data = withOpenDims(fixed, sizes, true);
      const reference = await loadModel(data, { backend: "reference" });
      const model = await loadModel(data, { ...options, config: { ...config, open: true } });
      for (const growth of [0, 5]) {
        const feeds = resizedFeeds(dataSets[0].inputs, sizes, (size) => size + growth);
        const expected = await reference.infer(feeds).catch(() => undefined);
        const actual = expected && (await model.infer(feeds));
        for (const output in expected)
          expect(compareValues(actual[output], expected[output], tolerance), name).toBeUndefined();
      }
    }
  });

  // Generated graphs are too small to reach these.
  test("Winograd's convolution, on floats and on integers", async () => {
    const model = sketchModel((s) => ({
      floats: convolution(s, s.input("float32", [1, 22, 9, 10]), 35),
      integers: s.op(
        "ConvInteger",
        [s.input("uint8", [1, 22, 9, 10], [0, 255]), s.weight("int8", [35, 22, 3, 3], [-128, 127])],
        { pads: [1, 1, 1, 1] },
      ),
    }));
    const tiles = new Set();
    const observe = ({ program }) =>
      program?.steps.map(({ kind, source }) => kind === "tile" && tiles.add(source.region.dtype));
    await expectLikeReference(model, { ...options, resources: { observe } });
    // Products of bytes that never saturate are quicker still.
    const prefersBytes = ["signed", "unsigned"].includes(config.target.byteProduct);
    expect(tiles).toEqual(new Set(prefersBytes ? ["float32"] : ["float32", "int16", "int32"]));
  });

  test("wide products, and sums long enough to be kept in float64", async () => {
    const model = sketchModel((s) => {
      const product = (rows, operand) =>
        s.op("MatMul", [s.input("float32", [rows, 21]), s[operand]("float32", [21, 299])]);
      const sum = s.op("ReduceSum", [s.input("float32", [70_001], [0, 1])]);
      return {
        one: product(1, "weight"),
        two: product(2, "input"),
        many: product(19, "weight"),
        packed: product(13, "input"),
        sum,
      };
    });
    await expectLikeReference(model, options);
  });
});
