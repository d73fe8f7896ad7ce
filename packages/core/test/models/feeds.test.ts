import { GraphBuilder, loadModel, makeModelBuilder, makeVariableProfileTable } from "@sardonyx/core";
import { describe, expect, test } from "vitest";
import { dataOf, expectError, f32 } from "../support/models.ts";

const negation = (dims) => dataOf({ inputs: { x: ["float32", dims] }, nodes: ["y = Neg(x)"] });
const load = (dims, options = {}) => loadModel(negation(dims), { backend: "reference", ...options });

function detach(array) {
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

/** Each hands a feed to an input of these dims. */
const waysIn = Object.entries({
  infer: async (dims, x) => (await load(dims)).infer({ x }),
  "a fork's infer": async (dims, x) => (await (await load(dims)).fork()).infer({ x }),
  writeBuffer: async (dims, x) => (await load(dims)).writeBuffer("x", x),
  "a pin": (dims, value) => load(dims, { inputs: [{ name: "x", value }] }),
  "a state's start": (dims, initial) => load(dims, { inputs: [{ name: "x", feedback: "y", initial }] }),
});

describe("a feed's shape", () => {
  const data = f32(1, 2, 3, 4, 5, 6);

  test("may be [1] for a scalar, as in onnxruntime, and nothing else", async () => {
    const model = await load([]);
    expect((await model.infer({ x: { dims: [1], data: f32(2) } })).y).toEqual({
      dtype: "float32",
      dims: [],
      data: f32(-2),
    });
    await expectError(() => model.infer({ x: { dims: [1, 1], data: f32(2) } }), "DimensionMismatch", "[1,1]");
    await expectError(() => model.infer({ x: { dims: [1], data } }), "DimensionMismatch", "but got 6");
  });

  test.each(waysIn)("is checked by %s", async (_, feed) => {
    await expectError(() => feed([2, 3], { data, shape: [3, 2] }), "DimensionMismatch", "[2,3]", "[3,2]");
    await expectError(() => feed(["n", 3], { data, shape: [1, 3] }), "DimensionMismatch", "but got 6");
    await expectError(() => feed([2, 3], { data, shape: "2x3" }), "DimensionMismatch", "2x3");
    const both = { dtype: "float32", data, dims: [2, 3], shape: [3, 2] };
    await expectError(() => feed([2, 3], both), "DimensionMismatch", "the shape [3,2]");
  });

  test("settles open dims, and those of a builder's constant", async () => {
    expect((await (await load(["n", "m"])).infer({ x: { data, shape: [3, 2] } })).y.dims).toEqual([3, 2]);
    expect(new GraphBuilder().constant({ data, shape: [3, 2] }).dims).toEqual([3, 2]);
  });
});

describe("a detached array", () => {
  const expectRefusal = (action) => expectError(action, "StdError", "detached");

  test.each(waysIn)("is refused by %s", async (_, feed) => {
    for (const dims of [[2], ["n"], [0]]) {
      await expectRefusal(() => feed(dims, detach(f32(1, 2))));
      await expectRefusal(() => feed(dims, { dtype: "float32", dims: [0], data: detach(f32(1, 2)) }));
    }
    await expectRefusal(() => feed(["n", "m"], [detach(f32(1, 2))]));
  });

  test("is refused as a builder's constant", async () => {
    await expectRefusal(() => new GraphBuilder().constant(detach(f32(1))));
  });

  test.each(["x", "y"])("is refused as the buffer attached to %s, whenever it is detached", async (name) => {
    const data = negation([2]);
    const builder = () => makeModelBuilder(makeVariableProfileTable([], ["y"], data));
    await expectRefusal(() => builder().attachExternalBuffer(name, detach(f32(1, 2))));
    const buffer = f32(1, 2);
    const attached = builder().attachExternalBuffer(name, buffer);
    const model = await attached.build(data, "reference");
    detach(buffer);
    await expectRefusal(() => attached.build(data, "reference"));
    await expectRefusal(() => model.run());
    await expectRefusal(() => model.runSync());
    await expectRefusal(() => model.infer({ x: [1, 2] }));
    await expectRefusal(() => model.readBuffer(name));
    expect((await (await model.fork()).infer({ x: [1, 2] })).y.data).toEqual(f32(-1, -2));
  });

  test("is refused as state", async () => {
    const model = await load([2], { inputs: [{ name: "x", feedback: "y" }] });
    detach(model.getBuffer("x"));
    await expectRefusal(() => model.run());
    await expectRefusal(() => model.reset());
  });

  test("gives way to the next value where dims are open", async () => {
    const model = await load(["n"]);
    await model.infer({ x: f32(1, 2) });
    for (const name of ["x", "y"]) detach(model.getBuffer(name));
    await expectRefusal(() => model.run());
    expect((await model.infer({ x: f32(3, 4) })).y.data).toEqual(f32(-3, -4));
  });
});
