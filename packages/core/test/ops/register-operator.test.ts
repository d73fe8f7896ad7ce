import { loadModel, makeVariableProfileTable, optimizeModelData, registerOperator } from "@sardonyx/core";
import { expect, test } from "vitest";
import { dataOf, expectError, f32, testBackend } from "../support/models.ts";
import { floats } from "../support/operators.ts";

const repeat = {
  name: "Repeat",
  domain: "example",
  infer({ inputs: [{ dtype, dims }], attributes }) {
    if (dims.length !== 1) throw new Error("it takes a vector");
    return [{ dtype, dims: [typeof dims[0] === "number" ? dims[0] * attributes.int("times") : null] }];
  },
  kernel({ inputs: [x], attributes }) {
    const data = Array.from({ length: attributes.int("times") }, () => [...x.data]).flat();
    return [{ dtype: x.dtype, dims: [data.length], data: f32(...data) }];
  },
};
const using = (dims) =>
  dataOf({
    inputs: { x: ["float32", dims] },
    nodes: ["a = Neg(x)", ["b = example.Repeat(a)", { times: 2 }], "y = Abs(b)"],
  });

test("a user's operator is inferred, and runs on reference among nodes that run elsewhere", async () => {
  registerOperator(repeat);
  expect(makeVariableProfileTable([], ["y"], using([3])).getDims("y")).toEqual([6]);
  testBackend("engine", { refuses: ({ domain }) => domain !== "" });
  const model = await loadModel(using(["n"]), { config: { backends: ["engine"] } });
  expect((await model.infer({ x: [1, 2] })).y.data).toEqual(f32(1, 2, 1, 2));
  expect(model.placement.map(({ backend }) => backend)).toEqual(["engine", "reference", "engine"]);
});

test.each([
  [true, 0],
  [false, 1],
])("with pure %s, folding leaves %i nodes", (pure, count) => {
  registerOperator({ ...repeat, pure });
  const data = dataOf({ weights: { w: floats([1], [4]) }, nodes: [["y = example.Repeat(w)", { times: 3 }]] });
  optimizeModelData(data, makeVariableProfileTable([], ["y"], data));
  expect(data.graph.nodes).toHaveLength(count);
});

test("its faults name the node", async () => {
  const run = async (changes, dims = [1]) => {
    registerOperator({ ...repeat, ...changes });
    return (await loadModel(using(dims), { backend: "reference" })).infer({ x: [1] });
  };
  await expectError(() => run({}, [1, 1]), "FailedToConfigureOperator", '"b_node"', "it takes a vector");
  await expectError(() => run({ kernel: ({ inputs }) => inputs }), "DimensionMismatch", '"b_node"', "[2], but got [1]");
  await expectError(() => run({ kernel: () => undefined }), "FailedToConfigureOperator", "kernel gave undefined");
  await expectError(() => run({ kernel: async () => [] }), "FailedToConfigureOperator", "async");
});

test("a definition is checked", async () => {
  await expectError(() => registerOperator({ ...repeat, name: "" }), "StdError", "name");
  await expectError(() => registerOperator({ ...repeat, kernel: undefined }), "StdError", '"kernel"');
  await expectError(
    () => registerOperator({ ...repeat, name: "Relu", domain: "ai.onnx" }),
    "SameNamedVariableAlreadyExist",
    "built in",
  );
});
