import { makeModelData } from "@sardonyx/core";
import { Draft, Graph, inputValue, tensorType } from "@sardonyx/core/kit";
import { encode, joinChunks } from "@sardonyx/core/tooling";
import { expect, test } from "vitest";
import { measureCase } from "../src/latency/measure.ts";
import { node } from "../src/node-platform.ts";

const settings = {
  backends: ["reference", "wasm"],
  engines: Object.keys(node.engines),
  threads: 1,
  pin: ["y"],
  rounds: 2,
  turnMs: 1,
  warmUpMs: 1,
  unchecked: [],
};
const contenders = [...settings.backends, ...settings.engines];

const stored = (...values: number[]) =>
  joinChunks(
    encode("Tensor", {
      dims: [values.length],
      dtype: 1,
      rawData: new Uint8Array(Float32Array.from(values).buffer),
    }),
  );

async function measureSum(expected: number[], changes = {}) {
  const inputs = ["x", "y"].map((name) => inputValue(name, tensorType("float32", ["n"])));
  const graph = new Graph({ inputs, outputs: [new Draft({ opset: 21 }).op("Add", inputs)] });
  const files = new Map([
    ["model.onnx", await makeModelData(graph).toONNX()],
    ["test_data_set_0/input_0.pb", stored(1, 2)],
    ["test_data_set_0/input_1.pb", stored(10, 20)],
    ["test_data_set_0/output_0.pb", stored(...expected)],
  ]);
  return measureCase("sum", files, { ...settings, ...changes }, node);
}

test("every backend and engine gets a sample in each round", async () => {
  const { samples, failures, group } = await measureSum([11, 22]);
  expect(failures).toEqual({});
  expect(group).toBe("small float");
  for (const name of contenders) expect(samples[name]).toHaveLength(2);
});

test("a wrong answer is reported and not timed", async () => {
  const { samples, failures } = await measureSum([11, 23]);
  expect(samples).toEqual({});
  for (const name of contenders) expect(failures[name]).toContain("is 22, expected 23");
});

test("a case that is named as unchecked is timed whatever its answer", async () => {
  const { samples } = await measureSum([11, 23], { engines: [], unchecked: ["sum"] });
  expect(Object.keys(samples)).toEqual(settings.backends);
});

test("what follows a backend's slash is given to it as its instruction set", async () => {
  const { failures } = await measureSum([11, 22], { backends: ["jit-native/mmx"], engines: [] });
  expect(failures["jit-native/mmx"]).toContain(`"mmx" for "instructionSet"`);
});
