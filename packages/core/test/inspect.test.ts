import { expect, test } from "vitest";
import { buildGraph, inspectModel, loadModel, makeModelData, makeModelDataFromONNX } from "../src/node.ts";
import { externalWeight, fileWithWeight } from "./onnx/protos.ts";
import { dataOf, expectError } from "./support/models.ts";

const ones = (...dims) => ({ dtype: "float32", dims, data: new Float32Array(dims.reduce((a, b) => a * b)).fill(1) });
const modelOf = (build) => makeModelData(buildGraph(build));
const layers = modelOf((g) => {
  const hidden = g.matMul(g.input("x", "float32", ["batch", "length", 4]), g.constant(ones(4, 8)), { name: "hidden" });
  return { y: g.matMul(g.relu(hidden), g.constant(ones(8, 2))) };
});

test("counts the nodes and weights of subgraphs, and Constant nodes", async () => {
  const data = modelOf((g) => {
    const x = g.input("x", "float32", [3]);
    const scaled = () => g.mul(x, g.op("Constant", [], { value: ones(3) }));
    return { y: g.if(g.input("flag", "bool", []), scaled, () => g.mul(x, g.constant(ones(1)))) };
  });
  const { nodes, operators, parameters, weightBytes, cost } = await inspectModel(data);
  expect({ nodes, parameters, weightBytes }).toEqual({ nodes: 4, parameters: 4, weightBytes: 16 });
  expect([...operators]).toEqual([
    ["Mul", 2],
    ["Constant", 1],
    ["If", 1],
  ]);
  expect(cost).toMatchObject({ isComplete: false });
});

test("takes an open batch for 1, and guesses no other dim", async () => {
  const open = await inspectModel(layers);
  expect(open.inputs[0].dims).toEqual(["batch", "length", 4]);
  expect(open.sampleShapes[0].dims).toEqual([1, "length", 4]);
  expect(open.cost).toEqual({ reason: 'It depends on the open dims of "x".' });
  await expectError(() => open.sampleInputs(), "DimensionMismatch", '"x"', "[1,length,4]");

  const sized = await inspectModel(layers, { dims: { length: 5 } });
  expect(sized.cost).toMatchObject({ flops: 2 * 5 * (4 * 8 + 8 * 2), isComplete: true, assumesBatchOfOne: true });
  expect(sized.sampleInputs().x.dims).toEqual([1, 5, 4]);
});

test("counts only the part that the options cut out, and leaves the model as it was", async () => {
  const { graph } = layers;
  const part = await inspectModel(layers, { outputs: ["hidden"], dims: { batch: 2, length: 3 } });
  expect(part).toMatchObject({ nodes: 1, parameters: 32, outputs: [{ name: "hidden", dims: [2, 3, 8] }] });
  expect(part.cost).toMatchObject({ flops: 2 * 6 * 32, assumesBatchOfOne: false });
  expect(layers.graph).toBe(graph);
});

test("sample inputs run the model, and leave out what is pinned or state", async () => {
  const data = modelOf((g) => {
    const [table, scale, total] = ["table", "scale", "total"].map((name) => g.input(name, "float32", [2]));
    return { sum: g.add(total, g.mul(g.gather(table, g.input("index", "int64", [])), scale)) };
  });
  const inputs = [
    { name: "scale", value: [1, 2] },
    { name: "total", feedback: "sum" },
  ];
  const inspection = await inspectModel(data, { inputs });
  const feeds = inspection.sampleInputs();
  expect(Object.keys(feeds).sort()).toEqual(["index", "table"]);
  expect(inspection.sampleInputs()).toEqual(feeds);
  const model = await loadModel(data, { inputs });
  expect([...(await model.infer(feeds)).sum.data]).toEqual([feeds.table.data[1], 2 * feeds.table.data[1]]);
});

test("names the files of external weights without reading them", async () => {
  const file = fileWithWeight(externalWeight("w", 2, { location: "weights/w.bin" }));
  const inspection = await inspectModel(await makeModelDataFromONNX(file));
  expect(inspection).toMatchObject({ weightFiles: ["weights/w.bin"], parameters: 2 });
});

test("a model whose shapes clash is still counted, unless the options size it", async () => {
  const data = dataOf({ inputs: { a: ["float32", [2]], b: ["float32", [3]] }, nodes: ["y = Add(a, b)"] });
  expect(await inspectModel(data)).toMatchObject({ nodes: 1, fault: expect.stringContaining("y_node") });
  await expectError(() => inspectModel(data, { outputs: ["y"] }), "DimensionMismatch", "y_node");
});

test("refuses what is not a ModelData, and a stray option", async () => {
  await expectError(() => inspectModel("model.onnx"), "StdError", "Expected a ModelData");
  await expectError(() => inspectModel(layers, { dim: {} }), "StdError", '"dims"');
});
