// A change to any stage shows here as a difference to read. Accept it with `vitest --update`.
import { loadModel } from "@sardonyx/core";
import { Graph, inputValue, tensorType } from "@sardonyx/core/kit";
import { toAttributes } from "@sardonyx/core/tooling";
import { expect, test } from "vitest";
import { printStage } from "../src/inspect/index.ts";
import { INTERPRETER } from "./interpreter/backend.ts";
import { convolution, sketchModel } from "./support.ts";

const floats = (s, ...dims) => s.input("float32", dims);
const HOISTING = { target: { hoistsLoads: true } };

function loop(s) {
  const x = floats(s, 6);
  const inputs = [
    ["int64", []],
    ["bool", []],
    ["float32", [6]],
  ].map(([dtype, dims], i) => inputValue(`in${i}`, tensorType(dtype, dims)));
  const outputs = [s.op("Identity", [inputs[1]]), s.op("Mul", [inputs[2], x])];
  const body = new Graph({ inputs, outputs, nodes: s.nodes.splice(0) });
  return s.op("Loop", [s.scalar("int64", 3), undefined, x], { body });
}

function forest(s) {
  const nodes = {
    nodes_treeids: [0, 0, 0],
    nodes_nodeids: [0, 1, 2],
    nodes_featureids: [1, 0, 0],
    nodes_values: [0.5, 0, 0],
  };
  const links = {
    nodes_modes: ["BRANCH_LEQ", "LEAF", "LEAF"],
    nodes_truenodeids: [1, 0, 0],
    nodes_falsenodeids: [2, 0, 0],
  };
  const leaves = { target_treeids: [0, 0], target_nodeids: [1, 2], target_ids: [0, 0], target_weights: [1.5, 2.5] };
  const attributes = toAttributes({ ...nodes, ...links, ...leaves, n_targets: 1 }, undefined);
  const operator = { op: "TreeEnsembleRegressor", domain: "ai.onnx.ml", opset: 3 };
  return s.add({ ...operator, inputs: [floats(s, 3, 2)], outputNames: ["scores"], attributes }).outputs[0];
}

const graphs = [
  ["convolution", (s) => s.op("Relu", [convolution(s, floats(s, 1, 3, 2, 2), 8)]), HOISTING],
  ["depthwise", (s) => s.op("Conv", [floats(s, 1, 4, 6), s.weight("float32", [4, 1, 3])], { group: 4 })],
  ["pool", (s) => s.op("MaxPool", [floats(s, 1, 1, 2, 8)], { kernel_shape: [2, 2], strides: [2, 2] })],
  ["product", (s) => s.op("MatMul", [floats(s, 3, 2), s.weight("float32", [2, 11])])],
  [
    "product-of-16-lanes",
    (s) => s.op("MatMul", [floats(s, 3, 2), s.weight("float32", [2, 20])]),
    { target: { lanes: 16, vectorRegisters: 32 } },
  ],
  [
    "product-of-bytes",
    (s) => s.op("MatMulInteger", [s.input("uint8", [1, 8]), s.weight("int8", [8, 4])]),
    { target: { byteProduct: "saturating" } },
  ],
  ["softmax", (s) => s.op("Softmax", [floats(s, 2, 3)])],
  ["layer-norm", (s) => s.op("LayerNormalization", [floats(s, 2, 7), s.weight("float32", [7])])],
  ["half-floats", (s) => s.op("Neg", [s.input("float16", [3])])],
  ["gather", (s) => s.op("Gather", [s.weight("float32", [5, 4]), s.input("int64", [2], [0, 4])])],
  ["scatter", (s) => s.op("ScatterND", [floats(s, 3, 4), s.ints([1]), floats(s, 4)], { reduction: "add" })],
  ["loop", loop],
  ["forest", forest],
  [
    "bands",
    (s) => s.op("Abs", [floats(s, 4, 16)]),
    { threads: 2, grain: { cacheBytes: 256, leastSharedStep: 1, leastSharedRun: 1 } },
  ],
];

test.each(graphs)("the stages of %s", async (name, build, config = {}) => {
  const texts = [];
  const observe = (stage) => texts.push(`== ${stage.name}\n${printStage(stage)}\n`);
  await loadModel(sketchModel((s) => ({ y: build(s) })).data, { backend: INTERPRETER, config, resources: { observe } });
  expect(texts).toHaveLength(6);
  await expect(texts.join("\n")).toMatchFileSnapshot(`stages/${name}.txt`);
});
