import { expect, test } from "vitest";
import { Attributes, Graph, inputValue, Node } from "../../src/graph/index.ts";
import { allOperators, createNode, isPure, loadKernels, operatorNamed, transformGraph } from "../../src/ops/index.ts";
import { signatureRows } from "../../src/ops/signatures.generated.ts";
import { unknownType } from "../../src/tensor/index.ts";
import { bodyGraph, draftGraph } from "../support/interpret.ts";
import { errorOf, inferOp, int64s, open } from "../support/operators.ts";

const x = open("float32", ["batch", 3]);
const uninferred = (spec) => new Node({ opset: 21, outputNames: ["y"], ...spec }, { outputs: [], inferred: false });

test("every operator of ai.onnx has a shape rule, and all but ImageDecoder a kernel", async () => {
  expect(Object.keys(signatureRows[""]).filter((op) => operatorNamed({ op }) === undefined)).toEqual([]);
  const operators = allOperators().filter(({ domain }) => domain === "");
  await loadKernels(operators.map(({ name }) => ({ op: name })));
  expect(operators.filter(({ kernel }) => kernel === undefined).map(({ name }) => name)).toEqual(["ImageDecoder"]);
});

test("a mismatch names the node, its inputs and their shapes", async () => {
  const spec = { op: "Add", opset: 21, name: "sum", inputs: [x, open("float32", [4], "bias")], outputNames: ["y"] };
  const { code, message } = await errorOf(() => createNode(spec));
  expect(code).toBe("DimensionMismatch");
  expect(message).toMatch(/^Add node "sum": /);
  expect(message).toContain('inputs: "x" float32[batch,3], "bias" float32[4]');
});

test.each([
  ["a missing input", () => inferOp("Gather", [x]), "InvalidGraph"],
  ["an input too many", () => inferOp("Relu", [x, x]), "InvalidGraph"],
  ["an output too many", () => inferOp("Relu", [x], {}, { outputs: 2 }), "InvalidGraph"],
  ["a missing attribute", () => inferOp("Concat", [x]), "InvalidGraph"],
  ["an unknown attribute", () => inferOp("Flatten", [x], { axes: 1 }), "UnsupportedOperatorAttribute"],
  ["an attribute of the wrong type", () => inferOp("Flatten", [x], { axis: "last" }), "InvalidAttributeType"],
  ["an input of the wrong dtype", () => inferOp("Gather", [x, x]), "InvalidDType"],
])("the signature refuses %s", async (_, make, code) => {
  expect((await errorOf(make)).code).toBe(code);
});

test.each([
  ["an unknown operator", { op: "constructor" }],
  ["an opset from the future", { op: "Relu", opset: 1000 }],
])("%s is carried through with unknown outputs", (_, spec) => {
  expect(createNode({ opset: 21, inputs: [x], outputNames: ["y"], ...spec }).outputs[0].type).toEqual(unknownType);
});

test("small constants are computed, but a bad index is left to the run", () => {
  const gathered = (index) => inferOp("Gather", [int64s([5, 6]), int64s([index])]).outputs[0];
  expect([...gathered(1).constant.tensor.data]).toEqual([6n]);
  expect(gathered(2)).toMatchObject({ dims: [1], constant: undefined });
});

test("a call is inferred through its function, with the caller's attributes or the defaults", () => {
  const parameter = inputValue("parameter", unknownType);
  const reference = new Attributes(new Map([["axis", { type: "reference", value: "along", referenced: "int" }]]));
  const { outputs } = uninferred({ op: "Concat", inputs: [parameter, parameter], attributes: reference });
  const along = (value) => new Map([["along", { type: "int", value }]]);
  const definition = { name: "Twice", body: new Graph({ inputs: [parameter], outputs }), attributes: along(1) };
  const call = { op: "Twice", domain: "local", opset: 1, inputs: [x], outputNames: ["y"], definition };
  expect(createNode(call).outputs[0].dims).toEqual(["batch", 6]);
  expect(createNode({ ...call, attributes: new Attributes(along(0)) }).outputs[0].dims).toEqual([null, 3]);
});

test("new input dims reach into subgraphs, and an unchanged graph stays the same object", () => {
  const branch = bodyGraph(0, (g) => g.op("Transpose", [x]));
  const flag = open("bool", [], "flag");
  const graph = draftGraph([flag, x], (g) => g.op("If", [flag], { then_branch: branch, else_branch: branch }));
  expect(transformGraph(graph)).toBe(graph);
  expect(transformGraph(graph, { bindings: new Map([[x, open("float32", [7, 3])]]) }).outputs[0].dims).toEqual([3, 7]);
  expect(graph.outputs[0].dims).toEqual([3, "batch"]);
});

test("a node is impure when its subgraph is random", () => {
  const wrap = (op) => {
    const branch = bodyGraph(0, (g) => g.op(op, [x]));
    return inferOp("If", [open("bool", [])], { then_branch: branch, else_branch: branch });
  };
  expect([isPure(wrap("Relu")), isPure(wrap("RandomNormalLike"))]).toEqual([true, false]);
});

test("a chain far deeper than the call stack is inferred", () => {
  let value = x;
  for (let i = 0; i < 30_000; i++) [value] = uninferred({ op: "Neg", inputs: [value] }).outputs;
  expect(transformGraph(new Graph({ inputs: [x], outputs: [value] })).outputs[0].dims).toEqual(["batch", 3]);
});
