import { expect, test } from "vitest";
import { referenceBackend } from "../src/reference/index.ts";
import { asStored, tensorOf } from "../src/tensor/index.ts";
import { bodyGraph, compileReference, draftGraph, interpret, plain } from "./support/interpret.ts";
import { errorOf, floats, inferOp, int64s, open } from "./support/operators.ts";

const x = open("float32", [256]);
const kilobyte = floats([256], Array(256).fill(1));

test("frees each value after its last reader, and counts a view once", async () => {
  const graph = draftGraph([x], (g) => {
    let value = x;
    for (let i = 0; i < 20; i++) value = g.op("Neg", [g.op("Reshape", [value, g.ints([-1])])]);
    return value;
  });
  expect(await interpret(graph, [kilobyte], { arenaBytes: 2048 })).toEqual(plain([kilobyte]));
  expect((await errorOf(() => interpret(graph, [kilobyte], { arenaBytes: 2047 }))).code).toBe("LimitExceeded");
});

test("keeps what a loop captures alive through all its trips", async () => {
  const graph = draftGraph([open("float32", [])], (g, input) => {
    const step = g.op("Neg", [input]);
    const body = bodyGraph(3, (inner, _trip, going, sum) => [going, inner.op("Add", [sum, step]), step]);
    return g.node("Loop", [g.scalar("int64", 3), undefined, input], { body }, 2).outputs;
  });
  expect(await interpret(graph, [floats([], [2])])).toEqual(plain([floats([], [-4]), floats([3], [-2, -2, -2])]));
});

test("gives inputs and weights as outputs, more than once too", async () => {
  const graph = draftGraph([x], (g) => [x, g.ints([4]), x]);
  expect(await interpret(graph, [kilobyte])).toEqual(plain([kilobyte, int64s([4]), kilobyte]));
});

test("rounds float16 once, at the output", async () => {
  const graph = draftGraph([open("float16", [])], (g, half) => {
    const one = g.scalar("float16", 1);
    return g.op("Add", [g.op("Add", [half, one]), one]);
  });
  expect(await interpret(graph, [asStored(tensorOf("float16", [], [2048]))])).toEqual([[[], [2050]]]);
});

test("works after a failed run, whose error shows the real dims", async () => {
  const graph = draftGraph([open("float32", ["n"]), open("int64", [], "index")], (g, ...inputs) =>
    g.op("Gather", inputs),
  );
  const executable = await compileReference(graph);
  const run = (index) => executable.run([floats([2], [5, 6]), int64s([index], [])], {});
  expect(await errorOf(() => run(2))).toMatchObject({
    code: "IndexOutOfRange",
    message: expect.stringContaining('"x" float32[2]'),
  });
  expect(plain(await run(1))).toEqual([[[], [6]]]);
});

test("refuses an unknown operator, inside a branch too", () => {
  const branch = bodyGraph(0, (g) => g.op("example.Mystery", [x]));
  const node = inferOp("If", [open("bool", [])], { then_branch: branch, else_branch: branch });
  expect(referenceBackend.supports(node, {})).toEqual({
    ok: false,
    reason: expect.stringContaining("example.Mystery"),
  });
});

test("takes no config keys", async () => {
  expect((await errorOf(() => referenceBackend.parseConfig({ fast: true }))).code).toBe("InvalidBackendConfig");
});
