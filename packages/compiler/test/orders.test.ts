// In which order values lie, and that answers do not depend on it.
import { withOpenDims } from "@sardonyx/conformance";
import { describe, expect, test } from "vitest";
import { axisOrder, footprint } from "../src/program/view.ts";
import { INTERPRETER } from "./interpreter/backend.ts";
import { convolution, expectLikeReference, sketchModel } from "./support.ts";

async function fusedSteps(model) {
  let steps = [];
  const observe = (stage) => {
    if (stage.name === "fusion") steps = stage.program.steps;
  };
  await expectLikeReference(model, { backend: INTERPRETER, config: { open: true }, resources: { observe } });
  return steps;
}

const affine = (s, length) => [s.weight("float32", [length], [0.5, 1.5]), s.weight("float32", [length])];

function normOfReshaped(s, x, shape) {
  const grouped = s.op("Reshape", [x, s.ints(shape)]);
  return s.op("InstanceNormalization", [grouped, ...affine(s, grouped.dims[1])]);
}

describe.each([
  ["the operator", (s, x) => s.op("GroupNormalization", [x, ...affine(s, 8)], { num_groups: 2 })],
  ["PyTorch's spelling", (s, x) => s.op("Reshape", [normOfReshaped(s, x, [0, 2, -1]), s.op("Shape", [x])])],
])("a group norm between convolutions, as %s", (_, groupNorm) => {
  test.each([
    ["fixed", []],
    ["open", [5, 6]],
  ])("stays channels-last with %s dims", async (_, openSizes) => {
    const { data, drawFeeds } = sketchModel((s) => {
      const x = convolution(s, s.input("float32", [2, 3, 5, 6]), 8, 1);
      return { y: convolution(s, groupNorm(s, x), 4, 1) };
    });
    const steps = await fusedSteps({ data: withOpenDims(data, openSizes, false), drawFeeds });
    const planes = steps.map(({ output }) => output).filter((view) => view?.dims.includes(8) && footprint(view) > 16);
    expect(planes.length).toBeGreaterThan(1);
    for (const view of planes) expect(view.dims[axisOrder(view).at(-1)]).toBe(8);
  });
});

test.each([
  ["whole channels", [2, 3, -1]],
  ["one group", [0, 1, -1]],
  ["groups that cut a channel", [0, 4, -1]],
  ["more groups than channels", [0, 12, -1]],
  ["another batch", [1, 3, -1]],
  ["a batch taken from the channels", [4, 3, -1]],
  ["two axes", [0, 3, 2, -1]],
])("an InstanceNormalization is right after a Reshape to %s", async (_, shape) => {
  const model = sketchModel((s) => ({ y: normOfReshaped(s, s.input("float32", [2, 6, 4, 5]), shape) }));
  await expectLikeReference(model, { backend: INTERPRETER });
});

test("a residual takes the order of the product that is added to it", async () => {
  const model = sketchModel((s) => {
    const x = s.op("Transpose", [s.op("Abs", [s.input("float32", [8, 6])])]);
    const layer = (input) => s.op("Add", [input, s.op("MatMul", [input, s.weight("float32", [8, 8])])]);
    return { y: layer(layer(x)) };
  });
  const products = (await fusedSteps(model)).filter(({ kind }) => kind === "product");
  expect(products.map(({ output }) => output.strides.at(-1))).toEqual([1, 1]);
});
