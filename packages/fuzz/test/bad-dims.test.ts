import { loadModel } from "@sardonyx/core";
import { tensorType } from "@sardonyx/core/kit";
import { describe, expect, test } from "vitest";
import { backends, dataOf, refusal, wave } from "./support.ts";

async function run(backend, type, x0, build) {
  return (await loadModel(dataOf([type], build), { backend })).infer({ x0 });
}

describe.each(backends)("on %s", (backend) => {
  test("an odd number of pads before a pool is refused", async () => {
    const build = (g, x) => g.op("MaxPool", [g.op("Pad", [x, g.ints(Array(9).fill(0))])], { kernel_shape: [2, 2] });
    const result = run(backend, tensorType("float32", null), wave([1, 1, 2, 2]), build);
    await expect(result).rejects.toMatchObject(refusal("DimensionMismatch"));
  });

  test.each([
    ["DepthToSpace", [2 ** 30, 2 ** 30, "n", 2 ** 30], (g, x) => g.op("DepthToSpace", [x], { blocksize: 1 })],
    ["Resize", [4, 2 ** 28, "n"], (g, x) => g.op("Resize", [x, undefined, undefined, g.ints([8])], { axes: [0] })],
  ])("%s with huge dims beside an open one is refused on purpose", async (_, dims, build) => {
    const result = run(backend, tensorType("float32", dims), wave(dims.map(() => 1)), build);
    await expect(result).rejects.toMatchObject({ code: expect.stringMatching(/DimensionMismatch|LimitExceeded/) });
  });
});
