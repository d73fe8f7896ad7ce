import { buildGraph, listPasses, registerPass } from "@sardonyx/core";
import { instance } from "@viz-js/viz";
import { expect, test } from "vitest";
import { expectError } from "../support/models.ts";
import { namesOf, opsOf, reloaded, run, runs } from "./support.ts";

const chain = buildGraph((g) => {
  const a = g.withDevice("fast", () => g.exp(g.input("x", "float32", ["n", 4]), { name: "a" }));
  const b = g.relu(g.transpose(a, { name: "t" }), { name: "b" });
  return { y: g.withDevice("fast", () => g.transpose(b, { name: "last" })) };
});

test("InferShape takes new input dims, and PlanMemory reuses buffers", () => {
  const { attributes } = chain
    .withAttributes({ shape_inputs: { x: [2, 4] } })
    .applyPasses(["InferShape", "InferType", "PlanMemory"]);
  expect([attributes.get("shape").b, attributes.get("dtype").b]).toEqual([[4, 2], "float32"]);
  expect(attributes.get("memory_plan")).toEqual({
    buffers: [32, 32],
    bufferOf: { a: 0, t: 1, b: 1, y: 0 },
    peakBytes: 64,
    allocatedBytes: 64,
    unplanned: [],
  });
});

test("PlaceDevice spreads devices along the edges", () => {
  const placed = chain.withAttributes({ device_map: { fast: "jit" } }).applyPasses(["PlaceDevice"]);
  expect(placed.nodes.map(({ device }) => device)).toEqual(["jit", "jit", "jit", "jit"]);
});

test("the simplifying passes keep the answer", async () => {
  const graph = buildGraph((g) => {
    const x = g.input("x", "float32", [1, 2]);
    const normalized = g.dropout(g.batchNormalization(x, [2, 2], [1, 1], [0, 0], [4, 4], { epsilon: 0 }));
    const twice = g.add(g.neg(normalized, { name: "one" }), g.neg(normalized, { name: "two" }));
    return { y: g.pow(twice, g.add(1, 1)) };
  });
  const simple = graph.applyPasses(["SimplifyInference", "FoldConstants", "EliminateCommonSubexpressions", "Prune"]);
  expect(opsOf(simple).filter((op) => /Dropout|Batch|Neg/.test(op))).toEqual(["Neg"]);
  expect(simple.outputs[0].producer.inputs[1].isWeight).toBe(true);
  expect(await run(simple, { x: [1, 2] })).toEqual({ y: [16, 36] });
});

test("state survives every built-in pass", async () => {
  const graph = buildGraph((g) => {
    const v = g.variable("v", "float32", [], 3);
    return { y: g.assign(v, g.mul(v, 2)) };
  });
  const builtIn = namesOf(listPasses()).slice(0, 8);
  expect(await runs(await reloaded(graph.applyPasses(builtIn)), {}, {})).toEqual([{ y: [6] }, { y: [12] }]);
});

test("a pass's prerequisites and promises are checked", async () => {
  const seen = [];
  registerPass({ name: "Forgetful", provides: ["note"], run: (graph) => seen.push(graph) && graph });
  await expectError(() => chain.applyPasses(["Forgetful", "Prun"]), "StdError", '"Prune"');
  expect(seen).toEqual([]);
  await expectError(() => chain.applyPasses(["Forgetful"]), "InvalidGraph", '"note"');
  await expectError(() => chain.applyPasses(["PlanMemory"]), "InvalidGraph", '"InferShape"');
});

test("outputs are selected, and attributes saved", async () => {
  expect(namesOf(chain.internals().outputs)).toEqual(["x", "a", "t", "b", "y"]);
  expect(opsOf(chain.internals().select([1, "t"]))).toEqual(["Exp", "Transpose"]);
  const graph = await reloaded(chain.withAttributes({ note: { a: [1] }, taps: [chain.value("b")] }));
  expect([graph.attributes.get("note"), namesOf(graph.attributes.get("taps"))]).toEqual([{ a: [1] }, ["b"]]);
});

test("toString gives a line for each node", () => {
  expect(chain.select(["a"]).toString()).toBe(
    'graph (x: float32[n,4]) {\n  a: float32[n,4] = Exp(x) on "fast"\n  return a\n}',
  );
});

test.each(['"]; evil [URL="x', "a\\", "\\N <b>&lt;", "line\nreturn y\u001b[2J\u202e", "{a|b} -> c"])(
  "the name %j stays text when printed",
  async (name) => {
    const graph = buildGraph(
      (g) => {
        const x = g.input(`${name}x`, "float32", [name]);
        return g.withDevice(name, () =>
          g.op(`${name}.Op`, [x, g.constant(1, { name: `${name}w` })], { [name]: name }, { name }),
        );
      },
      { name },
    );
    expect(graph.toString().split("\n").length).toBe(5);
    for (const text of [graph.toString(), graph.toDot()]) expect(text.replaceAll("\n", "")).not.toMatch(/\p{C}/u);
    const graphviz = await instance();
    const { objects, edges } = graphviz.renderJSON(graph.toDot());
    expect([namesOf(objects), edges.length]).toEqual([["n0", "n1", "n2", "out0"], 3]);
    const [, label] = /<text[^>]*>([^<]*)/.exec(graphviz.renderString(graph.toDot(), { format: "svg" }));
    const characters = { quot: '"', amp: "&", lt: "<", gt: ">", "#45": "-" };
    expect(JSON.parse(label.replace(/&(#?\w+);/g, (_, entity) => characters[entity]))).toBe(`${name}x`);
  },
);
