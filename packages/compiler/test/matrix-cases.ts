// Products of bytes that reach every shape of a matrix unit's tiles. Generated graphs are mostly too small for it.
import { resizedFeeds, withOpenDims } from "@sardonyx/conformance";
import { loadModel } from "@sardonyx/core";
import { tensorOf } from "@sardonyx/core/kit";
import { expect } from "vitest";
import { sketchModel } from "./support.ts";

const zero = (s, dtype, value) => s.constant(tensorOf(dtype, [], [value]));
const product = (s, dims, columns) =>
  s.op("MatMulInteger", [
    s.input("uint8", dims, [0, 255]),
    s.weight("int8", [dims.at(-1), columns], [-128, 127]),
    zero(s, "uint8", 7),
  ]);
const convolution = (dims, filters, attributes) => (s) =>
  s.op(
    "ConvInteger",
    [s.input("int8", dims, [-128, 127]), s.weight("int8", filters, [-128, 127]), zero(s, "int8", -3)],
    attributes,
  );

function withOutliers(s) {
  const weights = Array.from({ length: 128 * 40 }, (_, i) => (i % 2001 === 0 ? 255 : (i * 37) % 200));
  const operands = [s.input("uint8", [19, 128], [0, 255]), s.constant(tensorOf("uint8", [128, 40], weights))];
  return s.op("MatMulInteger", [...operands, zero(s, "uint8", 9), zero(s, "uint8", 100)]);
}

const throughLibrary = (s) => s.op("Atan", [s.op("Cast", [product(s, [21, 64], 35)], { to: 1 })]);

/** A title, a builder, whether the unit is used, and the sizes to leave open. */
export const MATRIX_CASES = [
  ["whole tiles", (s) => product(s, [64, 128], 64), true],
  ["halves of unequal height, and a part of a panel", (s) => product(s, [37, 96], 45), true],
  ["the least rows and depth, by few columns", (s) => product(s, [4, 16], 5), true],
  ["a depth that does not fill its last lane", (s) => product(s, [2, 9, 50], 33), true],
  ["a depth of a prime number of lanes", (s) => product(s, [20, 68], 40), false],
  ["three rows", (s) => product(s, [3, 64], 40), false],
  ["weights that need extra rows", withOutliers, true],
  ["sums that go on to the C library", throughLibrary, true],
  ["any number of rows", (s) => product(s, [63, 64], 40), true, [63]],
  ["a padded convolution", convolution([2, 16, 9, 18], [40, 16, 3, 3], { pads: [1, 1, 1, 1] }), true],
  ["a strided convolution of three channels", convolution([1, 3, 15, 41], [8, 3, 7, 7], { strides: [2, 2] }), true],
  ["a dilated convolution in groups", convolution([1, 48, 25], [6, 24, 3], { group: 2, dilations: [2] }), true],
  [
    "a convolution over any plane",
    convolution([1, 16, 37, 11], [20, 16, 3, 3], { pads: [1, 1, 1, 1] }),
    true,
    [37, 11],
  ],
];

/** Holds the backend's answers to reference's, at several sizes if any are open. */
export async function expectRightSums(build, open, options) {
  const sketch = sketchModel((s) => ({ y: build(s) }));
  const data = open ? withOpenDims(sketch.data, open, false) : sketch.data;
  const [model, reference] = await Promise.all(
    [options, { backend: "reference" }].map((each) => loadModel(data, each)),
  );
  for (const resize of open ? [(size) => size, () => 1, (size) => size + 6] : [(size) => size]) {
    const feeds = resizedFeeds(sketch.drawFeeds(), open ?? [], resize);
    const [{ y: actual }, { y: expected }] = [await model.infer(feeds), await reference.infer(feeds)];
    expect(actual.dims).toEqual(expected.dims);
    expect(actual.data.findIndex((each, i) => !(Math.abs(each - expected.data[i]) < 1e-6))).toBe(-1);
  }
  await model.dispose();
}
