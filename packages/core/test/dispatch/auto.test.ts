import { listBackends, loadModel } from "@sardonyx/core";
import { beforeEach, expect, test } from "vitest";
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
let jit: ReturnType<typeof testBackend>;
let native: ReturnType<typeof testBackend>;
beforeEach(() => {
  jit = standIn("jit", { needsFixedShapes: true, refuses: ({ op }) => op === "Sin" });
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

test("with open dims each run goes by its own size", async () => {
  const model = await loadModel(layer("batch"));
  const chosen = [];
  for (const rows of [1, 600, 1]) {
    expect((await model.infer({ x: new Float32Array(rows * 64).fill(1) })).y.data.at(-1)).toBe(64);
    chosen.push(model.backend);
  }
  expect(chosen).toEqual(["jit", "cpu-native", "jit"]);
  await model.dispose();
  expect([jit.disposed, native.disposed]).toEqual([1, 1]);
});

test("ever-changing shapes move to a backend that need not compile each", async () => {
  const model = await loadModel(layer("batch", 2));
  for (let rows = 1; rows <= 40; rows++) await model.infer({ x: new Float32Array(rows * 2) });
  expect([jit.graphs.length, native.graphs.length]).toEqual([16, 1]);
});

test.each([
  ["build", { check: () => Promise.reject(new Error("no kernel")) }],
  ["run", { gate: () => Promise.reject(new Error("no kernel")) }],
])("ever-changing shapes go back to jit when the engine fails in the %s", async (_, fault) => {
  standIn("jit", { needsFixedShapes: true, acceptsPadding: () => true });
  standIn("cpu-native", fault);
  const model = await loadModel(layer("batch", 2));
  for (let rows = 1; rows <= 40; rows++)
    expect((await model.infer({ x: new Float32Array(rows * 2).fill(1) })).y.data.at(-1)).toBe(2);
  expect(model.placement[0]).toMatchObject({ backend: "jit", reason: expect.stringContaining("no kernel") });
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
