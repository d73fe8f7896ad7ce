import { loadModel, makeVariableProfileTable, optimizeModelData } from "@sardonyx/core";
import { expect, test } from "vitest";
import { withSavedStates } from "../../src/graph/index.ts";
import { dataOf, expectError, f32, testBackend } from "../support/models.ts";
import { floats } from "../support/operators.ts";

const accumulator = (more = {}) =>
  dataOf({
    inputs: { x: ["float32", [1]], sum: ["float32", [1]] },
    nodes: ["next = Add(sum, x)", "y = Neg(next)"],
    outputs: ["y", "next"],
    ...more,
  });
const cache = () =>
  dataOf({
    inputs: { x: ["float32", [1]], past: ["float32", ["n"]] },
    nodes: [["present = Concat(past, x)", { axis: 0 }], "y = ReduceSum(present)"],
  });
const load = (data, state, more) => loadModel(data, { backend: "reference", inputs: [state], outputs: ["y"], ...more });
const step = async (model, x) => (await model.infer({ x })).y.data[0];

test("state starts as zeros, takes its output, can be written, and is reset", async () => {
  const model = await load(accumulator(), { name: "sum", feedback: "next" });
  expect(Object.keys(await model.infer({ x: 1 }))).toEqual(["y"]);
  expect([await step(model, 2), model.readBuffer("sum")]).toEqual([-3, f32(3)]);
  expect((await model.infer({ x: 1, sum: 10 })).y.data).toEqual(f32(-11));
  model.reset();
  expect(await step(model, 5)).toBe(-5);
  await expectError(() => model.readBuffer("next"), "VariableNotFound");
});

test("each fork has its own state, from the start", async () => {
  const model = await load(accumulator(), { name: "sum", feedback: "next", initial: [100] });
  await step(model, 1);
  const forks = await Promise.all([model.fork(), model.fork()]);
  const results = await Promise.all([1, 2].flatMap(() => [model, ...forks].map((each, i) => step(each, i + 1))));
  expect(results).toEqual([-102, -102, -103, -103, -104, -106]);
});

test.each([[["y"]], [["y", "present"]]])("a cache grows from empty, with the outputs %j", async (outputs) => {
  const model = await load(cache(), { name: "past", feedback: "present", initial: [] }, { outputs });
  expect([await step(model, 1), await step(model, 2), await step(model, 3)]).toEqual([1, 3, 6]);
  expect(model.readValue("past")).toEqual({ dtype: "float32", dims: [3], data: f32(1, 2, 3) });
  model.reset();
  expect([model.getDims("past"), await step(model, 7)]).toEqual([[0], 7]);
});

test("a failed run leaves the state as it was", async () => {
  const data = dataOf({
    inputs: { x: ["int64", [1]], sum: ["float32", [1]] },
    weights: { table: floats([2], [1, 10]) },
    nodes: ["item = Gather(table, x)", "y = Add(sum, item)"],
  });
  const model = await load(data, { name: "sum", feedback: "y" });
  await step(model, 1);
  await expectError(() => step(model, 9), "IndexOutOfRange");
  expect(await step(model, 0)).toBe(11);
});

test("feedback that does not fit its state fails the run", async () => {
  const data = dataOf({
    inputs: { x: ["float32", ["n"]], last: ["float32", [1]] },
    nodes: ["next = Neg(x)", "y = Neg(last)"],
  });
  const model = await load(data, { name: "last", feedback: "next" });
  await step(model, [4]);
  await expectError(() => step(model, [1, 2]), "DimensionMismatch", 'state "last" is float32[1]', "float32[2]");
  expect(await step(model, [0])).toBe(4);
});

test("two states can swap, and a state that only another reads is kept", async () => {
  const data = dataOf({ inputs: { a: ["float32", [1]], b: ["float32", [1]] }, nodes: ["y = Identity(a)"] });
  const inputs = [
    { name: "a", feedback: "b", initial: 1 },
    { name: "b", feedback: "a", initial: 2 },
  ];
  const model = await loadModel(data, { backend: "reference", inputs });
  const seen = await Promise.all([0, 1, 2].map(() => model.infer()));
  expect(seen.map(({ y }) => y.data[0])).toEqual([1, 2, 1]);
});

test("the variables that a graph records are state, after optimising and saving too", async () => {
  const metadata = withSavedStates(new Map(), [{ input: "sum", output: "next", initial: "start" }]);
  const data = accumulator({ metadata, weights: { start: floats([1], [5]) } });
  const optimized = data.clone();
  optimizeModelData(optimized, makeVariableProfileTable([], ["y"], optimized));
  for (const source of [data, optimized, optimized.toONNX()]) {
    const model = await loadModel(source, { backend: "reference", outputs: ["y"] });
    expect([await step(model, 1), await step(model, 1)]).toEqual([-6, -7]);
  }
});

test("auto keeps a growing state off a backend that compiles for each shape", async () => {
  const log = testBackend("per-shape", { needsFixedShapes: true });
  const auto = { backend: "auto", config: { backends: ["per-shape"] } };
  const growing = await load(cache(), { name: "past", feedback: "present", initial: [] }, auto);
  expect([await step(growing, 1), await step(growing, 2), log.graphs.length]).toEqual([1, 3, 0]);
  expect(growing.placement[0]).toMatchObject({
    backend: "reference",
    reason: expect.stringContaining('the state "past" can grow'),
  });
  expect((await load(accumulator(), { name: "sum", feedback: "next" }, auto)).backend).toBe("per-shape");
});
