import { describe, expect, test } from "vitest";
import { defaultLimits } from "../../src/errors/index.ts";
import { Graph, inputValue, savedStatesOf, weightValue, withSavedStates } from "../../src/graph/index.ts";
import { makeModelData, makeModelDataFromONNX } from "../../src/node.ts";
import { decode } from "../../src/onnx/decode.ts";
import { Draft, transformGraph } from "../../src/ops/index.ts";
import { allDTypes, Constant, tensorOf, tensorType } from "../../src/tensor/index.ts";
import { floats, open } from "../support/operators.ts";
import {
  BOOL,
  FLOAT,
  fileOf,
  fileWithWeight,
  graphAttribute,
  INT64,
  node,
  rawFloats,
  value,
  weight,
  weightOf,
} from "./protos.ts";

const parsed = (bytes) => decode("Model", bytes, defaultLimits);
const rewritten = async (file) => parsed((await makeModelDataFromONNX(file)).toONNX());
const reread = (graph) => makeModelDataFromONNX(makeModelData(graph).toONNX());
const text = (string) => new TextEncoder().encode(string);

describe("reading", () => {
  test("describes inputs without the initializers, and outputs of any type", async () => {
    const scores = { sequence: { element: { map: { key: INT64, value: { tensor: { dtype: FLOAT } } } } } };
    const inputs = [value("x", ["batch", -1, 3]), value("w")];
    const data = await makeModelDataFromONNX(
      fileOf({ inputs, initializers: [weight("w", [1, 2])], outputs: [{ name: "y", type: scores }] }),
    );
    expect(data.inputs).toEqual([{ name: "x", type: "tensor(float)", dtype: "float32", dims: ["batch", null, 3] }]);
    expect(data.outputs).toEqual([{ name: "y", type: "seq(map(int64,tensor(float)))", dtype: null, dims: null }]);
  });

  test("leaves weights as views of the file", async () => {
    const file = fileWithWeight(weight("w", [1, 2]));
    const data = await makeModelDataFromONNX(file);
    expect(data.graph.weights[0].constant.bytes.buffer).toBe(file.buffer);
    expect(data.clone().graph).toBe(data.graph);
  });

  test.each([
    [{ dtype: FLOAT, floatData: [rawFloats([1.5, -2])] }, [1.5, -2]],
    [{ dtype: INT64, int64Data: [Uint8Array.of(5, ...Array(9).fill(255), 1)] }, [5n, -1n]],
    [{ dtype: 3, int32Data: [Uint8Array.of(5, ...Array(9).fill(255), 1)] }, [5, -1]],
    [{ dtype: 10, int32Data: [Uint8Array.of(0x80, 0x78, 0)] }, [1, 0]],
    [{ dtype: 8, stringData: [text("é"), text("")] }, ["é", ""]],
  ])("takes typed fields as well as raw data (%#)", async (fields, expected) => {
    expect(weightOf(await makeModelDataFromONNX(fileWithWeight({ name: "w", dims: [2], ...fields })))).toEqual(
      expected,
    );
  });

  test("sorts nodes that are out of order, however long the chain", async () => {
    const names = ["x", ...Array.from({ length: 20_000 }, (_, i) => `v${i}`), "y"];
    const nodes = names.slice(1).map((name, i) => node("Relu", [names[i]], [name]));
    const { graph } = await makeModelDataFromONNX(fileOf({ nodes: nodes.toReversed() }));
    expect(graph.nodes.map(({ outputNames }) => outputNames[0])).toEqual(names.slice(1));
  });
});

describe("a file is written as it was read", () => {
  const branch = (op) => ({
    initializers: [weight("k", [3, 4])],
    nodes: [node(op, ["x", "k"], ["y"])],
    outputs: [value("y")],
  });
  const indices = { dims: [1], dtype: INT64, rawData: new Uint8Array(BigInt64Array.of(1n).buffer) };
  const entries = [{ key: "__proto__", value: "kept" }];
  const scale = {
    name: "Scale",
    domain: "local",
    inputs: ["a"],
    outputs: ["b"],
    nodes: [node("LeakyRelu", ["a"], ["b"], { attributes: [{ name: "alpha", code: 1, reference: "slope" }] })],
    attributes: [{ name: "slope", code: 1, float: 0.5 }],
    opsets: [{ domain: "", version: 21 }],
  };
  const opsets = [
    { domain: "", version: 21 },
    { domain: "local", version: 1 },
  ];
  const odd = [
    { name: "blob", code: 3, string: Uint8Array.of(0xff, 0) },
    { name: "huge", code: 7, ints: [2n ** 63n - 1n, -1] },
    { name: "none", code: 6 },
  ];

  test.each([
    [
      "metadata",
      { doc: "graph", metadata: entries, inputs: [{ ...value("x"), doc: "pixels" }] },
      { producerName: "p", modelVersion: 2n ** 60n, metadata: entries },
    ],
    [
      "branches that reuse a name",
      {
        inputs: [value("x"), value("c", [1], BOOL)],
        nodes: [
          node("If", ["c"], ["y"], {
            attributes: [graphAttribute("then_branch", branch("Add")), graphAttribute("else_branch", branch("Mul"))],
          }),
        ],
      },
      {},
    ],
    [
      "functions, called or not",
      { nodes: [node("Scale", ["x"], ["y"], { domain: "local" })] },
      { functions: [scale, { ...scale, name: "Unused" }] },
    ],
    ["sparse weights", { sparseInitializers: [{ values: weight("w", [7]), indices, dims: [2] }] }, {}],
    [
      "weights that are inputs too",
      { inputs: [value("x"), value("w")], initializers: [weight("w", [1, 2])] },
      { irVersion: 3 },
    ],
    [
      "an unknown operator",
      { nodes: [node("Odd", ["x", "", "x"], ["", "y"], { domain: "local", attributes: odd })] },
      {},
    ],
    ["fields that it does not know", {}, { unknown: [Uint8Array.of(0xa2, 0x01, 2, 8, 1)] }],
  ])("%s", async (_, graph, model) => {
    const file = fileOf(graph, { opsets, ...model });
    expect(await rewritten(file)).toEqual(parsed(file));
  });
});

describe("writing a graph", () => {
  test.each(allDTypes)("keeps a weight of %s", async (dtype) => {
    const tensor = tensorOf(dtype, [3], [1, 1, dtype === "float8e8m0" ? 2 : 0]);
    const w = weightValue("w", Constant.fromTensor(tensor));
    expect((await reread(new Graph({ inputs: [], outputs: [w] }))).graph.outputs[0].constant.tensor).toEqual(tensor);
  });

  test("makes names unique, with first choice to inputs and outputs", async () => {
    const draft = new Draft({ opset: 21 });
    const add = (op, input, name) =>
      draft.add({ op, opset: 21, name: "same", inputs: [input], outputNames: [name] }).outputs[0];
    const x = open("float32", [2]);
    const y = add("Abs", add("Exp", add("Neg", add("Relu", x, "x"), "y"), "y_1"), "y");
    const { nodes } = parsed(makeModelData(new Graph({ inputs: [x], outputs: [y] })).toONNX()).graph;
    expect(nodes.map(({ outputs }) => outputs[0])).toEqual(["x_1", "y_2", "y_1", "y"]);
    expect(new Set(nodes.map(({ name }) => name)).size).toBe(4);
  });

  test("does not let a subgraph hide a value that it reads, or return one that it did not make", async () => {
    const [x, condition] = [open("float32", [2]), open("bool", [], "c")];
    const hider = weightValue("x", Constant.fromTensor(floats([2], [1, 2])));
    const inner = new Draft({ opset: 21 });
    const then_branch = new Graph({ inputs: [], initializers: [hider], outputs: [inner.op("Add", [x, hider])] });
    const y = new Draft({ opset: 21 }).op("If", [condition], {
      then_branch,
      else_branch: new Graph({ inputs: [], outputs: [x] }),
    });
    const { graph } = await reread(new Graph({ inputs: [x, condition], outputs: [y] }));
    const [sum, copy] = graph.nodes[0].attributes.subgraphs().map(({ nodes }) => nodes[0]);
    expect(sum.inputs.map(({ isWeight }) => isWeight)).toEqual([false, true]);
    expect([copy.op, copy.inputs[0]]).toEqual(["Identity", graph.inputs[0]]);
  });

  test("keeps devices, control dependencies, metadata and state", async () => {
    const x = inputValue("x", tensorType("float32", [2]));
    const draft = new Draft({ opset: 21 });
    const first = draft.add({ op: "Neg", opset: 21, inputs: [x], outputNames: ["first"], device: "jit" });
    const metadata = new Map([["layer", "two"]]);
    const second = draft.add({
      op: "Abs",
      opset: 21,
      inputs: [x],
      outputNames: ["y"],
      controlDependencies: [first],
      metadata,
    });
    const states = [{ input: "x", output: "y" }];
    const { graph } = await reread(
      new Graph({ inputs: [x], outputs: second.outputs, metadata: withSavedStates(metadata, states) }),
    );
    expect(graph.nodes).toMatchObject([{ device: "jit" }, { metadata, controlDependencies: [graph.nodes[0]] }]);
    expect([graph.metadata.get("layer"), savedStatesOf(graph)]).toEqual(["two", states]);
  });

  test("keeps the declared type of an output that inference cannot tell", async () => {
    const data = await makeModelDataFromONNX(fileOf({ nodes: [node("Odd", ["x"], ["y"])] }));
    data.graph = transformGraph(data.graph);
    expect(data.outputs[0].type).toBe("unknown");
    expect(parsed(data.toONNX()).graph.outputs).toEqual([value("y")]);
  });

  test("brings mixed opsets to the newest", async () => {
    const x = open("float32", [2]);
    const y = new Draft({ opset: 21 }).op("Relu", [new Draft({ opset: 11 }).op("Unsqueeze", [x], { axes: [0] })]);
    const data = await reread(new Graph({ inputs: [x], outputs: [y] }));
    expect(data.metadata).toMatchObject({ irVersion: 10, opsets: new Map([["", 21]]) });
    expect(data.graph.nodes[0].inputs).toHaveLength(2);
  });

  test("refuses over 2 GB before it reads a weight", () => {
    const unreadable = { isReadable: () => true, read: () => expect.unreachable(), load: async () => {} };
    const w = weightValue("w", Constant.fromDeferred("float32", [2 ** 29], unreadable));
    expect(() => makeModelData(new Graph({ inputs: [], outputs: [w] })).toONNX()).toThrow(/external data/);
  });
});
