import { loadModel } from "@sardonyx/core";
import { describe, expect, test } from "vitest";
import { dtypeInfo, tensorOf } from "../../src/tensor/index.ts";
import { dataOf, testBackend } from "../support/models.ts";

async function answer(spec, x, options = { backend: "reference" }) {
  const { y } = await (await loadModel(dataOf(spec), options)).infer({ x });
  return [...y.data];
}

describe.each([
  ["float16", 2048],
  ["bfloat16", 256],
])("%s, whose neighbours of %i lie 2 apart,", (dtype, big) => {
  const inputs = { x: [dtype, [1]] };
  const weights = { one: tensorOf(dtype, [1], [1]), big: tensorOf(dtype, [1], [big]) };

  test.each([
    ["keeps float32 between nodes", ["a = Add(x, one)", "t = Transpose(a)", "y = Sub(t, x)"]],
    ["keeps it between folded nodes", ["a = Add(big, one)", "b = Sub(a, big)", "y = Min(b, x)"]],
    ["keeps it from a folded node to one that runs", ["a = Add(big, one)", "y = Sub(a, x)"]],
    ["keeps it through a folded reshape", ["a = Add(big, one)", "b = Squeeze(a)", "y = Sub(b, x)"]],
    ["keeps it in a node that only folding runs", ["a = Sum(big, one)", "y = Sub(a, x)"]],
  ])("%s", async (_, nodes) => {
    expect(await answer({ inputs, weights, nodes }, [big])).toEqual([1]);
  });

  test.each(["x", "wide"])("is rounded by a Cast of %s", async (source) => {
    const nodes = [[`a = Cast(${source})`, { to: dtypeInfo[dtype].code }], "y = Sub(a, big)"];
    const wide = tensorOf("float32", [1], [big + 1]);
    const spec = { inputs: { x: ["float32", [1]] }, weights: { ...weights, wide }, nodes };
    expect(await answer(spec, [big + 1])).toEqual([0]);
  });
});

test("a constant that float16 cannot hold is not folded into an infinity", async () => {
  const nodes = ["area = Mul(side, side)", "square = Mul(x, x)", "y = Div(square, area)"];
  const spec = { inputs: { x: ["float16", [1]] }, weights: { side: tensorOf("float16", [1], [300]) }, nodes };
  expect((await loadModel(dataOf(spec), { backend: "reference" })).placement).toHaveLength(3);
  expect(await answer(spec, [600])).toEqual([4]);
});

test("float16 crosses between backends in float32", async () => {
  const nodes = ["a = Mul(x, x)", ["y = Sqrt(a)", {}, { device: "other" }]];
  testBackend("other");
  const options = { backend: "composite", config: { backends: [{ type: "reference" }, { type: "other" }] } };
  expect(await answer({ inputs: { x: ["float16", [1]] }, nodes }, [600], options)).toEqual([600]);
});
