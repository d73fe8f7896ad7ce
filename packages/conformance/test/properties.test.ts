import { makeModelData, registerBackend } from "@sardonyx/core";
import { inputValue, optimizeGraph, range, tensorType, transformGraph } from "@sardonyx/core/internal";
import { describe, expect, it } from "vitest";
import { evaluateGraph } from "../src/generate/index.ts";
import { checkGenerated, compareValues, generateCase, generatedKinds, runCase } from "../src/index.ts";
import loweredBackend from "./support/lowered-backend.ts";
import { runOnEngine } from "./support/onnxruntime.ts";

registerBackend(loweredBackend);

/** The graph inferred again with some of its inputs' dims named or unknown, and the size behind each name. */
function withOpenDims(graph, seed) {
  const sizes = new Map();
  const opened = (input, i) =>
    input.dims.map((size, axis) => {
      const name = `${input.name}_${axis}`;
      sizes.set(name, size);
      return [size, name, name, null][(seed + i + axis) % 4];
    });
  const bindings = new Map(
    graph.inputs.map((input, i) => [input, inputValue(input.name, tensorType(input.dtype, opened(input, i)))]),
  );
  return { graph: transformGraph(graph, { bindings }), sizes };
}

function differences({ dataSets, tolerance }, results) {
  return dataSets.flatMap(({ outputs }, i) =>
    Object.keys(outputs).flatMap((name) => compareValues(results[i][name], outputs[name], tolerance) ?? []),
  );
}

describe.each(generatedKinds)("%s", (kind) => {
  const seeds = kind.endsWith("Network") ? 25 : 5;
  const cases = () => Promise.all(range(seeds).map((seed) => generateCase(kind, seed)));

  it("has the inferred types at run time", async () => {
    for (const { name, data, dataSets } of await cases()) {
      for (const [value, { dtype, dims }] of await evaluateGraph(data.graph, dataSets[0].inputs)) {
        expect([value.dtype, value.dims], `${name} ${value.name}`).toEqual([dtype, dims]);
      }
    }
  });

  it("infers nothing false from open dims", async () => {
    for (const [seed, { name, data, dataSets }] of (await cases()).entries()) {
      const { graph, sizes } = withOpenDims(data.graph, seed);
      for (const [value, { dims }] of await evaluateGraph(graph, dataSets[0].inputs)) {
        const claimed = value.dims?.map((dim, axis) => (dim === null ? dims[axis] : (sizes.get(dim) ?? dim)));
        expect(claimed ?? dims, `${name} ${value.name}`).toEqual(dims);
      }
    }
  });

  it("gives the same outputs once optimised, for fixed dims and for open ones", async () => {
    expect(await checkGenerated(kind, { backend: "reference" }, seeds)).toEqual([]);
    for (const [seed, testCase] of (await cases()).entries()) {
      const data = makeModelData(optimizeGraph(withOpenDims(testCase.data.graph, seed).graph));
      expect(await runCase({ ...testCase, data }, { backend: "reference" })).toEqual({
        name: testCase.name,
        status: "passed",
      });
    }
  });

  it("gives the same outputs once lowered", async () => {
    expect(await checkGenerated(kind, { backend: "lowered" }, seeds)).toEqual([]);
  });

  it("gives onnxruntime's outputs", async () => {
    let compared = 0;
    for (const testCase of await cases()) {
      const results = await runOnEngine(testCase);
      if (results === undefined) continue;
      expect(differences(testCase, results), testCase.name).toEqual([]);
      compared++;
    }
    expect(compared).toBeGreaterThan(0);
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
