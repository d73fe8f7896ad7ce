import "@sardonyx/backend-cpu-native";
import "@sardonyx/backend-wasm";
import { readFileSync } from "node:fs";
import { compileAheadOfTime } from "@sardonyx/backend-jit";
import { listNodeAttributes, loadModel, makeModelDataFromONNX, makeVariableProfileTable } from "@sardonyx/core";
import { describe, expect, onTestFinished, test } from "vitest";
import * as releasedLoader from "./released/compiled-1/model.mjs";

const released = (name) => readFileSync(new URL(`released/${name}`, import.meta.url));
const open = () => makeModelDataFromONNX(released("metadata-v1.onnx"));

/** `run` gives the outputs for an `x`. */
async function expectAnswers(run, reset) {
  const answer = async (x) => {
    const { sum, runs } = await run(Float32Array.from(x));
    return [...sum.data, ...runs.data];
  };
  expect(await answer([1, 2, 3])).toEqual([32, 20, 1]);
  expect(await answer([1, 1, -1])).toEqual([32, 32, 2]);
  reset();
  expect(await answer([1, 0, 0])).toEqual([11, 22, 1]);
}

describe("an ONNX file with metadata v1", () => {
  const names = (values) => values.map(({ name }) => name);

  test.each([
    ["as it is", open],
    ["after it is saved again", async () => makeModelDataFromONNX((await open()).toONNX())],
  ])("has its devices, dependencies, variables and attributes %s", async (_, read) => {
    const { graph } = await read();
    const [product, active] = ["dense/product", "active"].map((name) => graph.value(name).producer);
    expect([product.device, active.device]).toEqual(["jit", "reference"]);
    expect(names(active.controlDependencies)).toEqual(["side"]);
    expect(names(graph.mutatedInputs)).toEqual(["total", "count"]);
    expect(graph.attributes.get("about")).toEqual({ title: "Größe ✓", sizes: [1, 2.5, null] });
    expect(names(graph.attributes.get("watched"))).toEqual(["active", "x"]);
    const { rate, sources } = Object.fromEntries(listNodeAttributes(graph, "dense/product"));
    expect([rate, names(sources)]).toEqual([0.25, ["x"]]);
  });

  test.each(["auto", "reference", "jit", "cpu-native", "wasm"])("runs on %s", async (backend) => {
    const model = await loadModel(await open(), { backend });
    onTestFinished(() => model.dispose());
    await expectAnswers(
      (x) => model.infer({ x }),
      () => model.reset(),
    );
  });
});

describe("a compiled module of format 1", () => {
  function expectCompiledAnswers(model) {
    const run = (x) => {
      model.inputs.x.data.set(x);
      model.run();
      return model.outputs;
    };
    return expectAnswers(run, model.reset);
  }

  test("runs with its own loader", async () => {
    await expectCompiledAnswers(await releasedLoader.load());
  });

  test("runs with the loader that is written today", async () => {
    const data = await open();
    const files = await compileAheadOfTime(makeVariableProfileTable([], ["sum", "runs"], data), data);
    const { instantiate } = await import(
      `data:text/javascript;base64,${Buffer.from(files["model.mjs"]).toString("base64")}`
    );
    const module = new WebAssembly.Module(released("compiled-1/model.wasm"));
    await expectCompiledAnswers(instantiate({ module, weights: released("compiled-1/model.weights") }));
  });
});
