import { defaultLimits } from "@sardonyx/core/tooling";
import { expect, test } from "vitest";
import { correctGraph } from "../src/restate/corrections/index.ts";
import { fenceHazards } from "../src/restate/fences/index.ts";
import { quantizedLayer, spelledNorm } from "./engine-faults.ts";
import { dataOf, tensor, wave } from "./models.ts";

test.each([
  [
    "arithmetic on shapes",
    tensor("float32", ["batch", "length"]),
    (g, x) => {
      const shape = g.op("Shape", [x]);
      const half = g.op("Div", [g.op("Add", [shape, g.ints([1])]), g.op("Min", [shape, g.ints([2])])]);
      return g.op("Max", [half, g.op("ReduceProd", [shape])]);
    },
  ],
  ["a quantized layer", tensor("uint8", ["batch", 3]), (g, x) => quantizedLayer(g, x, 2 ** -13)],
  ["a spelled LayerNormalization", tensor("float32", ["batch", 3]), (g, x) => spelledNorm(g, x, 2)],
  [
    "a 1×1 convolution with a stride of 2",
    tensor("float32", [1, 2, "height", "width"]),
    (g, x) => g.op("Conv", [x, g.constant(wave([2, 2, 1, 1]))], { strides: [2, 2], auto_pad: "SAME_UPPER" }),
  ],
])("%s reaches the engine as it is", (_, x, build) => {
  const { graph } = dataOf({ x }, (g, input) => ({ y: build(g, input) }));
  expect(fenceHazards(correctGraph(graph, defaultLimits), defaultLimits).toString()).toBe(graph.toString());
});
