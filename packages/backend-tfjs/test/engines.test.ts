import { checkGenerated, generatedKinds } from "@sardonyx/conformance";
import { listBackends, loadModel } from "@sardonyx/core";
import { tensorOf } from "@sardonyx/core/kit";
import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test } from "vitest";
import "../src/node.ts";
import { countTensors } from "./counts.ts";
import { inferOnce, modelOf, network, networkFeeds } from "./models.ts";

// The native engine needs a build of its own, so it is tested only on request.
const engines = (process.env.TFJS_TEST_ENGINES ?? "wasm cpu").split(" ");

const ofTwo = (op, dtype, length = 1, attributes = {}) =>
  modelOf({ a: [dtype, [length]], b: [dtype, [length]] }, (g, a, b) => g.op(op, [a, b], attributes));
const refusal = (code, text) => ({ code, message: expect.stringContaining(text) });

describe.each(engines)("on %s", (engine) => {
  const config = { engine };

  test("generated graphs match the reference, or are refused", async () => {
    const shortfalls = [];
    for (const kind of generatedKinds) shortfalls.push(...(await checkGenerated(kind, { backend: "tfjs", config }, 2)));
    expect(shortfalls.filter(({ status }) => status !== "refused")).toEqual([]);
    expect(shortfalls.length).toBeLessThan(generatedKinds.length / 2);
  });

  test("runs, failed runs and builds leave the count of tensors flat", async () => {
    const counts = await countTensors(engine, 1000, 100);
    expect(counts).toMatchObject({ failures: 100, afterRuns: counts.beforeRuns, afterBuilds: counts.beforeBuilds });
    expect(counts.beforeRuns.tensors).toBeGreaterThan(counts.beforeBuilds.tensors);
  });

  test("a convolutional network transposes only its input and its output", async () => {
    const bytes = modelOf({ x: ["float32", [1, 2, 8, 8]] }, (g, x) => {
      const w = g.constant(tensorOf("float32", [2, 2, 1, 1], [1, 2, 3, 4]));
      const joined = g.op("Add", [g.op("Relu", [g.op("Conv", [x, w])]), x]);
      return g.op("Conv", [g.op("MaxPool", [joined], { kernel_shape: [2, 2] }), w]);
    });
    const model = await loadModel(bytes, { backend: "tfjs", config });
    await tf.setBackend(engine === "node" ? "tensorflow" : engine);
    const { kernels } = await tf.profile(async () => void (await model.infer({ x: new Float32Array(128) })));
    await model.dispose();
    expect(kernels.filter(({ name }) => name === "Transpose")).toHaveLength(2);
  });

  test("an integer that tfjs cannot hold is an error", async () => {
    const product = ofTwo("Mul", "int64");
    expect(await inferOnce(product, { a: [-4095], b: [4095] }, config)).toEqual(BigInt64Array.of(-16769025n));
    await expect(inferOnce(product, { a: [2n ** 32n], b: [1] }, config)).rejects.toMatchObject(
      refusal("BackendError", '"a" holds 4294967296'),
    );
    await expect(inferOnce(product, { a: [65536], b: [65536] }, config)).rejects.toMatchObject(
      refusal("BackendError", "exact only"),
    );
  });

  test("narrow integers wrap, and division truncates", async () => {
    expect(await inferOnce(ofTwo("Add", "int8", 2), { a: [127, -128], b: [1, -1] }, config)).toEqual(
      Int8Array.of(-128, 127),
    );
    expect(await inferOnce(ofTwo("Div", "int32", 2), { a: [-7, 7], b: [2, -2] }, config)).toEqual(
      Int32Array.of(-3, -3),
    );
  });

  test.each([0, 1])("TopK with largest = %i takes the first of equal elements, and refuses NaN", async (largest) => {
    const bytes = modelOf({ x: ["float32", [200]] }, (g, x) => {
      return g.node("TopK", [x, g.constant(tensorOf("int64", [1], [3]))], { largest }, 2).outputs[1];
    });
    const x = new Float32Array(200);
    expect(await inferOnce(bytes, { x }, config)).toEqual(BigInt64Array.of(0n, 1n, 2n));
    await expect(inferOnce(bytes, { x: x.with(5, Number.NaN) }, config)).rejects.toMatchObject(
      refusal("BackendError", "NaN"),
    );
  });

  test("an index out of range is an error", async () => {
    await expect(inferOnce(network(), { ...networkFeeds, row: [0, 4] }, config)).rejects.toMatchObject(
      refusal("IndexOutOfRange", "Gather"),
    );
  });

  test.each([
    ["Relu", 1],
    ["Clip", 1],
    ["Max", 2],
    ["Min", 2],
    ["Sigmoid", 1],
    ["Sign", 1],
    ["Round", 1],
    ["Softmax", 1],
    ["ReduceMax", 1],
    ["ReduceMin", 1],
  ])("%s treats NaN and the infinities as the reference does", async (op, arity) => {
    const bytes = modelOf({ a: ["float32", [4, 2]], b: ["float32", [4, 2]] }, (g, a, b) => {
      const bounds = op === "Clip" ? [-1, 1].map((bound) => g.constant(tensorOf("float32", [], [bound]))) : [];
      return g.op(op, [...[a, b].slice(0, arity), ...bounds]);
    });
    const a = [0, Number.NaN, Number.NaN, 0, -Infinity, 0, Infinity, 0];
    const feeds = { a, b: a.toReversed() };
    const [actual, expected] = [await inferOnce(bytes, feeds, config), await inferOnce(bytes, feeds, {}, "reference")];
    expect(Array.from(actual, (x) => x.toFixed(4))).toEqual(Array.from(expected, (x) => x.toFixed(4)));
  });
});

test("the program's own choice of backend is left as it was", async () => {
  await tf.setBackend("cpu");
  await inferOnce(network(), networkFeeds, { engine: engines[0] });
  expect(tf.getBackend()).toBe("cpu");
});

test("it is listed, and an engine of another platform is refused", async () => {
  expect(await listBackends()).toContainEqual({ name: "tfjs", available: true });
  await expect(inferOnce(network(), networkFeeds, { engine: "webgl" })).rejects.toMatchObject(
    refusal("BackendError", "does not run on this platform"),
  );
});
