import { buildGraph, GraphBuilder } from "@sardonyx/core";
import { expect, test } from "vitest";
import { expectError } from "../support/models.ts";
import { namesOf, reloaded, run, runs } from "./support.ts";

test("a branch reads the values around it", async () => {
  const graph = buildGraph((g) => {
    const x = g.input("x", "float32", []);
    const [a, b] = g.if(
      g.less(x, 0),
      () => [g.neg(x), 1],
      () => [x, 2],
    );
    return {
      a,
      b,
      c: g.if(
        g.less(x, 0),
        () => g.neg(x),
        () => g.mul(x, x),
      ),
    };
  });
  expect(await runs(await reloaded(graph), { x: -3 }, { x: 4 })).toEqual([
    { a: [3], b: [1], c: [3] },
    { a: [4], b: [2], c: [16] },
  ]);
});

test("a loop carries values, stacks others and can stop early", async () => {
  const graph = buildGraph((g) => {
    const limit = g.input("limit", "float32", []);
    const { carried, scanned } = g.loop({ count: 5, carried: [1] }, (trip, power) => {
      const next = g.mul(power, 2);
      return { carried: [next], scanned: [trip], condition: g.less(next, limit) };
    });
    return { power: carried[0], trips: scanned[0] };
  });
  expect(await runs(await reloaded(graph), { limit: 5 }, { limit: 99 })).toEqual([
    { power: [8], trips: [0, 1, 2] },
    { power: [32], trips: [0, 1, 2, 3, 4] },
  ]);
});

test("a subgraph serves as Scan's body", async () => {
  const graph = buildGraph((g) => {
    const scalar = { dtype: "float32", dims: [] };
    const body = g.subgraph([scalar, scalar], (sum, item) => [g.add(sum, item), sum]);
    const [total, before] = g.scan([0, g.input("x", "float32", [3])], { body, num_scan_inputs: 1 });
    return { total, before };
  });
  expect(await run(graph, { x: [1, 2, 3] })).toEqual({ total: [6], before: [0, 1, 3] });
});

test("a variable reads as its latest assignment", async () => {
  const graph = buildGraph((g) => {
    const [a, b] = [g.variable("a", "int32", [], 0), g.variable("b", "int32", [], 1)];
    const before = g.identity(a);
    g.assign(a, b);
    g.assign(b, g.add(before, a));
    return { before, after: a, same: g.variable("fixed", "float32", [2], 7) };
  });
  const results = await runs(await reloaded(graph), {}, {}, {}, {}, {});
  expect(results.map(({ before, after, same }) => `${before} ${after} ${same}`)).toEqual([
    "0 1 7,7",
    "1 1 7,7",
    "1 2 7,7",
    "2 3 7,7",
    "3 5 7,7",
  ]);
  expect([namesOf(graph.mutatedInputs), graph.readOnlyInputs]).toEqual([["a", "b", "fixed"], []]);
});

test("a variable with open dims grows", async () => {
  const graph = buildGraph((g) => {
    const log = g.variable("log", "float32", [null], []);
    return { all: g.assign(log, g.concat0([log, g.input("x", "float32", [1])])) };
  });
  expect(await runs(await reloaded(graph), { x: [1] }, { x: [2] })).toEqual([{ all: [1] }, { all: [1, 2] }]);
});

test("a computed initializer counts in the first run only", async () => {
  const graph = buildGraph((g) => {
    const x = g.input("x", "float32", []);
    const first = g.variable("first", "float32", []);
    g.addInitializer(first, x);
    return { gain: g.sub(x, first) };
  });
  const results = await runs(await reloaded(graph), { x: 5 }, { x: 7 }, { x: 4 });
  expect(results.map(({ gain }) => gain[0])).toEqual([0, 2, -1]);
});

test.each([
  ["InvalidGraph", "never end", (g) => g.loop({ carried: [1] }, (_, y) => ({ carried: [y] }))],
  ["InvalidGraph", "its step gives 0", (g) => g.loop({ count: 1, carried: [1] }, () => ({}))],
  ["StdError", "A loop's step", (g) => g.loop({ count: 1, carried: [1] }, (_, y) => [y])],
  [
    "InvalidGraph",
    "expected 1",
    (g, x) =>
      g.if(
        g.less(x, 0),
        () => x,
        () => [x, x],
      ),
  ],
  [
    "InvalidGraph",
    "branch or a loop",
    (g, x, v) =>
      g.if(
        true,
        () => g.assign(v, x),
        () => x,
      ),
  ],
  [
    "InvalidGraph",
    "a body that has ended",
    (g, x) => {
      const made = [];
      g.subgraph([], () => [made.push(g.neg(x))]);
      g.build(g.abs(made[0]));
    },
  ],
  [
    "InvalidGraph",
    "outside its body",
    (g, x) => {
      const earlier = g.neg(x);
      g.subgraph([], () => g.withNodeDependencies([earlier], () => g.abs(x)));
    },
  ],
  ["VariableNotFound", "not a variable", (g, x) => g.assign(x, 1)],
  ["DimensionMismatch", 'The variable "v"', (g, _, v) => g.assign(v, [1, 2])],
  ["InvalidDType", 'The variable "v"', (g, _, v) => g.assign(v, g.constant(1n))],
  ["InvalidGraph", "must come first", (g, x, v) => g.addInitializer(v, g.add(x, v))],
  ["SameNamedVariableAlreadyExist", "already has", (g) => g.addInitializer(g.variable("w", "float32", [], 1), 2)],
  ["DimensionMismatch", "cannot start as zeros", (g) => g.build(g.variable("w", "float32", ["n"]))],
  ["SameNamedVariableAlreadyExist", '"s"', (g, x) => [g.addSummary("s", x), g.addSummary("s", x)]],
])("refuses with %s, saying %s", async (code, text, misuse) => {
  const g = new GraphBuilder();
  await expectError(() => misuse(g, g.input("x", "float32", []), g.variable("v", "float32", [])), code, text);
});
