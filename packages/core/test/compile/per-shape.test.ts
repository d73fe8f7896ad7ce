import { loadModel } from "@sardonyx/core";
import { expect, test } from "vitest";
import { MOST_CACHED_SHAPES } from "../../src/compile/per-shape.ts";
import { dataOf, expectError, f32, graphOf, testBackend } from "../support/models.ts";
import { floats, int64s } from "../support/operators.ts";

async function load(spec, traits) {
  const log = testBackend("fixed", { needsFixedShapes: true, ...traits });
  return { log, model: await loadModel(dataOf(spec), { backend: "fixed" }) };
}
const scaling = (dims) => ({
  inputs: { x: ["float32", dims] },
  weights: { w: floats([1], [2]) },
  nodes: ["y = Mul(x, w)"],
});

test("fixed dims are compiled once, at build time", async () => {
  const { log } = await load(scaling([2]));
  expect(log.contexts.map(({ isOneOfManyShapes }) => isOneOfManyShapes)).toEqual([false]);
});

test("each shape is compiled once, for one owner and with one copy of the weights", async () => {
  const { log, model } = await load(scaling(["n"]));
  const fork = await model.fork();
  for (const x of [[1], [1, 2], [3]]) await model.infer({ x });
  expect((await fork.infer({ x: [3, 4] })).y.data).toEqual(f32(6, 8));
  expect(log.graphs.map(({ outputs }) => outputs[0].dims)).toEqual([[1], [2]]);
  expect(log.contexts[0].owner).toBe(log.contexts[1].owner);
  expect(log.graphs[0].weights[0].constant).toBe(log.graphs[1].weights[0].constant);
});

test("the cache drops the shape that was used longest ago, and frees all at the end", async () => {
  const { log, model } = await load(scaling(["n"]));
  for (let n = 2; n <= 2 * MOST_CACHED_SHAPES; n++) {
    for (const length of [1, n]) await model.infer({ x: new Float32Array(length) });
  }
  expect([log.graphs.length, log.disposed]).toEqual([2 * MOST_CACHED_SHAPES, MOST_CACHED_SHAPES]);
  await model.dispose();
  expect(log.disposed).toBe(log.graphs.length);
});

test("runSync needs the shape compiled", async () => {
  const { model } = await load(scaling(["n"]));
  model.writeBuffer("x", [1, 2]);
  await expectError(() => model.runSync(), "BackendError", '"x" float32[2]', "run()");
  await model.run();
  model.writeBuffer("x", [3, 4]);
  model.runSync();
  expect(model.readBuffer("y")).toEqual(f32(6, 8));
});

test("values that decide a shape are part of the key, and data is not", async () => {
  const { log, model } = await load({
    inputs: { x: ["float32", [4]], rows: ["int64", [1]] },
    weights: { rest: int64s([-1]) },
    nodes: [["shape = Concat(rows, rest)", { axis: 0 }], "y = Reshape(x, shape)"],
  });
  const dims = [];
  for (const [i, rows] of [2, 4, 2].entries()) dims.push((await model.infer({ x: f32(i, 1, 2, 3), rows })).y.dims);
  expect(dims).toEqual([
    [2, 2],
    [4, 1],
    [2, 2],
  ]);
  expect(log.graphs.map(({ inputs }) => inputs.map(({ name }) => name))).toEqual([["x"], ["x"]]);
  await expectError(() => model.infer({ x: f32(0, 1, 2, 3), rows: 3 }), "DimensionMismatch", "Reshape");
});

test("an input whose dims alone decide a shape is not pinned", async () => {
  const { log, model } = await load({
    inputs: { x: ["float32", ["n"]], one: ["float32", [1]] },
    nodes: ["shape = Shape(x)", "y = Expand(one, shape)"],
  });
  for (const x of [
    [1, 2],
    [3, 4],
  ])
    await model.infer({ x, one: x[0] });
  expect([log.graphs.length, model.readBuffer("y")]).toEqual([1, f32(3, 3)]);
});

test("a condition picks its branch before the backend sees the graph", async () => {
  const branches = (outer) => ({
    then_branch: graphOf({ outer, nodes: ["a = Neg(x)"] }),
    else_branch: graphOf({ outer, nodes: ["b = Abs(x)"] }),
  });
  const { log, model } = await load({
    inputs: { x: ["float32", [1]], which: ["bool", []] },
    nodes: [["y = If(which)", branches]],
  });
  for (const which of [true, false]) await model.infer({ x: 1, which });
  expect(log.graphs.map(({ nodes }) => nodes.map(({ op }) => op))).toEqual([["Neg"], ["Abs"]]);
});

test("a shape that the backend refuses fails that run alone", async () => {
  const { model } = await load(scaling(["n"]), { refuses: ({ outputs }) => outputs[0].dims[0] === 3 });
  await expectError(() => model.infer({ x: [1, 2, 3] }), "UnsupportedOperator", '"fixed"', "Mul");
  expect((await model.infer({ x: [1] })).y.data).toEqual(f32(2));
});
