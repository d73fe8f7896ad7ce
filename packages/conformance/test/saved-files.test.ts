import { makeModelData, makeModelDataFromONNX, makeVariableProfileTable, optimizeModelData } from "@sardonyx/core";
import { Draft, Graph, inputValue, tensorOf, tensorType } from "@sardonyx/core/kit";
import { describe, expect, test } from "vitest";
import { BOOL, fileOf, graphAttribute, INT64, node, value, weight } from "../../core/test/onnx/protos.ts";
import { openOnEngine } from "./support/onnxruntime.ts";

const floats = (dims, values) => tensorOf("float32", dims, values);
const flag = (on) => tensorOf("bool", [], [on]);

async function optimized(file, inputs = []) {
  const data = await makeModelDataFromONNX(file);
  optimizeModelData(data, makeVariableProfileTable(inputs, ["y"], data));
  return data;
}

async function answer(data, feeds) {
  const { run, release } = await openOnEngine(data);
  return [...(await run(feeds).finally(release)).y.data];
}

test("a Scan's body keeps a rank that only its file could tell", async () => {
  const body = {
    inputs: [value("row")],
    nodes: [node("Reshape", ["row", "shape"], ["shaped"])],
    outputs: [value("shaped", ["a", "b"])],
  };
  const attributes = [graphAttribute("body", body), { name: "num_scan_inputs", code: 2, int: 1 }];
  const file = fileOf({
    inputs: [value("x", [2, 2]), value("shape", ["rank"], INT64)],
    nodes: [node("Scan", ["x"], ["y"], { attributes })],
    outputs: [value("y", [2, "a", "b"])],
  });
  const feeds = { x: floats([2, 2], [1, 2, 3, 4]), shape: tensorOf("int64", [2], [2, 1]) };
  expect(await answer(await optimized(file), feeds)).toEqual([1, 2, 3, 4]);
});

describe("fixed dims that a subgraph cannot take leave a file that fails only when it runs:", () => {
  const branch = (last) => ({ nodes: [last], outputs: [value("y", ["n"])] });
  const choice = (taken, other) =>
    node("If", ["c"], ["y"], {
      attributes: [graphAttribute("then_branch", branch(taken)), graphAttribute("else_branch", branch(other))],
    });
  const [faulty, sound] = [node("Add", ["x", "three"], ["y"]), node("Identity", ["x"], ["y"])];
  const body = {
    inputs: [value("trip", [], INT64), value("going", [], BOOL), value("carried", ["n"])],
    nodes: [node("Add", ["carried", "three"], ["next"])],
    outputs: [value("going", [], BOOL), value("next", ["n"])],
  };

  test.each([
    ["a branch", choice(faulty, sound)],
    ["both branches of an inner If", choice(choice(faulty, faulty), sound)],
    ["a loop's body", node("Loop", ["", "c", "x"], ["y"], { attributes: [graphAttribute("body", body)] })],
  ])("%s", async (_, owner) => {
    const inputs = [value("x", ["n"]), value("c", [], BOOL)];
    const file = fileOf({ inputs, initializers: [weight("three", [1, 2, 3])], ...branch(owner) });
    const data = await optimized(file, [{ name: "x", dims: [2] }]);
    const x = floats([2], [5, 6]);
    expect(await answer(data, { x, c: flag(0) })).toEqual([5, 6]);
    await expect(answer(data, { x, c: flag(1) })).rejects.toThrow(/out of data bounds/);
  });
});

test("a branch returns an outer sequence in an opset whose Identity takes none", async () => {
  const [x, c] = [inputValue("x", tensorType("float32", [2])), inputValue("c", tensorType("bool", []))];
  const g = new Draft({ opset: 13 });
  const list = g.op("SequenceConstruct", [x, x]);
  const branch = new Graph({ inputs: [], nodes: [], outputs: [list] });
  const joined = g.op("ConcatFromSequence", [g.op("If", [c], { then_branch: branch, else_branch: branch })], {
    axis: 0,
  });
  const { outputs } = g.add({ op: "Neg", opset: 13, inputs: [joined], outputNames: ["y"] });
  const data = makeModelData(new Graph({ inputs: [x, c], outputs }));
  expect(await answer(data, { x: floats([2], [1, 2]), c: flag(1) })).toEqual([-1, -2, -1, -2]);
});
