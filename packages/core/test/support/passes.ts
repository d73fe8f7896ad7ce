import { expect } from "vitest";
import { defaultLimits } from "../../src/errors/index.ts";
import { Graph, inputValue } from "../../src/graph/index.ts";
import { loadKernels } from "../../src/ops/index.ts";
import { Composer } from "../../src/passes/composer.ts";
import { Run } from "../../src/reference/run.ts";
import { elementCount, isFloat, tensorOf, tensorType, toNumbers, typeOfValue } from "../../src/tensor/index.ts";

/** Uneven values between -2 and 2, the same for the same seed. */
export function noise(dims, seed = 1, dtype = "float32") {
  const values = Array.from(
    { length: elementCount(dims) },
    (_, i) => 2 * Math.sin(12.9898 * seed + 7.233 * i * (i + 1)),
  );
  return tensorOf(dtype, dims, isFloat(dtype) ? values : values.map((value) => Math.round(20 * (value + 2))));
}

/**
 * A graph with feeds for it. `build` gets a Composer and `input`, which takes a tensor or its dims, and the dims to
 * declare if they are not the tensor's own.
 */
export function sample(build, opset = 21) {
  const g = new Composer({ opset });
  const [inputs, feeds] = [[], []];
  const input = (given, declared) => {
    const feed = Array.isArray(given) ? noise(given, feeds.length + 1) : given;
    inputs.push(inputValue(`x${feeds.length}`, declared ? tensorType(feed.dtype, declared) : typeOfValue(feed)));
    feeds.push(feed);
    return inputs.at(-1);
  };
  const outputs = [build(g, input)].flat();
  return { graph: new Graph({ inputs, outputs }), feeds };
}

export async function runGraph(graph, feeds) {
  await loadKernels(graph.allNodes());
  return new Run(defaultLimits).graph(graph, feeds);
}

/** Without the Identity that keeps an output's name. */
export const opsOf = (graph) => graph.allNodes().flatMap(({ op }) => (op === "Identity" ? [] : op));

/** Checks that `changed` has the outputs of the sample's graph, by name, dtype, dims and value. */
export async function expectSameOutputs({ graph, feeds }, changed, tolerance = 1e-5) {
  expect(changed.outputs.map(({ name }) => name)).toEqual(graph.outputs.map(({ name }) => name));
  const [expected, actual] = [await runGraph(graph, feeds), await runGraph(changed, feeds)];
  expected.forEach((tensor, i) => {
    expect([actual[i].dtype, actual[i].dims]).toEqual([tensor.dtype, tensor.dims]);
    const wanted = toNumbers(tensor);
    const isClose = (value, at) =>
      Number.isFinite(wanted[at]) && Math.abs(value - wanted[at]) <= tolerance * (1 + Math.abs(wanted[at]));
    expect(toNumbers(actual[i]).map((value, at) => (isClose(value, at) ? wanted[at] : value))).toEqual(wanted);
  });
}
