import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadModel, makeModelData, makeModelDataFromONNX } from "@sardonyx/core";
import { tensorOf } from "@sardonyx/core/kit";
import { defaultLimits } from "@sardonyx/core/tooling";
import { withUnsignedWeights } from "@sardonyx/ort-session";
import { expect, onTestFinished, test, vi } from "vitest";
import { testEngineBackend } from "../../ort-session/test/engine-suite.ts";
import { dataOf, floats, inferOnce, tensor } from "../../ort-session/test/models.ts";
import { cpuNativeBackend } from "../src/index.ts";

testEngineBackend(cpuNativeBackend);

const negate = dataOf({ x: tensor("float32", [1]) }, (g, x) => ({ y: g.op("Neg", [x]) }));

test("telemetry is off unless the config asks for it", async () => {
  vi.stubEnv("ORT_DISABLE_TELEMETRY", undefined);
  onTestFinished(vi.unstubAllEnvs);
  await inferOnce(negate, { x: [1] }, "cpu-native");
  expect(process.env.ORT_DISABLE_TELEMETRY).toBe("1");
});

test("takes the engine's settings, and refuses a provider that it never has", async () => {
  const config = {
    threads: 1,
    graphOptimizationLevel: "disabled",
    executionProviders: [{ name: "cpu" }],
    exactInt8: false,
  };
  expect(await inferOnce(negate, { x: [1] }, "cpu-native", config)).toEqual({ y: floats([1], [-1]) });
  const refusal = { code: "InvalidBackendConfig", message: expect.stringContaining('"cuda"') };
  await expect(inferOnce(negate, {}, "cpu-native", { executionProviders: ["gpu"] })).rejects.toMatchObject(refusal);
});

test("weights on disk go to the engine without passing through JavaScript", async () => {
  const folder = mkdtempSync(join(tmpdir(), "sardonyx-native-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const table = floats(
    [4096],
    Array.from({ length: 4096 }, (_, i) => i),
  );
  const path = join(folder, "model.onnx");
  await dataOf({ i: tensor("int64", [1]) }, (g, i) => ({ y: g.op("Gather", [g.constant(table), i]) })).save(path, {
    externalData: true,
  });
  const { deferred } = (await makeModelDataFromONNX(path)).graph.weights[0].constant;
  const read = vi.spyOn(Object.getPrototypeOf(deferred), "read");
  const model = await loadModel(path, { backend: "cpu-native" });
  expect((await model.infer({ i: [4000] })).y.data[0]).toBe(4000);
  expect(read).not.toHaveBeenCalled();
  await model.dispose();
});

const weights = tensorOf("int8", [2, 2], [-128, 127, 5, -6]);

test.each([
  ["MatMulInteger", (_, a, b) => [a, b]],
  [
    "QLinearMatMul",
    (g, a) => {
      const quantization = (dtype, scale, zero) => [g.scalar("float32", scale), g.scalar(dtype, zero)];
      return [
        a,
        ...quantization("uint8", 1, 1),
        g.constant(weights),
        ...quantization("int8", 1, -3),
        ...quantization("uint8", 7, 128),
      ];
    },
  ],
  [
    "com.microsoft.MatMulIntegerToFloat",
    (g, a) => [a, g.constant(weights), g.scalar("float32", 1), g.constant(floats([2], [1, 2]))],
  ],
])("%s gives the same with unsigned weights", async (op, operands) => {
  const data = dataOf({ a: tensor("uint8", [1, 2]), b: tensor("int8", [2, 2]) }, (g, a, b) => ({
    y: g.op(op, operands(g, a, b)),
  }));
  const unsigned = withUnsignedWeights(data.graph, { limits: defaultLimits });
  const feeds = { a: [3, 4], ...(op === "MatMulInteger" && { b: weights }) };
  expect(unsigned.nodes.at(-2).inputs.map((input) => input?.dtype)).not.toContain("int8");
  expect(await inferOnce(makeModelData(unsigned), feeds, "cpu-native")).toEqual(
    await inferOnce(data, feeds, "reference"),
  );
});
