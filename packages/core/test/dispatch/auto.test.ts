import { listBackends, loadModel } from "@sardonyx/core";
import { beforeEach, expect, test } from "vitest";
import { range } from "../../src/ops/index.ts";
import { dataOf, expectError, f32, testBackend, tick } from "../support/models.ts";
import { floats } from "../support/operators.ts";

const absent = { availability: async () => ({ ok: false, reason: "it is not installed" }) };
const layer = (rows, width = 64, more = []) =>
  dataOf({
    inputs: { x: ["float32", [rows, width]] },
    weights: { w: floats([width, width], new Array(width * width).fill(1)) },
    nodes: ["y = MatMul(x, w)", ...more],
  });

const engineCost = { microsecondsPerCall: 30, microsecondsPerNode: 1 };
const costs = {
  jit: { microsecondsPerCall: 0, microsecondsPerNode: 0, workPerMicrosecond: 40_000 },
  "cpu-native": { ...engineCost, workPerMicrosecond: 120_000 },
  wasm: { ...engineCost, workPerMicrosecond: 10_000 },
  webgpu: { ...engineCost, workPerMicrosecond: 1_000_000, leastWork: 250_000_000 },
};
const standIn = (name, options = {}) => testBackend(name, { cost: () => costs[name], ...options });

// Stand-ins under the built-in names, as core depends on no backend.
let native: ReturnType<typeof testBackend>;
beforeEach(() => {
  standIn("jit", { needsFixedShapes: true, refuses: ({ op }) => op === "Sin" });
  native = standIn("cpu-native");
  standIn("webgpu", absent);
});

test("small graphs go to jit and large ones to the engine, with the reason", async () => {
  expect((await loadModel(layer(1))).placement).toEqual([
    { node: "y_node", backend: "jit", reason: "by the estimated time of a run" },
  ]);
  expect((await loadModel(layer(1000), { config: { threads: 3 } })).backend).toBe("cpu-native");
  expect(native.configs).toEqual([{ threads: 3 }]);
});

test("what is not installed is passed over", async () => {
  standIn("cpu-native", absent);
  const [{ backend, reason }] = (await loadModel(layer(1000))).placement;
  expect([backend, reason]).toEqual(["jit", expect.stringContaining("it is not installed")]);
  expect(await listBackends()).toEqual(
    expect.arrayContaining([
      { name: "auto", available: true },
      { name: "cpu-native", available: false, reason: "it is not installed" },
    ]),
  );
});

test("a GPU gets only very large graphs, and never on a software adapter", async () => {
  standIn("webgpu", { hasHardwareDevice: async () => true });
  expect([(await loadModel(layer(1000))).backend, (await loadModel(layer(100_000))).backend]).toEqual([
    "cpu-native",
    "webgpu",
  ]);
  standIn("webgpu", { hasHardwareDevice: async () => false });
  expect((await loadModel(layer(100_000))).placement[0]).toMatchObject({
    backend: "cpu-native",
    reason: expect.stringContaining("software"),
  });
});

test("a backend that takes every node comes first, and otherwise nodes fall back one by one", async () => {
  const data = layer(1, 2, ["z = Sin(y)"]);
  const whole = await loadModel(data);
  expect([whole.backend, whole.placement[0].reason]).toEqual([
    "cpu-native",
    expect.stringContaining('jit refuses the Sin node "z_node"'),
  ]);
  standIn("cpu-native", absent);
  const model = await loadModel(data);
  expect([model.backend, ...model.placement.map(({ backend }) => backend)]).toEqual(["composite", "jit", "reference"]);
  expect((await model.infer({ x: [1, 1] })).z.data).toEqual(f32(Math.sin(2), Math.sin(2)));
  await expectError(() => loadModel(layer(1, 2, ["z = my.Sin(y)"])), "UnsupportedOperator", "my.Sin", "reference:");
});

test("a backend that fails to compile gives way to the next", async () => {
  standIn("jit", { check: () => Promise.reject(new Error("out of memory")) });
  expect((await loadModel(layer(1))).placement[0]).toMatchObject({
    backend: "cpu-native",
    reason: expect.stringContaining("out of memory"),
  });
});

test.each([
  ["jit", "an open batch", () => layer("batch"), [1, 600, ...range(40, 2)], 64],
  ["cpu-native", "a large layer", () => layer("batch", 2048), [1, 3, 2], 2048],
])("with open dims it chooses %s once for %s", async (backend, _, dataOfLayer, batches, width) => {
  const model = await loadModel(dataOfLayer());
  const chosen = [model.backend];
  for (const rows of batches) {
    expect((await model.infer({ x: new Float32Array(rows * width).fill(1) })).y.data.at(-1)).toBe(width);
    chosen.push(model.backend);
  }
  expect(new Set(chosen)).toEqual(new Set([backend]));
});

test("an open length counts as a typical one", async () => {
  const inputs = { x: ["float32", ["batch", "length", 512]], w: ["float32", [512, 512]] };
  expect((await loadModel(dataOf({ inputs, nodes: ["y = MatMul(x, w)"] }))).backend).toBe("cpu-native");
});

test("a run that no backend can do leaves the engine in its place, with its own error", async () => {
  let isFailing = true;
  native = standIn("cpu-native", { gate: async () => isFailing && Promise.reject(new Error("bad index")) });
  const data = dataOf({ inputs: { x: ["float32", [2]], i: ["int64", [1]] }, nodes: ["y = Gather(x, i)"] });
  const model = await loadModel(data, { config: { backends: ["cpu-native"] } });
  await expectError(() => model.infer({ x: [1, 2], i: [5] }), "BackendError", "bad index");
  isFailing = false;
  expect((await model.infer({ x: [1, 2], i: [1] })).y.data).toEqual(f32(2));
  expect(model.backend).toBe("cpu-native");
  await model.dispose();
  expect(native.disposed).toBe(1);
});

test.each([1, "batch"])("`measure` keeps the quickest and frees the others, with %s rows", async (rows) => {
  const slow = standIn("jit", { gate: () => new Promise((resolve) => setTimeout(resolve, 40)) });
  standIn("wasm", { gate: () => tick().then(() => Promise.reject(new Error("trap"))) });
  const model = await loadModel(layer(rows, 2), { config: { measure: true } });
  expect((await model.infer({ x: [1, 2] })).y.data).toEqual(f32(3, 3));
  expect(model.placement[0]).toMatchObject({
    backend: "cpu-native",
    reason: expect.stringMatching(/^measured: cpu-native .* ms, jit .* ms, wasm failed: trap/),
  });
  await model.dispose();
  expect(slow.disposed).toBe(slow.graphs.length);
});
