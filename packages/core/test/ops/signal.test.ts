import { describe, expect, it } from "vitest";
import { range } from "../../src/ops/index.ts";
import { tensorOf, toNumbers } from "../../src/tensor/index.ts";
import { errorOf, floats, inferOp, int64s, open, runOp } from "../support/operators.ts";

const scalar = (value) => int64s([value], []);
const close = (values, digits = 5) => values.map((value) => expect.closeTo(value, digits));
const wave = (length) => range(length).map((i) => Math.sin(i * i) + 0.25);
const signal = (values) => tensorOf("float64", [1, values.length, 1], values);

function spectrum(values) {
  const sum = (k, part) => values.reduce((total, x, i) => total + x * part((-2 * Math.PI * k * i) / values.length), 0);
  return values.flatMap((_, k) => [sum(k, Math.cos), sum(k, Math.sin)]);
}

describe("DFT", () => {
  it.each([1, 2, 7, 12, 64, 101])(
    "follows its definition at length %i, and is undone by its inverse",
    async (length) => {
      const values = wave(length);
      const [whole] = await runOp("DFT", [signal(values)]);
      expect(toNumbers(whole)).toEqual(close(spectrum(values), 10));
      const [back] = await runOp("DFT", [whole], { inverse: 1 });
      expect(toNumbers(back)).toEqual(
        close(
          values.flatMap((value) => [value, 0]),
          10,
        ),
      );
      const [half] = await runOp("DFT", [signal(values)], { onesided: 1 });
      const [real] = await runOp("DFT", [half, scalar(length)], { onesided: 1, inverse: 1 });
      expect([real.dims, toNumbers(real)]).toEqual([[1, length, 1], close(values, 10)]);
    },
  );

  it("takes the axis 1 before opset 20, and the last of the signal since", () => {
    const dims = (opset) =>
      inferOp("DFT", [open("float32", ["n", 8, 6, 1])], { onesided: 1 }, { opset }).outputs[0].dims;
    expect([dims(17), dims(20)]).toEqual([
      ["n", 5, 6, 2],
      ["n", 8, 4, 2],
    ]);
  });

  it("refuses values that are neither real nor complex", async () => {
    expect((await errorOf(() => inferOp("DFT", [open("float32", [1, 8, 3])]))).message).toContain(
      "size 3 on its last axis",
    );
  });
});

describe("STFT", () => {
  it("transforms each windowed frame", async () => {
    const [values, window] = [wave(8), [1, 0.5, 2]];
    const [output] = await runOp("STFT", [signal(values), scalar(4), tensorOf("float64", [3], window)], {
      onesided: 0,
    });
    const frames = [0, 4].flatMap((start) => spectrum(window.map((weight, i) => weight * values[start + i])));
    expect([output.dims, toNumbers(output)]).toEqual([[1, 2, 3, 2], close(frames)]);
  });

  it("refuses a frame longer than the signal, and a step of 0", async () => {
    const failure = (step, length) =>
      errorOf(() => runOp("STFT", [signal(wave(4)), scalar(step), undefined, scalar(length)]));
    expect((await failure(1, 5)).message).toContain("a frame has 5 samples");
    expect((await failure(0, 2)).message).toContain("is 0, expected at least 1");
  });
});

describe("windows", () => {
  it.each([
    ["HannWindow", 4, 1, [0, 0.5, 1, 0.5]],
    ["HammingWindow", 3, 0, [0.08, 1, 0.08]],
    ["BlackmanWindow", 5, 0, [0, 0.34, 1, 0.34, 0]],
  ])("%s", async (op, size, periodic, values) => {
    expect(toNumbers((await runOp(op, [scalar(size)], { periodic }))[0])).toEqual(close(values));
  });

  it("MelWeightMatrix makes triangles within the spectrum", async () => {
    const matrix = (highest) =>
      runOp("MelWeightMatrix", [...[1, 16, 1600].map(scalar), floats([], [0]), floats([], [highest])]);
    expect(await matrix(800)).toEqual([floats([9, 1], [0, 0.5, 1, 0.5, 0, 0, 0, 0, 0])]);
    expect((await errorOf(() => matrix(1000))).message).toContain("expected one within 0 to 800 Hz");
  });
});
