import "../src/node.ts";
import { compareValues, Random, Sketch } from "@sardonyx/conformance";
import { loadModel, makeModelData, registerBackend } from "@sardonyx/core";
import { Graph } from "@sardonyx/core/internal";
import { expect } from "vitest";
import { jitBackend } from "../src/backend.ts";

/** jit with every step cut into bands and shared among threads, as only the steps of large models otherwise are. */
export const FINE_JIT = "fine-jit";
const grain = { cacheBytes: 256, leastSharedStep: 1, leastSharedRun: 1 };
registerBackend({
  ...jitBackend,
  name: FINE_JIT,
  parseConfig: (json) => ({ ...jitBackend.parseConfig(json), grain, cores: 3 }),
});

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
export async function expectLikeReference({ data, drawFeeds }, options = {}, relative?) {
  const model = await loadModel(data, { backend: "jit", ...options });
  const reference = await loadModel(data, { backend: "reference" });
  for (const feeds of [drawFeeds(), drawFeeds()]) {
    expectClose(await model.infer(feeds), await reference.infer(feeds), relative);
  }
  return model;
}

/** The text of each stage of the compiler. */
export async function stagesOf({ data }, options = {}) {
  const stages = {};
  const jitTrace = (stage, text) => Object.assign(stages, { [stage]: text });
  await (await loadModel(data, { backend: "jit", resources: { jitTrace }, ...options })).dispose();
  return stages;
}

export function convolution(s, x, channels, size = 3, attributes = {}) {
  const bound = Math.sqrt(3 / (x.dims[1] * size * size));
  const weights = s.weight("float32", [channels, x.dims[1], size, size], [-bound, bound]);
  const pads = Array(4).fill((size - 1) >> 1);
  return s.op("Conv", [x, weights, s.weight("float32", [channels])], { pads, ...attributes });
}

/** A recurrent cell: `next` is meant to feed `input1`. */
export const cell = () =>
  sketchModel((s) => {
    const [x, state] = [s.input("float32", [1, 5]), s.input("float32", [1, 5])];
    const next = s.op("Tanh", [s.op("Add", [x, s.op("MatMul", [state, s.weight("float32", [5, 5])])])]);
    return { y: s.op("Neg", [next]), next };
  });
