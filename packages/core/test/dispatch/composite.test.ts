import { loadModel } from "@sardonyx/core";
import { expect, test } from "vitest";
import { dataOf, expectError, f32, testBackend } from "../support/models.ts";
import { floats } from "../support/operators.ts";

const split = (spec, ...types) =>
  loadModel(dataOf(spec), {
    backend: "composite",
    config: { backends: types.map((type) => (typeof type === "string" ? { type } : type)) },
  });
const lacking = (...ops) => ({ refuses: ({ op }) => ops.includes(op) });
const whoRuns = (model) =>
  Object.fromEntries(model.placement.map(({ node, backend }) => [node.replace("_node", ""), backend]));
const inputs = { x: ["float32", [2]] };

test("each node goes to the first backend that takes it, with the reason", async () => {
  const log = testBackend("first", lacking("Abs"));
  const model = await split(
    { inputs, nodes: ["a = Neg(x)", "b = Abs(a)", "y = Sub(a, b)"] },
    { type: "first", threads: 2 },
    "reference",
  );
  expect(model.placement).toEqual([
    { node: "a_node", backend: "first" },
    { node: "b_node", backend: "reference", reason: "first: it has no Abs" },
    { node: "y_node", backend: "first" },
  ]);
  model.writeBuffer("x", [1, -2]);
  model.runSync();
  expect([model.readBuffer("y"), log.configs[0], model.backend]).toEqual([f32(-2, 0), { threads: 2 }, "composite"]);
  await model.dispose();
  expect(log.disposed).toBe(2);
});

test("interleaved branches make few pieces", async () => {
  const [first, second] = [testBackend("first", lacking("Sin")), testBackend("second")];
  await split(
    { inputs, nodes: ["a = Cos(x)", "b = Sin(x)", "c = Cos(a)", "d = Sin(b)", "e = Cos(c)", "y = Add(d, e)"] },
    "first",
    "second",
  );
  expect([first.graphs.length, second.graphs.length]).toEqual([1, 1]);
});

test("random graphs split three ways give the unsplit answer", async () => {
  testBackend("first", { ...lacking("Max", "Sub"), needsFixedShapes: true });
  testBackend("second", { ...lacking("Max"), gate: async () => {} });
  let seed = 1;
  const below = (bound) => {
    seed = (seed * 48271) % 2147483647;
    return seed % bound;
  };
  for (let round = 0; round < 15; round++) {
    const nodes = Array.from(
      { length: 20 },
      (_, i) => `v${i + 1} = ${["Add", "Sub", "Max"][below(3)]}(v${below(i + 1)}, v${Math.max(0, i - below(3))})`,
    );
    const spec = { inputs: { v0: ["float32", [round % 2 ? "n" : 2]] }, nodes, outputs: ["v20", "v19", "v10", "v0"] };
    const whole = await loadModel(dataOf(spec), { backend: "reference" });
    expect(await (await split(spec, "first", "second", "reference")).infer({ v0: [1, -3] })).toEqual(
      await whole.infer({ v0: [1, -3] }),
    );
  }
});

test("a device comes before the preferences, listed or not, unless it refuses", async () => {
  testBackend("device", lacking("Abs"));
  const on = { device: "device" };
  const model = await split(
    { inputs, nodes: [["a = Neg(x)", {}, on], ["b = Abs(a)", {}, on], "y = Relu(b)"] },
    "reference",
  );
  expect(model.placement.map(({ backend, reason }) => [backend, reason])).toEqual([
    ["device", "it is the node's device"],
    ["reference", "device: it has no Abs"],
    ["reference", undefined],
  ]);
  await expectError(
    () => split({ inputs, nodes: [["y = Neg(x)", {}, { device: "devise" }]] }, "reference"),
    "InvalidBackendName",
    '"devise"',
  );
});

test("a control dependency orders pieces, and does not cross into them", async () => {
  const log = testBackend("first", lacking("Abs"));
  const model = await split(
    { inputs, nodes: ["a = Abs(x)", ["y = Neg(x)", {}, { after: ["a"] }]], outputs: ["y", "a"] },
    "first",
    "reference",
  );
  expect(Object.keys(whoRuns(model))).toEqual(["a", "y"]);
  expect(log.graphs[0].nodes[0].controlDependencies).toEqual([]);
  expect((await model.infer({ x: [1, 2] })).y.data).toEqual(f32(-1, -2));
});

test("dims that only a run tells pass between pieces, even when a detector finds nothing", async () => {
  const log = testBackend("fixed", {
    ...lacking("Compress"),
    needsFixedShapes: true,
    check: ({ inputs }) => expect(inputs.flatMap(({ dims }) => dims).every((dim) => dim > 0)).toBe(true),
  });
  const spec = {
    inputs: { scores: ["float32", [3]] },
    weights: { half: floats([], [0.5]) },
    nodes: ["keep = Greater(scores, half)", ["found = Compress(scores, keep)", { axis: 0 }], "y = Neg(found)"],
  };
  const model = await split(spec, "fixed", "reference");
  expect((await model.infer({ scores: [1, 0, 2] })).y.data).toEqual(f32(-1, -2));
  expect([whoRuns(model).y, log.graphs.at(-1).inputs[0].dims]).toEqual(["fixed", [2]]);
  expect((await model.infer({ scores: [0, 0, 0] })).y).toEqual({ dtype: "float32", dims: [0], data: f32() });
  expect(model.placement.at(-1)).toMatchObject({
    backend: "reference",
    reason: expect.stringContaining("failed to compile"),
  });

  const auto = await loadModel(dataOf(spec), { config: { backends: ["fixed"] } });
  expect(whoRuns(auto)).toEqual({ keep: "fixed", found: "reference", y: "reference" });
});

test("narrow floats cross as bit patterns, and a weight can be an output", async () => {
  testBackend("first", lacking("Neg"));
  const seen = [];
  testBackend("second", {
    extend: ({ run }) => ({ run: (values) => seen.push(values[0].data) && run(values), runSync: undefined }),
  });
  const spec = {
    inputs: { x: ["float16", [1]] },
    weights: { w: floats([1], [7]) },
    nodes: ["a = Abs(x)", "y = Neg(a)"],
    outputs: ["y", "w"],
  };
  const { y, w } = await (await split(spec, "first", "second")).infer({ x: [-1] });
  expect([seen, y.data, w.data]).toEqual([[Uint16Array.of(0x3c00)], f32(-1), f32(7)]);
});

test("an absent backend is passed over, and nodes that all refuse are listed", async () => {
  testBackend("absent", { availability: async () => ({ ok: false, reason: "install it" }) });
  testBackend("first", lacking("Abs", "Sin"));
  const spec = { inputs, nodes: ["a = Abs(x)", "y = Sin(a)"] };
  expect((await split(spec, "absent", "reference")).placement[0].reason).toContain("install it");
  await expectError(() => split(spec, "absent", "first"), "UnsupportedOperator", "install it", "no Abs", "no Sin");
});

test.each([
  [{}, "InvalidBackendConfig", 'needs the key "backends"'],
  [{ backends: [] }, "InvalidBackendConfig", "one or more"],
  [{ backends: [{ name: "jit" }] }, "InvalidBackendConfig", '"type"'],
  [{ backends: [{ type: "jot" }] }, "InvalidBackendName", '"jit"'],
  [{ backends: [{ type: "jit" }, { type: "jit" }] }, "InvalidBackendConfig", "twice"],
  [{ backends: [{ type: "reference" }, { type: "auto", fast: true }] }, "InvalidBackendConfig", '"fast"'],
])("the config %j is refused", async (config, code, message) => {
  await expectError(
    () => loadModel(dataOf({ inputs, nodes: ["y = Neg(x)"] }), { backend: "composite", config }),
    code,
    message,
  );
});
