import { makeModelData, registerBackend } from "@sardonyx/core";
import { inputValue, loadLowerings, range, tensorType, transformGraph } from "@sardonyx/core/kit";
import { lowerGraph, optimizeGraph } from "@sardonyx/core/tooling";
import { describe, expect, it } from "vitest";
import { extremeGenerators } from "../src/generate/extremes.ts";
import { halfFloatGenerators } from "../src/generate/half-floats.ts";
import { evaluateGraph } from "../src/generate/index.ts";
import { recentGenerators } from "../src/generate/recent.ts";
import { checkGenerated, compareValues, generateCase, generatedKinds, runCase, type TestCase } from "../src/index.ts";
import { engineFaultIn } from "./support/engine-faults.ts";
import loweredBackend from "./support/lowered-backend.ts";
import { runOnEngine } from "./support/onnxruntime.ts";

registerBackend(loweredBackend);

/** The graph inferred again with some of its inputs' dims named or unknown, and the size behind each name. */
function withOpenDims({ data: { graph }, dataSets }, seed) {
  const sizes = new Map();
  const opened = (input, i) =>
    dataSets[0].inputs[input.name].dims.map((size, axis) => {
      const name = `${input.name}_${axis}`;
      sizes.set(name, size);
      return [size, name, name, null][(seed + i + axis) % 4];
    });
  const bindings = new Map(
    graph.inputs.map((input, i) => [input, inputValue(input.name, tensorType(input.dtype, opened(input, i)))]),
  );
  return { graph: transformGraph(graph, { bindings }), sizes };
}

/** A Loop or a Scan that makes no trip cannot tell the open dims of what it would have stacked. */
const stacksTrips = ({ data }) =>
  data.graph.name === "NestedEmptyScan" ||
  data.graph.allNodes().some((node) => node.is("Loop") && node.outputs.length > node.inputs.length - 2);

/** The case's graph as it is and with open dims, where that keeps its meaning. */
function variantsOf(testCase, seed) {
  return stacksTrips(testCase) ? [testCase.data.graph] : [testCase.data.graph, withOpenDims(testCase, seed).graph];
}

/** The sizes that a run gave, where inference may leave dims open. */
const settled = (claimed, dims, sizes) =>
  claimed?.map((dim, axis) => (dim === null ? dims[axis] : (sizes.get(dim) ?? dim))) ?? dims;

function differences({ dataSets, tolerance }, results) {
  return dataSets.flatMap(({ outputs }, i) =>
    Object.keys(outputs).flatMap((name) => compareValues(results[i][name], outputs[name], tolerance) ?? []),
  );
}

/** Runs each graph's saved file in plain onnxruntime, and checks that at least one could be compared with its case. */
async function expectFilesToMatch(trials) {
  const outcomes = [];
  for (const { testCase, graph, form } of trials) {
    const label = `${testCase.name}, ${form}`;
    const { lacks, results } =
      engineFaultIn(graph, testCase) === undefined
        ? await runOnEngine({ ...testCase, data: makeModelData(graph) }).catch((error) => {
            throw new Error(`${label}: ${error.message}`);
          })
        : { lacks: "correctness" };
    if (results !== undefined) expect(differences(testCase, results), label).toEqual([]);
    outcomes.push(lacks ?? "nothing");
  }
  expect(outcomes).toContain("nothing");
}

describe.each(generatedKinds)("%s", (kind) => {
  const isNested = kind.startsWith("Nested");
  const dimsDependOnData = isNested || kind === "MicrosoftText";
  // These aim at what onnxruntime gets wrong, and at operators that it lacks or reads as an older ONNX did.
  const isBeyondEngine =
    kind === "NestedEmptyScan" || kind in { ...extremeGenerators, ...halfFloatGenerators, ...recentGenerators };
  const seeds = kind.endsWith("Network") || isNested ? 25 : 5;
  let generated: Promise<TestCase[]> | undefined;
  const cases = () => (generated ??= Promise.all(range(seeds).map((seed) => generateCase(kind, seed))));

  it("has the inferred types at run time", async () => {
    for (const { name, data, dataSets } of await cases()) {
      const { inputs } = dataSets[0];
      const sizes = new Map(
        data.inputs.flatMap(({ name, dims }) => dims.map((dim, axis) => [dim, inputs[name].dims[axis]])),
      );
      for (const [value, { dtype = null, dims = null }] of await evaluateGraph(data.graph, inputs)) {
        const claimed = dimsDependOnData ? settled(value.dims, dims, sizes) : value.dims;
        expect([value.dtype, claimed], `${name} ${value.name}`).toEqual([dtype, dims]);
      }
    }
  });

  it("infers nothing false from open dims", async () => {
    for (const [seed, testCase] of (await cases()).entries()) {
      if (stacksTrips(testCase)) continue;
      const { graph, sizes } = withOpenDims(testCase, seed);
      for (const [value, { dims }] of await evaluateGraph(graph, testCase.dataSets[0].inputs)) {
        expect(settled(value.dims, dims, sizes), `${testCase.name} ${value.name}`).toEqual(dims);
      }
    }
  });

  it("gives the same outputs once optimised, for fixed dims and for open ones", async () => {
    for (const [seed, testCase] of (await cases()).entries()) {
      for (const graph of variantsOf(testCase, seed)) {
        const result = await runCase(
          { ...testCase, data: makeModelData(optimizeGraph(graph)) },
          { backend: "reference" },
        );
        expect(result).toEqual({ name: testCase.name, status: "passed" });
      }
    }
  });

  it("gives the same outputs once lowered", async () => {
    expect(await checkGenerated(kind, { backend: "lowered" }, seeds)).toEqual([]);
  });

  it.skipIf(isBeyondEngine)("gives onnxruntime's outputs", async () => {
    await expectFilesToMatch(
      (await cases()).map((testCase) => ({ testCase, graph: testCase.data.graph, form: "as generated" })),
    );
  });

  it.skipIf(isBeyondEngine)("means the same to onnxruntime once optimised or lowered", async () => {
    const trials = [];
    for (const [seed, testCase] of (await cases()).entries()) {
      const variants = variantsOf(testCase, seed);
      const optimized = optimizeGraph(variants[seed % variants.length]);
      await loadLowerings(optimized.allNodes());
      trials.push({ testCase, graph: optimized, form: "optimised" });
      trials.push({ testCase, graph: lowerGraph(optimized), form: "lowered" });
    }
    await expectFilesToMatch(trials);
  });
});

describe("generateCase", () => {
  it("is decided by its kind and seed", async () => {
    const [first, again, other] = await Promise.all([3, 3, 4].map((seed) => generateCase("MixedNetwork", seed)));
    expect(again.dataSets).toEqual(first.dataSets);
    expect(await again.data.toONNX()).toEqual(await first.data.toONNX());
    expect(other.dataSets).not.toEqual(first.dataSets);
    expect(first.dataSets[1].inputs).not.toEqual(first.dataSets[0].inputs);
  });

  it("suggests kinds for an unknown one", async () => {
    await expect(generateCase("Convv", 0)).rejects.toThrow(/nearest names are "Conv"/);
  });
});
