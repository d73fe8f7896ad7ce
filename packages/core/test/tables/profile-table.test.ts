import {
  loadModel,
  makeModel,
  makeModelDataFromONNX,
  makeVariableProfileTable,
  makeVariableProfileTableBuilder,
  optimizeModelData,
} from "@sardonyx/core";
import { describe, expect, test } from "vitest";
import { dataOf, expectError, f32, graphOf } from "../support/models.ts";
import { floats, int64s } from "../support/operators.ts";

const perceptron = () =>
  dataOf({
    inputs: { x: ["float32", ["batch", 2]], gain: ["float32", []], spare: ["float32", [1]] },
    weights: { w: floats([2, 3], [1, 0, -1, 0, 1, -1]) },
    nodes: ["product = MatMul(x, w)", "hidden = Relu(product)", "other = Neg(spare)", "y = Mul(hidden, gain)"],
  });
const oneRow = { name: "x", dims: [1, 2] };

describe("a profile table", () => {
  test("knows every value that its outputs need", () => {
    const table = makeVariableProfileTable([{ name: "x", dims: [4, 2] }], ["y"], perceptron());
    expect(["x", "w", "product", "y"].map((name) => table.getDims(name))).toEqual([
      [4, 2],
      [2, 3],
      [4, 3],
      [4, 3],
    ]);
    expect(table.getDType("hidden")).toBe("float32");
    expect(makeVariableProfileTable([], ["y"], perceptron()).getDims("y")).toEqual(["batch", 3]);
  });

  test("gives inner values and weights, and ignores the inputs that they do not need", async () => {
    const model = await loadModel(perceptron(), {
      backend: "reference",
      inputs: ["spare"],
      outputs: ["product", "w", "x"],
    });
    expect(model.inputs).toEqual([{ name: "x", type: "tensor(float)", dtype: "float32", dims: ["batch", 2] }]);
    const { product, w, x } = await model.infer({ x: [1, 2], gain: 5, spare: [0] });
    expect([product.data, w.dims, x.data]).toEqual([f32(1, 2, -3), [2, 3], f32(1, 2)]);
  });

  test("cuts at an inner value, whose type is inferred", async () => {
    const model = await loadModel(perceptron(), { backend: "reference", inputs: [oneRow, "product"] });
    expect(model.inputs.map(({ name, dims }) => [name, dims])).toEqual([
      ["product", [1, 3]],
      ["gain", []],
    ]);
    expect((await model.infer({ product: [1, -1, 2], gain: 3 })).y.data).toEqual(f32(3, 0, 6));
  });

  test("cuts below an operator that nothing knows, given the dtype", async () => {
    const data = dataOf({ inputs: { x: ["uint8", [9]] }, nodes: ["image = my.Decode(x)", "y = Neg(image)"] });
    await expectError(() => makeVariableProfileTable(["image"], ["y"], data), "InvalidDType", '"image"', "Give it");
    const model = await loadModel(data, {
      backend: "reference",
      inputs: [{ name: "image", dtype: "float32", dims: [2] }],
    });
    expect((await model.infer({ image: [1, 2] })).y.data).toEqual(f32(-1, -2));
  });

  test("feeds a weight, and pins an input to a copy of its value", async () => {
    const value = f32(2);
    const data = perceptron();
    const table = makeVariableProfileTable(["w", { name: "gain", value }], ["y"], data);
    value[0] = 100;
    const model = await makeModel(table, data, "reference");
    expect((await model.infer({ x: [1, 1], w: [1, 2, 3, 4, 5, 6] })).y.data).toEqual(f32(10, 14, 18));
    await expectError(() => model.writeBuffer("gain", [1]), "VariableNotFound", "pins it");
  });

  test("does not take a name that the file repeats to mean equal sizes", async () => {
    const data = dataOf({
      inputs: { a: ["float32", ["n"]], b: ["float32", ["n"]] },
      nodes: ["sa = Shape(a)", "sb = Shape(b)", "same = Equal(sa, sb)", "sum = Add(a, b)"],
      outputs: ["same", "sum"],
    });
    const feeds = { a: [1], b: [1, 2, 3] };
    const model = await loadModel(data, { backend: "reference" });
    expect(model.inputs.map(({ dims }) => dims)).toEqual([["n"], ["n"]]);
    const { same, sum } = await model.infer(feeds);
    expect([same.data[0], sum.data]).toEqual([0, f32(2, 3, 4)]);

    const optimized = data.clone();
    optimizeModelData(optimized, makeVariableProfileTable([], ["same", "sum"], optimized));
    expect(optimized.inputs.map(({ dims }) => dims)).toEqual([["n"], ["n"]]);
    expect((await (await loadModel(optimized, { backend: "reference" })).infer(feeds)).same.data[0]).toBe(0);

    const bound = await loadModel(data, {
      backend: "reference",
      inputs: ["a", "b"].map((name) => ({ name, dims: ["n"] })),
    });
    await expectError(
      () => bound.infer(feeds),
      "DimensionMismatch",
      '"n" is 1 on axis 0 of "a", but 3 on axis 0 of "b"',
    );
  });

  test("`dims` fixes the named dimensions and leaves the others loose", async () => {
    const data = dataOf({
      inputs: { a: ["float32", ["batch", "n"]], b: ["float32", ["batch", "n"]] },
      nodes: [["y = Concat(a, b)", { axis: 1 }]],
    });
    const model = await loadModel(data, { backend: "reference", dims: { batch: 1 } });
    expect((await model.infer({ a: [1], b: [2, 3] })).y.dims).toEqual([1, 3]);
    await expectError(() => loadModel(data, { dims: { bach: 1 } }), "VariableNotFound", '"bach"', '"batch"');
    await expectError(() => loadModel(data, { dims: { batch: 1.5 } }), "DimensionMismatch", '"batch"', "1.5");
  });

  test("raises a branch's shape error only when the branch is taken", async () => {
    const branches = (outer) => ({
      then_branch: graphOf({ outer, nodes: ["good = Neg(x)"] }),
      else_branch: graphOf({ outer, weights: { three: floats([3], [1, 2, 3]) }, nodes: ["bad = Add(x, three)"] }),
    });
    const data = dataOf({ inputs: { x: ["float32", [2]], which: ["bool", []] }, nodes: [["y = If(which)", branches]] });
    const model = await loadModel(data, { backend: "reference" });
    await expectError(() => model.infer({ x: [1, 2], which: false }), "DimensionMismatch", '"bad_node"');
    expect((await model.infer({ x: [1, 2], which: true })).y.data).toEqual(f32(-1, -2));
  });

  test("can be made a profile at a time", async () => {
    const builder = makeVariableProfileTableBuilder()
      .addInputProfile("x", "float32", [5, 2])
      .addOutputProfile("hidden", "float32");
    expect(builder.build(perceptron()).getDims("hidden")).toEqual([5, 3]);
    await expectError(() => builder.addOutputProfile("hidden"), "SameNamedVariableAlreadyExist", '"hidden"');
  });

  test.each([
    [[{ name: "z" }], ["y"], "VariableNotFound", 'The input "z" is not a value'],
    [[], ["hiden"], "VariableNotFound", 'nearest names are "hidden"'],
    [["x", "x"], ["y"], "SameNamedVariableAlreadyExist", '"x" is listed twice'],
    [[], [], "StdError", "at least one output"],
    ["x", ["y"], "StdError", "must be an array"],
    [[null], ["y"], "StdError", "input 0 is null"],
    [[{ name: "x", shape: [1, 2] }], ["y"], "StdError", 'unknown key "shape"'],
    [[{ name: "x", dtype: "float" }], ["y"], "InvalidDType", 'unknown dtype "float"'],
    [[{ name: "x", dtype: "int32" }], ["y"], "InvalidDType", "float32 in the graph, but the table gives int32"],
    [[], [{ name: "y", dtype: "int64" }], "InvalidDType", "the table gives int64"],
    [[{ name: "x", dims: [-1, 2] }], ["y"], "DimensionMismatch", "has -1 in its dims"],
    [[{ name: "x", dims: [1, 5] }], ["y"], "DimensionMismatch", 'MatMul node "product_node"'],
    [[{ name: "x", dims: new Array(40).fill(1) }], ["y"], "LimitExceeded", "limits.rank"],
    [[{ name: "gain", value: [1, 2] }], ["y"], "DimensionMismatch", 'pinned input "gain"'],
    [[{ name: "gain", value: 1, feedback: "y" }], ["y"], "StdError", "cannot also be state"],
    [[{ name: "gain", initial: 1 }], ["y"], "StdError", "no feedback"],
    [[{ name: "x", feedback: "y" }], ["y"], "DimensionMismatch", "give `initial`"],
    [[{ ...oneRow, feedback: "y" }], ["y"], "DimensionMismatch", 'its feedback "y" is float32[1,3]'],
    [[{ ...oneRow, feedback: "nothing" }], ["y"], "VariableNotFound", '"nothing"'],
  ])("refuses %j with %j", async (inputs, outputs, code, message) => {
    await expectError(() => makeVariableProfileTable(inputs, outputs, perceptron()), code, message);
  });

  test("says what is wrong with a name or an argument", async () => {
    const table = makeVariableProfileTable([], ["y"], perceptron());
    await expectError(() => table.getDims("other"), "VariableNotFound", "do not need");
    await expectError(() => table.getDType("Y"), "VariableNotFound", 'nearest names are "y"');
    await expectError(() => makeVariableProfileTable([], ["y"], Promise.resolve()), "StdError", "await");
    await expectError(() => makeModel(perceptron(), table), "StdError", "VariableProfileTable");
    await expectError(() => loadModel(perceptron(), { threads: 2 }), "StdError", 'no option "threads"', '"config"');
    await expectError(() => loadModel(perceptron(), "jit"), "StdError", "options");
  });
});

describe("optimizeModelData", () => {
  const pinned = { name: "gain", value: 2 };
  function specialized(inputs = [oneRow, pinned]) {
    const data = perceptron();
    const table = makeVariableProfileTable(inputs, ["y"], data);
    optimizeModelData(data, table);
    return { data, table };
  }

  test("specialises in place, and the result builds, saves and takes an equal table", async () => {
    const { data, table } = specialized();
    expect(data.inputs.map(({ name, dims }) => [name, dims])).toEqual([["x", [1, 2]]]);
    const models = [
      await makeModel(table, data, "reference"),
      await makeModel(makeVariableProfileTable([oneRow, pinned, "spare"], ["y"], data), data, "reference"),
      await makeModel(makeVariableProfileTable([oneRow, pinned], ["y"], perceptron()), data.clone(), "reference"),
      await loadModel(await makeModelDataFromONNX(data.toONNX()), { backend: "reference" }),
    ];
    for (const model of models) expect((await model.infer({ x: [1, 2] })).y.data).toEqual(f32(2, 4, 0));
  });

  test("folds the arithmetic of fixed shapes", () => {
    const data = dataOf({
      inputs: { x: ["float32", ["n", 6]] },
      weights: { two: int64s([2, 1]) },
      nodes: ["shape = Shape(x)", "wider = Mul(shape, two)", "y = Expand(x, wider)"],
    });
    optimizeModelData(data, makeVariableProfileTable([{ name: "x", dims: [1, 6] }], ["y"], data));
    expect(data.graph.nodes.map(({ op }) => op)).toEqual(["Expand"]);
  });

  test("is not needed, and building leaves the data as it is", async () => {
    const data = perceptron();
    const { graph } = data;
    await loadModel(data, { backend: "reference", inputs: [oneRow, pinned] });
    expect(data.graph).toBe(graph);
  });

  test.each([
    [[{ name: "x", dims: [2, 2] }], ["y"], "DimensionMismatch", "was float32[1,2], and here it is float32[2,2]"],
    [[{ name: "x", dtype: "float64" }], ["y"], "InvalidDType", "here it is float64"],
    [[{ name: "gain", value: 3 }], ["y"], "InvalidGraph", "pinned to another value"],
    [["gain"], ["y"], "InvalidGraph", "was pinned, and here it is not"],
    [[{ name: "x", value: [1, 2] }], ["y"], "InvalidGraph", "was not pinned"],
    [["hidden"], ["y"], "InvalidGraph", 'not cut at "hidden"'],
    [[], ["other"], "VariableNotFound", '"other" is gone'],
  ])("refuses a later table of %j and %j", async (inputs, outputs, code, message) => {
    await expectError(
      () => makeVariableProfileTable(inputs, outputs, specialized().data.clone()),
      code,
      "optimizeModelData",
      message,
    );
  });

  test("refuses a table that was made before it", async () => {
    const unpinned = makeVariableProfileTable([oneRow], ["y"], perceptron());
    await expectError(() => makeModel(unpinned, specialized().data, "reference"), "InvalidGraph", "was pinned");
    await expectError(
      () => makeModel(unpinned, specialized([oneRow, "hidden"]).data, "reference"),
      "InvalidGraph",
      'was cut at "hidden"',
    );
  });
});
