// Wherever onnxruntime-node can answer, it gives the expected value.
import "@sardonyx/backend-jit";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as engine from "onnxruntime-node";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { dataOf, expectError, f32 } from "../../core/test/support/models.ts";
import ort, { env, InferenceSession, Tensor } from "../src/node.ts";

const folder = mkdtempSync(join(tmpdir(), "sardonyx-onnxruntime-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => void Object.assign(env.wasm, { proxy: undefined, numThreads: undefined }));

const scaler = dataOf({
  inputs: { x: ["float32", ["batch", 2]], scale: ["float32", []], unused: ["int64", [null]] },
  weights: { bias: { dtype: "float32", dims: [2], data: f32(10, 20) } },
  nodes: ["scaled = Mul(x, scale)", "sum = Add(scaled, bias)"],
  outputs: ["sum", "scaled"],
}).toONNX();

const feedsOf = ({ Tensor }, scale = 2) => ({
  x: new Tensor("float32", [1, 2, 3, 4], [2, 2]),
  scale: new Tensor("float32", [scale], [1]),
  unused: new Tensor("int64", [0]),
});
const plain = (results) =>
  Object.fromEntries(
    Object.entries(results).map(([name, { type, dims, data }]) => [name, { type, dims, data: [...data] }]),
  );
const sumOf = async (session) => [...(await session.run(feedsOf(ort))).sum.data];
const SUM = [12, 24, 16, 28];

describe("create", () => {
  const padded = () => Uint8Array.from([1, 2, 3, ...scaler, 4]).buffer;
  const path = join(folder, "scaler.onnx");
  writeFileSync(path, scaler);

  test.each([
    ["a path", () => [path]],
    ["bytes", () => [scaler, {}]],
    ["a Buffer", () => [Buffer.from(scaler)]],
    ["an ArrayBuffer", () => [scaler.slice().buffer]],
    ["a part of an ArrayBuffer", () => [padded(), 3, scaler.length, { graphOptimizationLevel: "basic" }]],
  ])("takes %s", async (_, args) => {
    expect(await sumOf(await InferenceSession.create(...args()))).toEqual(SUM);
  });

  test("leaves the caller free to reuse the bytes", async () => {
    const bytes = scaler.slice();
    const session = await InferenceSession.create(bytes, { executionProviders: ["reference"] });
    bytes.fill(0);
    expect(await sumOf(session)).toEqual(SUM);
  });

  test("has the engine's metadata", async () => {
    const [ours, theirs] = await Promise.all([ort, engine].map((each) => each.InferenceSession.create(scaler)));
    for (const key of ["inputNames", "outputNames", "inputMetadata", "outputMetadata"])
      expect(ours[key]).toEqual(theirs[key]);
  });

  test("holds the metadata and each run to freeDimensionOverrides", async () => {
    const session = await InferenceSession.create(scaler, { freeDimensionOverrides: { batch: 1, absent: 7 } });
    expect([session.inputMetadata[0].shape, session.outputMetadata[0].shape]).toEqual([
      [1, 2],
      [1, 2],
    ]);
    await expectError(() => sumOf(session), "DimensionMismatch", '"x" has the dims [1,2], but got [2,2]');
  });

  test("finds external data beside the file, or in the option", async () => {
    const weights = { w: { dtype: "float32", dims: [2048], data: new Float32Array(2048).fill(3) } };
    const file = join(folder, "split.onnx");
    await dataOf({ inputs: { x: ["float32", [1]] }, weights, nodes: ["y = Mul(x, w)"] }).save(file, {
      externalData: "w.bin",
    });
    const [bytes, data] = [readFileSync(file), readFileSync(join(folder, "w.bin"))];
    const sources = [data, Uint8Array.from(data).buffer, new Blob([data]), join(folder, "w.bin")];
    const forms = [[file], ...sources.map((data) => [bytes, { externalData: [{ path: "./w.bin", data }] }])];
    for (const args of forms) {
      const { y } = await (await InferenceSession.create(...args)).run({ x: new Tensor(f32(2)) });
      expect(y.data).toEqual(new Float32Array(2048).fill(6));
    }
    await expectError(() => InferenceSession.create(bytes), "InvalidFilename", "w.bin");
  });

  test.each([
    "cpu",
    "wasm",
    "webgpu",
    "xnnpack",
    { name: "webnn", deviceType: "gpu" },
    "reference",
    { name: "jit", winograd: false },
  ])("takes the provider %o", async (provider) => {
    expect(await sumOf(await InferenceSession.create(scaler, { executionProviders: [provider] }))).toEqual(SUM);
  });

  test("passes over a provider that is not there, or that refuses the model", async () => {
    await expect(InferenceSession.create(scaler, { executionProviders: ["cuda"] })).rejects.toThrow("cpu-native");
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    expect(await sumOf(await InferenceSession.create(scaler, { executionProviders: ["cuda", "cpu"] }))).toEqual(SUM);
    expect(warn).toHaveBeenCalledOnce();
    warn.mockRestore();
    const text = dataOf({ inputs: { x: ["string", [1]] }, nodes: ["y = StringConcat(x, x)"] }).toONNX();
    await expectError(() => InferenceSession.create(text, { executionProviders: ["jit"] }), "UnsupportedOperator");
    const session = await InferenceSession.create(text, { executionProviders: ["jit", "reference"] });
    expect((await session.run({ x: new Tensor(["é"]) })).y.data).toEqual(["éé"]);
  });

  test.each([
    [{ extra: { optimization: { enable_gelu_approximation: "1" } } }, "extra.optimization.enable_gelu_approximation"],
    [{ extra: { session: { set_denormal_as_zero: "1" } } }, "may change answers"],
    [{ optimizedModelFilePath: "out.onnx" }, "sardonyx optimize"],
    [{ intraOpNumThreads: -1 }, "intraOpNumThreads"],
    [{ executionProviders: [{ name: "jit", speed: 11 }] }, '"speed"'],
  ])("refuses %o", async (options, part) => {
    await expectError(() => InferenceSession.create(scaler, options), "InvalidBackendConfig", part);
  });

  test("refuses a LoRA adapter, which would change answers", async () => {
    await expect(ort.LoraAdapter.create(new Uint8Array(8))).rejects.toThrow("LoRA");
  });

  test("takes options that change no answer", async () => {
    const extra = { session: { intra_op: { allow_spinning: "1" }, set_denormal_as_zero: "0" } };
    const options = { extra, intraOpNumThreads: 2, interOpNumThreads: 3, preferredOutputLocation: "gpu-buffer" };
    expect(await sumOf(await InferenceSession.create(scaler, options))).toEqual(SUM);
  });

  test("runs in a worker with env.wasm.proxy", async () => {
    env.wasm.proxy = true;
    const started = vi.fn();
    process.once("worker", started);
    const session = await InferenceSession.create(scaler, { intraOpNumThreads: 1 });
    expect(await sumOf(session)).toEqual(SUM);
    expect(started).toHaveBeenCalledOnce();
    await session.release();
  });
});

describe("run", async () => {
  const session = await InferenceSession.create(scaler);

  test.each([[[]], [[["scaled"]]], [[{ sum: null }, { tag: "a" }]], [[{ logSeverityLevel: 3 }]]])(
    "gives what the engine does for %j",
    async (args) => {
      const results = await session.run(feedsOf(ort), ...args);
      const expected = await (await engine.InferenceSession.create(scaler)).run(feedsOf(engine), ...args);
      expect(plain(results)).toEqual(plain(expected));
      for (const tensor of Object.values(results)) expect(tensor).toBeInstanceOf(Tensor);
    },
  );

  test("takes tensors of another copy of onnxruntime-common", async () => {
    expect(engine.Tensor).not.toBe(Tensor);
    expect([...(await session.run(feedsOf(engine))).sum.data]).toEqual(SUM);
  });

  test("fills a preallocated output, if it fits", async () => {
    const sum = new Tensor("float32", new Float32Array(6).subarray(2), [2, 2]);
    expect((await session.run(feedsOf(ort), { sum })).sum).toBe(sum);
    expect([...sum.data]).toEqual(SUM);
    await expectError(() => session.run(feedsOf(ort), { sum: sum.reshape([4]) }), "DimensionMismatch", "float32[4]");
    await expectError(() => session.run(feedsOf(ort), { sum: new Tensor(new Int32Array(4), [2, 2]) }), "InvalidDType");
  });

  test("keeps the results of overlapping calls apart, and finishes them before a release", async () => {
    const own = await InferenceSession.create(scaler, { freeDimensionOverrides: { batch: 2 } });
    const runs = [1, 2, 3].map((scale) => own.run(feedsOf(ort, scale)));
    await own.release();
    expect((await Promise.all(runs)).map(({ scaled }) => scaled.data[3])).toEqual([4, 8, 12]);
    await expectError(() => sumOf(own), "ModelDisposed");
  });

  test("lets timers run during a loop of runs", async () => {
    let hasFired = false;
    setImmediate(() => (hasFired = true));
    await sumOf(session);
    expect(hasFired).toBe(true);
  });

  test("names the cause of a bad call", async () => {
    const run = (feeds, options) => () => session.run({ ...feedsOf(ort), ...feeds }, options);
    const disposed = new Tensor(f32(1));
    disposed.dispose();
    await expectError(run({ x: f32(1, 2) }), "InvalidDType", '"x" must be a Tensor');
    await expectError(
      run({ scale: new Tensor("int32", [1]) }),
      "InvalidDType",
      "is float32, but got a tensor of int32",
    );
    await expectError(run({ scale: new Tensor(f32(1, 2)) }), "DimensionMismatch", '"scale"');
    await expectError(run({ scale: disposed }), "StdError", "disposed");
    await expectError(run({ bias: new Tensor(f32(1, 2)) }), "VariableNotFound", "would replace a weight");
    await expectError(run({}, { terminate: true }), "Aborted");
    expect(await sumOf(session)).toEqual(SUM);
  });

  test.each([
    ["float64", Float64Array.of(0.1, -2, 3)],
    ["int64", BigInt64Array.of(2n ** 62n + 1n, -2n, 3n)],
    ["uint16", Uint16Array.of(65535, 2, 3)],
    ["bool", Uint8Array.of(1, 0, 1)],
    ["string", ["", "größe", "b"]],
    ["float16", Uint16Array.of(0x3c00, 0xc000, 0x7bff)],
    ["int4", Uint8Array.of(0x8f, 0x07)],
  ])("takes and gives %s", async (type, data) => {
    const echo = await InferenceSession.create(
      dataOf({ inputs: { x: [type, [3]] }, nodes: ["y = Identity(x)"] }).toONNX(),
    );
    const x = new Tensor(type, data, [3]);
    const { y } = await echo.run({ x });
    expect([y.type, y.dims, y.data]).toEqual([type, [3], x.data]);
    expect(y.data).not.toBe(x.data);
  });

  test("reads float16 and int4 as onnxruntime lays them out", async () => {
    const toFloat = [["a = Cast(half)", { to: 1 }], ["b = Cast(nibbles)", { to: 1 }], "y = Add(a, b)"];
    const inputs = { half: ["float16", [3]], nibbles: ["int4", [3]] };
    const adder = await InferenceSession.create(dataOf({ inputs, nodes: toFloat }).toONNX());
    const half = new Tensor("float16", Uint16Array.of(0x3c00, 0xc000, 0x3800));
    const { y } = await adder.run({ half, nibbles: new Tensor("int4", Uint8Array.of(0x8f, 0x07), [3]) });
    expect([...y.data]).toEqual([0, -10, 7.5]);
  });

  test("gives a model's tensors, and names an output that is none", async () => {
    const nodes = ["y = Neg(x)", "list = SequenceConstruct(x, y)"];
    const mixed = await InferenceSession.create(
      dataOf({ inputs: { x: ["float32", [1]] }, nodes, outputs: ["y", "list"] }).toONNX(),
    );
    const feeds = { x: new Tensor(f32(1)) };
    expect(mixed.outputMetadata[1]).toEqual({ name: "list", isTensor: false });
    expect((await mixed.run(feeds, ["y"])).y.data).toEqual(f32(-1));
    await expectError(() => mixed.run(feeds), "InvalidDType", '"list" is no tensor');
  });
});
