import { buildGraph, GraphBuilder } from "@sardonyx/core";
import { describe, expect, test } from "vitest";
import { expectError, f32 } from "../support/models.ts";
import { namesOf, opsOf, reloaded, run } from "./support.ts";

function start(dims = [2, 3], dtype = "float32") {
  const g = new GraphBuilder();
  return { g, x: g.input("x", dtype, dims) };
}

describe("operators", () => {
  test("a value knows its name, dtype and dims at once", () => {
    const { g, x } = start(["batch", 3, 8, 8]);
    const y = g.conv(x, { dims: [4, 3, 3, 3], data: new Float32Array(108) }, { strides: [2, 2], name: "stem" });
    expect([y.name, y.dtype, y.dims]).toEqual(["stem", "float32", ["batch", 4, 3, 3]]);
    expect(g.cast(y, { to: "int8" }).dtype).toBe("int8");
  });

  test("plain data takes the dtype that its place asks for", () => {
    const { g, x } = start([4], "int32");
    const dtypes = ({ producer }) => producer.inputs.map((input) => input?.dtype);
    expect(dtypes(g.sub(1, x))).toEqual(["int32", "int32"]);
    expect(dtypes(g.gather(x, [0]))).toEqual(["int32", "int64"]);
    expect(dtypes(g.clip(x, undefined, 3))).toEqual(["int32", undefined, "int32"]);
    expect(dtypes(g.where([true], 1, 0))).toEqual(["bool", "float32", "float32"]);
    expect([1, 1n, "a", [[true]], Uint8Array.of(1)].map((data) => g.constant(data).dtype)).toEqual([
      "float32",
      "int64",
      "string",
      "bool",
      "uint8",
    ]);
  });

  test("a constant is a copy", async () => {
    const data = f32(1, 2);
    const graph = buildGraph((g) => ({
      y: g.constant(data),
      half: g.cast(g.constant(0.5, { dtype: "float16" }), { to: "float32" }),
    }));
    data.fill(9);
    expect(await run(graph)).toEqual({ y: [1, 2], half: [0.5] });
  });

  test("several outputs come as a list", () => {
    const { g, x } = start([1, 1, 6]);
    const dimsOf = (values) => values.map(({ dims }) => dims.at(-1));
    expect(dimsOf(g.topK(x, 2))).toEqual([2, 2]);
    expect(dimsOf(g.split(x, [1, 5], { axis: 2 }))).toEqual([1, 5]);
    expect(dimsOf(g.split(x, { axis: 2, num_outputs: 3 }))).toEqual([2, 2, 2]);
    expect(g.maxPool(x, { kernel_shape: [2], outputs: 2 }).map(({ dtype }) => dtype)).toEqual(["float32", "int64"]);
    expect(g.concat([x, x], { axis: 2 }).dims).toEqual([1, 1, 12]);
  });

  test("a node takes a later opset only when it needs one", () => {
    const { g, x } = start();
    expect(
      [g.relu(x), g.swish(x), g.cast(x, { to: "int8", round_mode: "up" })].map(({ producer }) => producer.opset),
    ).toEqual([21, 24, 24]);
    const old = buildGraph((b) => b.reduceSum(b.input("x", "float32", [2]), { axes: [0] }), { opset: 11 });
    expect(old.nodes[0].opset).toBe(11);
  });

  test("an operator of another domain is carried through", async () => {
    const graph = buildGraph((g) => ({
      y: g.op("com.example.Mine", [g.input("x", "float32", [1])], { gain: 0.5 }, { opset: 3 }),
    }));
    const [node] = (await reloaded(graph)).nodes;
    expect([node.domain, node.op, node.opset, node.attributes.float("gain")]).toEqual(["com.example", "Mine", 3, 0.5]);
  });

  test.each([
    ["DimensionMismatch", 'MatMul node "bad"', (g, x) => g.matMul(x, x, { name: "bad" })],
    ["InvalidDType", "int64", (g, x) => g.add(x, g.constant(1n))],
    ["InvalidDType", "1.5", (g, x) => g.gather(x, [1.5])],
    ["InvalidDType", "null", (g, x) => g.add(x, null)],
    ["InvalidDType", "float33", (g) => g.input("y", "float33", [])],
    ["DimensionMismatch", "-1", (g) => g.input("y", "float32", [-1])],
    ["DimensionMismatch", "", (g) => g.constant([[1], [1, 2]])],
    ["UnsupportedOperator", '"Relu"', (g, x) => g.op("Rleu", [x])],
    ["UnsupportedOperator", "withdrawn", (g, x) => g.op("Upsample", [x, [1, 1]])],
    ["UnsupportedOperator", "opset 20", (g, x) => g.gelu(x, { opset: 13 })],
    ["UnsupportedOperatorAttribute", '"axis"', (g, x) => g.softmax(x, { axes: 1 })],
    ["InvalidAttributeType", '"axis"', (g, x) => g.softmax(x, { axis: "last" })],
    ["InvalidGraph", '"outputs"', (g, x) => g.split(x)],
    ["InvalidGraph", "at most 1", (g, x) => g.relu(x, x)],
    ["StdError", "one object of settings", (g, x) => g.add(x, {}, x)],
    ["StdError", "async", (g) => g.withNameScope("a", async () => {})],
    ["StdError", 'The output "y"', (g) => g.build({ y: undefined })],
    ["InvalidGraph", "at least one output", (g) => g.build({})],
    ["InvalidGraph", "another graph", (g) => g.build(g.relu(start().x))],
    ["SameNamedVariableAlreadyExist", '"x"', (g) => g.input("x", "float32", [])],
    ["SameNamedVariableAlreadyExist", '"x"', (g, x) => g.relu(x, { name: "x" })],
    ["SameNamedVariableAlreadyExist", '"x"', (g, x) => g.build({ x: g.relu(x) })],
  ])("refuses with %s, naming %s", async (code, text, misuse) => {
    const { g, x } = start();
    await expectError(() => misuse(g, x), code, text);
  });
});

describe("names and sharing", () => {
  test("equal pure nodes are one, and use up no number", () => {
    const { g, x } = start();
    expect(g.relu(x)).toBe(g.relu(x));
    expect(g.tanh(x).name).toBe("Tanh_1");
    expect(g.add(x, 1)).toBe(g.add(x, 1));
    expect(g.add(x, 0)).not.toBe(g.add(x, -0));
    expect(g.softmax(x, { axis: 0 })).not.toBe(g.softmax(x, { axis: 1 }));
    expect(g.randomNormalLike(x)).not.toBe(g.randomNormalLike(x));
    expect(g.withDevice("jit", () => g.relu(x))).not.toBe(g.relu(x));
    expect(g.add(x, g.constant(1, { name: "a" }))).not.toBe(g.add(x, g.constant(1, { name: "b" })));
  });

  test("a refused node leaves no trace", async () => {
    const { g, x } = start();
    await expectError(() => g.withNameScope("a", () => g.conv(x, { name: "n" })), "DimensionMismatch");
    expect([g.relu(x, { name: "n" }).name, namesOf(g.inputs), g.flushNodes().length]).toEqual(["n", ["x"], 1]);
  });

  test("an output is renamed in place, and copied only if it must be", async () => {
    const { g, x } = start([1]);
    g.tanh(x);
    const graph = g.build({ a: g.neg(x), b: g.neg(x), c: x, ["__proto__"]: g.abs(x) });
    expect([opsOf(graph), namesOf(graph.outputs)]).toEqual([
      ["Neg", "Abs", "Identity", "Identity"],
      ["a", "b", "c", "__proto__"],
    ]);
    expect(await run(graph.select(["a", "b", "c"]), { x: [2] })).toEqual({ a: [-2], b: [-2], c: [2] });
  });

  test("flushing gives what is new, oldest first", () => {
    const { g, x } = start();
    const y = g.tanh(g.relu(x));
    const v = g.variable("v", "float32", [], 1);
    expect([namesOf(g.flushNodes()), g.flushNodes()]).toEqual([["Relu_0", "Tanh_1"], []]);
    expect([g.flushInitializers().map(({ variable }) => variable), g.flushInitializers()]).toEqual([[v], []]);
    g.relu(x);
    expect([g.flushNodes(), opsOf(g.build(y)).slice(0, 2)]).toEqual([[], ["Relu", "Tanh"]]);
  });
});

test.each([
  [[2, 3], (g, x) => g.gemm(x, { transB: 1, name: "n" }), { n_weight: [null, 3] }],
  [[2, 3], (g, x) => g.matMul(x), { MatMul_0_weight: [3, null] }],
  [[1, 6, 8, 8], (g, x) => g.conv(x, { kernel_shape: [3, 3], group: 2, name: "n" }), { n_weight: [null, 3, 3, 3] }],
  [[1, 49, 8], (g, x) => g.conv(x, { group: 49, name: "n" }), { n_weight: [null, 1, null] }],
  [[1, 6, 8], (g, x) => g.instanceNormalization(x, { name: "n" }), { n_scale: [6], n_bias: [6] }],
  [[2, 3, 4], (g, x) => g.layerNormalization(x, { name: "n" }), { n_scale: [4] }],
  [[5, 1, 3], (g, x) => g.lstm(x, { hidden_size: 2, name: "n" })[0], { n_weight: [1, 8, 3], n_r: [1, 8, 2] }],
  [[2], (g, x) => g.add(x, { name: "n" }), { n_b: null }],
])("a left-out input of %j becomes an open one", (dims, make, expected) => {
  const { g, x } = start(dims);
  const opened = g.build({ y: make(g, x) }).inputs.slice(1);
  expect(opened.map(({ name, dtype, dims }) => [name, dtype, dims])).toEqual(
    Object.entries(expected).map(([name, dims]) => [name, "float32", dims]),
  );
  expect(namesOf(g.build(g.neg(x)).inputs)).toEqual(["x"]);
});

test("scopes, devices and dependencies nest, and survive saving", async () => {
  const graph = buildGraph((g) => {
    const x = g.input("x", "float32", [1]);
    const [first, second] = [g.sin(x, { name: "first" }), g.cos(x, { name: "second" })];
    const a = g.withNameScope("outer", () =>
      g.withDevice("jit", () => g.withNameScope("inner", () => g.neg(x, { name: "a" }))),
    );
    const b = g.colocateWith(a, () => g.abs(a, { name: "b" }));
    const c = g.withDevice("jit", () => g.colocateWith(x, () => g.exp(b, { name: "c" })));
    return {
      y: g.withNodeDependencies([second], () =>
        g.withNodeDependencies([first.producer], () => g.relu(c, { name: "d" })),
      ),
    };
  });
  const { nodes } = await reloaded(graph);
  expect(nodes.map(({ name, device, controlDependencies }) => [name, device, namesOf(controlDependencies)])).toEqual([
    ["first", undefined, []],
    ["second", undefined, []],
    ["outer/inner/a", "jit", []],
    ["b", "jit", []],
    ["c", undefined, []],
    ["d", undefined, ["first", "second"]],
  ]);
});

describe("helpers", () => {
  test.each([false, true])("compute the same with encode: %s", async (encode) => {
    const graph = buildGraph((g) => {
      const x = g.input("x", "float32", [2, 2]);
      return {
        picked: g.gatherInt(x, 2, { encode }),
        times: g.mulFloat(x, 3, { encode }),
        over: g.divFloat(x, 4, { encode }),
        joined: g.concat0([x, g.constant([[9, 8]]), x], { encode }),
      };
    });
    expect(graph.outputs.map(({ dims }) => dims)).toEqual([[1], [2, 2], [2, 2], [5, 2]]);
    expect(await run(graph, { x: [1, 2, 3, 4] })).toEqual({
      picked: [3],
      times: [3, 6, 9, 12],
      over: [0.25, 0.5, 0.75, 1],
      joined: [1, 2, 3, 4, 9, 8, 1, 2, 3, 4],
    });
    expect(new Set(opsOf(graph))).toEqual(
      new Set(encode ? ["Reshape", "MatMul", "Add"] : ["Reshape", "Gather", "Mul", "Div", "Concat"]),
    );
  });

  test("add nothing where nothing is needed, and refuse what they cannot do", async () => {
    const { g, x } = start();
    expect(g.reshapeTo(x, [2, 3])).toBe(x);
    expect(g.concat0([x])).toBe(x);
    await expectError(() => g.gatherInt(x, 6), "IndexOutOfRange");
    await expectError(() => g.concat0([]), "InvalidGraph");
    await expectError(() => g.concat0([x, g.constant([[1, 2]])], { encode: true }), "DimensionMismatch");
    await expectError(() => g.gatherInt(g.input("open", "float32", ["n"]), 0, { encode: true }), "DimensionMismatch");
    await expectError(() => g.divFloat(g.input("bytes", "uint8", [1]), 255), "InvalidDType", "Cast it");
  });
});
