import { expect, test } from "vitest";
import { Graph, inputValue } from "../../src/graph/index.ts";
import { Draft, transformGraph } from "../../src/ops/index.ts";
import { lowerGraph, optimizeGraph, unifyOpsets, widenFloats } from "../../src/passes/index.ts";
import { tensorType } from "../../src/tensor/index.ts";
import { expectSameOutputs, noise, opsOf, sample } from "../support/passes.ts";

function withBatch(graph, batch) {
  const [old] = graph.inputs;
  const input = inputValue(old.name, tensorType(old.dtype, old.dims.with(0, batch)));
  return transformGraph(graph, { bindings: new Map([[old, input]]) });
}

test("one rewrite opens the way for the next, up to a fixed point", async () => {
  const given = sample((g, input) => {
    const y = g.op("Conv", [g.pad(input([1, 2, 4]), 2, 1, 1), g.constant(noise([3, 2, 3]))]);
    const shifted = g.plus(g.op("Dropout", [y]), g.reshape(g.constant(noise([3], 2)), [3, 1]));
    return g.op("Identity", [g.reshapeLike(g.op("Flatten", [g.times(shifted, 3)]), y)]);
  });
  const optimized = optimizeGraph(given.graph);
  expect(optimized.nodes.map(({ op }) => op)).toEqual(["Conv"]);
  expect(optimizeGraph(optimized)).toBe(optimized);
  await expectSameOutputs(given, optimized);
});

test("outputs that are one value, an input or a constant keep their names", async () => {
  const given = sample((g, input) => {
    const x = input([3]);
    return [g.math("Neg", x), g.math("Neg", x), g.op("Identity", [x]), g.op("Shape", [x])];
  });
  const optimized = optimizeGraph(given.graph);
  expect(opsOf(optimized)).toEqual(["Neg"]);
  await expectSameOutputs(given, optimized);
});

test("graphs for two shapes share their scaled, widened and transposed weights", () => {
  const { graph } = sample((g, input) => {
    const [x, w] = [input(noise([1, 64], 1, "float16"), ["n", 64]), g.constant(noise([32, 64], 2, "float16"))];
    return g.times(g.op("Gemm", [x, w], { transB: 1 }), 3);
  });
  const [first, second] = [1, 5].map((batch) => lowerGraph(widenFloats(optimizeGraph(withBatch(graph, batch)))));
  expect(first.weights.map(({ dtype, dims }) => [dtype, dims])).toEqual([["float32", [64, 32]]]);
  expect(second.weights[0].constant).toBe(first.weights[0].constant);
});

test("different constants folded from one weight stay apart", async () => {
  const given = sample((g, input) => {
    const w = g.constant(noise([2, 2000]));
    return [0, 1].map((row) => g.plus(input([1]), g.slice(w, 0, row, row + 1)));
  });
  const optimized = optimizeGraph(given.graph);
  expect(opsOf(optimized)).toEqual(["Add", "Add"]);
  await expectSameOutputs(given, optimized);
});

test("a long chain needs no deep stack", () => {
  const { graph } = sample((g, input) => {
    let x = input([2, 3]);
    for (let i = 0; i < 5000; i++) x = g.transpose(g.op("Identity", [x]), [1, 0]);
    return g.math("Neg", x);
  });
  expect(opsOf(optimizeGraph(graph))).toEqual(["Neg"]);
});

test("widening computes in float32 between float16 ends", async () => {
  const given = sample((g, input) => g.math("Exp", g.plus(input(noise([8], 1, "float16")), 0.5)));
  const widened = widenFloats(given.graph);
  expect(widened.nodes.map(({ op, outputs }) => `${op} ${outputs[0].dtype}`)).toEqual([
    "Cast float32",
    "Add float32",
    "Exp float32",
    "Cast float16",
  ]);
  await expectSameOutputs(given, widened, 2e-3);
});

function runningSum() {
  const inputs = ["sum", "next"].map((name) => inputValue(name, tensorType("float32", [3])));
  const draft = new Draft({ opset: 8 });
  const sum = draft.op("Add", inputs);
  return new Graph({ inputs, outputs: [sum, draft.op("Neg", [sum])] });
}

test.each([
  ["Add with an axis", 6, (g, x) => g.op("Add", [x([2, 3, 4]), x([3])], { broadcast: 1, axis: 1 })],
  ["PRelu", 6, (g, x) => g.op("PRelu", [x([2, 3, 4]), x([3])])],
  ["Softmax", 11, (g, x) => g.op("Softmax", [x([2, 3, 4])])],
  ["Upsample", 7, (g, x) => g.op("Upsample", [x([1, 1, 2, 3])], { scales: [1, 1, 2, 1.5], mode: "linear" })],
  ["Resize", 10, (g, x) => g.op("Resize", [x([1, 1, 5, 3]), g.tensor("float32", [4], [1, 1, 0.6, 2])])],
  ["Clip", 6, (g, x) => g.op("Clip", [x([6])], { min: -1, max: 0.5 })],
  ["Pad", 2, (g, x) => g.op("Pad", [x([3])], { pads: [1, 2], value: 5 })],
  ["Split", 11, (g, x) => g.node("Split", [x([6])], {}, 2).outputs],
  [
    "Scan",
    8,
    (g, x) =>
      g.node("Scan", [undefined, x([2, 3]), x([2, 4, 3])], { body: runningSum(), num_scan_inputs: 1 }, 2).outputs,
  ],
  ["TopK", 1, (g, x) => g.node("TopK", [x([6])], { k: 2 }, 2).outputs],
  ["ReduceMean", 13, (g, x) => g.op("ReduceMean", [x([2, 3])], { axes: [1], keepdims: 0 })],
  ["GroupNormalization", 18, (g, x) => g.op("GroupNormalization", [x([1, 4, 3]), x([2]), x([2])], { num_groups: 2 })],
])("%s of opset %i means the same in a newer graph", async (_, opset, build) => {
  const given = sample((g, input) => {
    const old = [build(g, input)].flat();
    g.opset = 23;
    return old.map((value) => g.op("Identity", [value]));
  }, opset);
  const unified = unifyOpsets(given.graph);
  expect(new Set(unified.nodes.map((node) => node.opset))).toEqual(new Set([23]));
  await expectSameOutputs(given, unified);
});
