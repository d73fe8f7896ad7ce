import { compareValues, Random, Sketch } from "@sardonyx/conformance";
import { loadModel, makeModelData } from "@sardonyx/core";
import { Graph } from "@sardonyx/core/kit";
import { expect } from "vitest";

/** `build` adds nodes to a sketch, and gives the outputs by name. */
export function sketchModel(build, seed = "model") {
  const sketch = new Sketch(new Random(seed));
  const outputs = Object.entries(build(sketch)).map(
    ([name, value]) =>
      sketch.add({ op: "Identity", domain: "", opset: 21, inputs: [value], outputNames: [name] }).outputs[0],
  );
  return {
    data: makeModelData(new Graph({ inputs: [...sketch.inputs.keys()], outputs })),
    drawFeeds: () => Object.fromEntries(Array.from(sketch.inputs, ([input, draw]) => [input.name, draw()])),
  };
}

export function expectClose(actual, expected, relative = 1e-4) {
  expect(Object.keys(actual)).toEqual(Object.keys(expected));
  const tolerance = { scale: "largest", relative, absolute: relative / 10 } as const;
  for (const name of Object.keys(expected)) {
    expect(compareValues(actual[name], expected[name], tolerance), name).toBeUndefined();
  }
}

/** Runs twice, since a second run shows what the first left behind. Gives the model. */
export async function expectLikeReference({ data, drawFeeds }, options, relative?) {
  const model = await loadModel(data, options);
  const reference = await loadModel(data, { backend: "reference" });
  for (const feeds of [drawFeeds(), drawFeeds()]) {
    expectClose(await model.infer(feeds), await reference.infer(feeds), relative);
  }
  return model;
}

export function convolution(s, x, channels, size = 3, attributes = {}) {
  const bound = Math.sqrt(3 / (x.dims[1] * size * size));
  const weights = s.weight("float32", [channels, x.dims[1], size, size], [-bound, bound]);
  const pads = Array(4).fill((size - 1) >> 1);
  return s.op("Conv", [x, weights, s.weight("float32", [channels])], { pads, ...attributes });
}
