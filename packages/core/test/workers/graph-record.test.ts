import { expect, test } from "vitest";
import { makeModelData } from "../../src/files/model-data.ts";
import { Graph, Node } from "../../src/graph/index.ts";
import { toAttributes } from "../../src/ops/index.ts";
import { Constant, tensorOf } from "../../src/tensor/index.ts";
import { recordGraph, restoreGraph } from "../../src/workers/graph-record.ts";
import { graphOf } from "../support/models.ts";

function crossed(graph) {
  const { record, constants } = recordGraph(graph);
  return restoreGraph(structuredClone(record), constants);
}

const one = tensorOf("float32", [1], [1]);

test("subgraphs, functions, tensor attributes, devices and control dependencies survive", () => {
  const branch = (outer, op) => graphOf({ outer, nodes: [`${op}_out = ${op}(a, w)`] });
  const outer = graphOf({
    inputs: { x: ["float32", ["batch"]], flag: ["bool", []] },
    weights: { w: one },
    nodes: [
      ["a = Constant()", { value: Constant.fromTensor(one) }, { device: "jit" }],
      ["b = Neg(x)", {}, { after: ["a"] }],
      ["c = If(flag)", (values) => ({ then_branch: branch(values, "Add"), else_branch: branch(values, "Sub") })],
    ],
    outputs: ["b", "c"],
  });
  const body = graphOf({ inputs: { v: ["float32", null] }, nodes: ["r = Relu(v)"] });
  const definition = { name: "Twice", domain: "mine", overload: "", body, attributes: new Map([["alpha", undefined]]) };
  const attributes = toAttributes({ alpha: 0.5 }, undefined);
  const spec = { op: "Twice", domain: "mine", opset: 1, inputs: [outer.outputs[0]], outputNames: ["d"] };
  const call = new Node({ ...spec, attributes, definition }, { outputs: [], inferred: false });
  const graph = outer.with({ nodes: [...outer.nodes, call], outputs: [...outer.outputs, ...call.outputs] });
  expect(makeModelData(crossed(graph)).toONNX()).toEqual(makeModelData(graph).toONNX());
});

test("a long chain needs no deep stack", () => {
  const nodes = Array.from({ length: 30_000 }, (_, i) => `v${i + 1} = Neg(v${i})`);
  const { inputs, outputs } = crossed(graphOf({ inputs: { v0: ["float32", [1]] }, nodes }));
  expect(new Graph({ inputs, outputs }).nodes).toHaveLength(30_000);
});
