import { loadModel } from "@sardonyx/core";
import { tensorOf } from "@sardonyx/core/kit";
import { digitsModel, sampleDigit } from "@sardonyx/digits";
import { describe, expect, test } from "vitest";
import {
  CODE_STAGE,
  cell,
  convolution,
  expectClose,
  expectLikeReference,
  JIT,
  sketchModel,
  stagesOf,
} from "./support.ts";

const batchOf = (size) => ({
  image: {
    dims: [size, 1, 28, 28],
    data: Float32Array.from({ length: size * 784 }, (_, i) => sampleDigit.data[i % 783]),
  },
});

test("buffers are views of one memory, which runs keep", async () => {
  const model = await loadModel(digitsModel, { backend: JIT, dims: { batch: 1 } });
  const [image, probabilities] = ["image", "probabilities"].map((name) => model.getBuffer(name));
  expect(image.buffer).toBe(probabilities.buffer);
  image.set(sampleDigit.data);
  model.runSync();
  expect(model.getBuffer("probabilities")).toBe(probabilities);
  expect(probabilities[3]).toBeGreaterThan(0.9);
});

test("open dims compile once, and every shape is right", async () => {
  let modules = 0;
  const jitTrace = (stage) => (modules += Number(stage === "kernels"));
  const model = await loadModel(digitsModel, { backend: JIT, resources: { jitTrace } });
  const reference = await loadModel(digitsModel, { backend: "reference" });
  for (const size of [1, 40, 3, 1, 0, 40])
    expectClose(await model.infer(batchOf(size)), await reference.infer(batchOf(size)));
  expect(modules).toBe(1);
});

test("forks keep their own state, and outlive the model that they came from", async () => {
  const { data, drawFeeds } = cell();
  const options = { inputs: ["input0", { name: "input1", feedback: "next" }], outputs: ["y"] };
  const first = await loadModel(data, { backend: JIT, ...options });
  const streams = await Promise.all(
    [0, 1, 2].map(async () => [await first.fork(), await loadModel(data, { backend: "reference", ...options })]),
  );
  await first.dispose();
  for (let frame = 0; frame < 4; frame++) {
    for (const [fork, reference] of streams) {
      const feeds = { input0: drawFeeds().input0 };
      expectClose(await fork.infer(feeds), await reference.infer(feeds));
    }
  }
});

test("bias, residual sum and activation fuse into a convolution, and views move no data", async () => {
  const model = sketchModel((s) => {
    const x = convolution(s, s.input("float32", [1, 3, 6, 6]), 8, 1);
    const sum = s.op("Relu", [s.op("Add", [convolution(s, x, 8, 1), x])]);
    const rows = s.op("Reshape", [
      s.op("Transpose", [sum], { perm: [0, 2, 3, 1] }),
      s.constant(tensorOf("int64", [2], [36, 8])),
    ]);
    return { y: s.op("MatMul", [rows, s.weight("float32", [8, 16])]) };
  });
  const built = await expectLikeReference(model, { config: { profile: true } });
  expect(built.profile().map(({ kernel }) => kernel)).toEqual(["product", "product", "product"]);
});

test("a profile names every node that computes, with a time and a rate", async () => {
  const model = await loadModel(digitsModel, { backend: JIT, config: { profile: true }, dims: { batch: 4 } });
  await model.infer(batchOf(4));
  const products = model.profile().filter(({ kernel }) => kernel === "product");
  expect(products.length).toBeGreaterThan(1);
  for (const { nodes, milliseconds, gflops } of products) {
    expect(nodes).not.toEqual([]);
    expect(milliseconds * gflops).toBeGreaterThan(0);
  }
});

test("each stage prints, and no name of the model enters the code", async () => {
  const stagesWith = (name) => stagesOf(sketchModel((s) => ({ [name]: s.op("Exp", [s.input("float32", [9])]) })));
  const [short, long] = [await stagesWith("y"), await stagesWith("y".repeat(500))];
  expect(Object.keys(short)).toEqual(["canonical", "layout", "fusion", "bands", "memory", "kernels", CODE_STAGE]);
  expect(long[CODE_STAGE]).toBe(short[CODE_STAGE]);
});

describe("a detector", () => {
  const detector = sketchModel((s) => {
    const features = s.input("float32", [1, 6, 8], [0, 1]);
    const boxes = s.op("MatMul", [features, s.weight("float32", [8, 4], [0, 1])]);
    const logits = s.op("MatMul", [
      s.weight("float32", [1, 8], [0, 1]),
      s.op("Transpose", [features], { perm: [0, 2, 1] }),
    ]);
    const [most, overlap, least] = [
      tensorOf("int64", [1], [5]),
      ...[0.5, 0.6].map((value) => tensorOf("float32", [1], [value])),
    ];
    const kept = s.op("NonMaxSuppression", [
      boxes,
      s.op("Sigmoid", [logits]),
      ...[most, overlap, least].map((each) => s.constant(each)),
    ]);
    const rows = s.op("Gather", [kept, s.constant(tensorOf("int64", [], [2]))], { axis: 1 });
    return { found: s.op("Sqrt", [s.op("Gather", [boxes, rows], { axis: 1 })]), lit: s.op("NonZero", [features]) };
  });

  test("runs wholly on jit, also when it finds nothing", async () => {
    const config = { backends: [{ type: JIT }, { type: "reference" }] };
    const model = await expectLikeReference(detector, { backend: "composite", config });
    expect(new Set(model.placement.map(({ backend }) => backend))).toEqual(new Set([JIT]));
    const { found } = await model.infer({ input0: new Float32Array(48) });
    expect([found.dims, found.data.length]).toEqual([[1, 0, 4], 0]);
    expect((await model.infer(detector.drawFeeds())).found.dims[1]).toBeGreaterThan(0);
  });
});

test.each([
  [{ threads: 0 }, "threads"],
  [{ winograd: "no" }, "winograd"],
  [{ profil: true }, '"profile"'],
])("the config %j is refused", async (config, hint) => {
  await expect(loadModel(digitsModel, { backend: JIT, config })).rejects.toMatchObject({
    code: "InvalidBackendConfig",
    message: expect.stringContaining(hint),
  });
});

test("a Resize whose tables would take long to make is left to the host, and so builds at once", async () => {
  const { data } = sketchModel((s) => ({
    y: s.op("Resize", [s.input("float32", [3]), undefined, s.constant(tensorOf("float32", [1], [2 ** 22]))]),
  }));
  const stages = {};
  await loadModel(data, { backend: JIT, resources: { jitTrace: (stage, text) => (stages[stage] = text) } });
  expect(stages.fusion).toMatch(/^host/m);
});

test("a group norm runs where its Reshape has its shape as an attribute", async () => {
  const model = sketchModel((s) => {
    s.opset = 4;
    const grouped = s.op("Reshape", [s.input("float32", [1, 4, 2, 2])], { shape: [1, 2, -1] });
    return { y: s.op("InstanceNormalization", [grouped, s.weight("float32", [2]), s.weight("float32", [2])]) };
  });
  await expectLikeReference(model);
});
