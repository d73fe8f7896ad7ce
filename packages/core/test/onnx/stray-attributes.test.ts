import { loadModel, makeModelDataFromONNX } from "@sardonyx/core";
import { expect, test } from "vitest";
import { expectError, f32 } from "../support/models.ts";
import { BOOL, fileOf, graphAttribute, node, value, weight } from "./protos.ts";

const int = (name) => ({ name, code: 2, int: 1 });
const relu = (name, input = "x") => node("Relu", [input], ["y"], { name: "culprit", attributes: [int(name)] });
const branch = (nodes) => ({ nodes, outputs: [value("y")] });
const choice = (nodes) =>
  node("If", ["c"], ["y"], {
    attributes: [
      graphAttribute("then_branch", branch([node("Neg", ["x"], ["y"])])),
      graphAttribute("else_branch", branch(nodes)),
    ],
  });
const alwaysTrue = node("Constant", [], ["c"], {
  attributes: [{ name: "value", code: 4, tensor: { dtype: BOOL, rawData: Uint8Array.of(1) } }],
});

function calling(nodes, call = {}) {
  const opsets = [{ version: 21 }, { domain: "local", version: 1 }];
  const definition = { name: "F", domain: "local", inputs: ["x"], outputs: ["y"], nodes, opsets };
  return fileOf(
    { nodes: [node("F", ["x"], ["y"], { domain: "local", ...call })] },
    { opsets, functions: [definition] },
  );
}

test.each([
  ["a node", fileOf({ nodes: [relu("slope")] })],
  ["a branch that is never taken", fileOf({ nodes: [alwaysTrue, choice([relu("slope")])] })],
  ["a branch's branch", fileOf({ nodes: [alwaysTrue, choice([choice([relu("slope")])])] })],
  ["a function", calling([relu("slope")])],
  ["a function's branch", calling([alwaysTrue, choice([relu("slope")])])],
])("a stray attribute in %s stops a build, but not reading or writing", async (_, file) => {
  const data = await makeModelDataFromONNX(file);
  for (const source of [data, data.toONNX()])
    await expectError(() => loadModel(source), "UnsupportedOperatorAttribute", "culprit", '"slope" in opset 21');
});

test("an attribute counts only in the opsets that have it", async () => {
  const nodes = [node("Shape", ["x"], ["y"], { attributes: [int("start")] })];
  const load = (version) => loadModel(fileOf({ nodes, outputs: [{ name: "y" }] }, { opsets: [{ version }] }));
  expect((await load(15)).outputs[0].dims).toEqual([0]);
  await expectError(() => load(14), "UnsupportedOperatorAttribute", '"start" in opset 14');
});

const normalized = node("LayerNormalization", ["x", "w"], ["y"], { attributes: [int("extra")] });

test.each([
  ["a name that starts with two underscores", fileOf({ nodes: [relu("__note")] }), f32(0, 1)],
  ["consumed_inputs", fileOf({ nodes: [relu("consumed_inputs")] }), f32(0, 1)],
  ["any on LayerNormalization", fileOf({ nodes: [normalized], initializers: [weight("w", [0, 0])] }), f32(0, 0)],
  ["any on a call", calling([node("Relu", ["x"], ["y"])], { attributes: [int("extra")] }), f32(0, 1)],
])("%s is let through", async (_, file, expected) => {
  const { y } = await (await loadModel(file, { backend: "reference" })).infer({ x: [-1, 1] });
  expect(y.data.map(Math.abs)).toEqual(expected);
});
