// A fault of the compiler is made by hand, between its last stage and the check, to show that the check stops it.
import { checkBounds } from "@sardonyx/compiler/native";
import { withOpenDims } from "@sardonyx/conformance";
import { loadModel } from "@sardonyx/core";
import { tensorOf } from "@sardonyx/core/kit";
import { describe, expect, test, vi } from "vitest";
import { load } from "../../compiler/src/program/expression.ts";
import { withViews } from "../../compiler/src/program/steps.ts";
import { plus, times } from "../../compiler/src/sizes/size.ts";
import { sketchModel } from "../../compiler/test/support.ts";
import "./support.ts";

vi.mock("@sardonyx/compiler/native", async (original) => {
  const actual = await original();
  return { ...actual, checkBounds: vi.fn(actual.checkBounds) };
});
const check = checkBounds.getMockImplementation();
const OUTSIDE = "would reach outside its memory";

describe("with fixed sizes", () => {
  const region = { id: 0, dtype: "float32", length: 24, role: "scratch" };
  const row = { region, offset: 0, dims: [6], strides: [1] };
  const copy = (output, source = row) => ({ kind: "map", nodes: ["n"], output, value: load(source), reduced: [] });
  const bands = (view, count, more = {}) => ({
    kind: "bands",
    nodes: [],
    counts: [count],
    body: [copy(view)],
    ...more,
  });
  const banded = { ...row, bandStrides: [6] };

  // Each makes a step that just fits, and with 1 a step that goes too far.
  test.each([
    ["a store", (more) => copy({ ...row, offset: 18 + more })],
    ["a load", (more) => copy(row, { ...row, offset: 18 + more })],
    ["an offset before the start", (more) => copy({ ...row, offset: 0 - more })],
    ["a stride that goes back", (more) => copy({ ...row, offset: 5 - more, strides: [-1] })],
    ["an outer axis", (more) => copy({ ...row, dims: [4, 6], strides: [6 + more, 1] })],
    ["an empty view", (more) => copy({ ...row, offset: 99, dims: [more] })],
    ["an operand", (more) => ({ ...copy(row), kind: "product", left: row, right: { ...row, dims: [24 + more] } })],
    [
      "the last round",
      (more) => ({ kind: "repeat", nodes: [], count: 4 + more, body: [copy({ ...row, advance: 6 })] }),
    ],
    [
      "a loop's condition",
      (more) => ({ kind: "repeat", nodes: [], count: 2, body: [], condition: { ...row, offset: 18 + more } }),
    ],
    ["the last band", (more) => bands(banded, 4 + more)],
    ["a narrower last band", (more) => bands(banded, 4, { lastBody: [copy({ ...banded, dims: [6 + more] })] })],
    ["the last thread's part", (more) => bands({ ...row, threadStride: 9 + more }, 8, { isShared: true })],
  ])("the check holds %s to its region", (_, stepWith) => {
    check({ steps: [stepWith(0)] }, 3);
    expect(() => check({ steps: [stepWith(1)] }, 3)).toThrow(OUTSIDE);
  });
});

describe("a model whose program reads too far", () => {
  const { data: fixed } = sketchModel((s) => ({ y: s.op("Neg", [s.input("float32", [7])]) }));
  const open = withOpenDims(fixed, [7], false);
  const ones = (length) => ({ input0: tensorOf("float32", [length], new Array(length).fill(1)) });

  function loadWith(data, change) {
    checkBounds.mockImplementationOnce(({ steps, inputs, sizes }, threads) => {
      const changed = (view) => (view.region === inputs[0].region ? { ...view, ...change(view) } : view);
      check({ steps: steps.map((step) => withViews(step, changed)), sizes }, threads);
    });
    return loadModel(data, { backend: "jit-native" });
  }

  test("does not build", async () => {
    await expect(loadWith(fixed, () => ({ offset: 1 }))).rejects.toThrow(OUTSIDE);
  });

  test("with open sizes, runs only while it reads nothing", async () => {
    const model = await loadWith(open, () => ({ offset: 1 }));
    await expect(model.infer(ones(5))).rejects.toThrow(OUTSIDE);
    expect((await model.infer(ones(0))).y.dims).toEqual([0]);
  });

  test("for some sizes only, is stopped in just those runs", async () => {
    const model = await loadWith(open, ({ dims: [length] }) => ({ dims: [plus(times(length, 2), -8)] }));
    for (const length of [8, 9, 5, 100, 8]) {
      const outcome = await model.infer(ones(length)).catch(({ message }) => message);
      expect(outcome).toEqual(length > 8 ? expect.stringContaining(OUTSIDE) : { y: expect.anything() });
    }
  });
});
