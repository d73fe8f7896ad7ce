import type { GraphValue } from "../../../graph/index.ts";
import { poolWindow, range } from "../../../ops/index.ts";
import { elementCount, isFixed } from "../../../tensor/index.ts";
import { type Composer, dtypeOf, fixedDim, need, rankOf } from "../../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";
import { numbersOf } from "../../match.ts";
import { lpNorm } from "../arithmetic.ts";
import { sizeAt } from "../movement.ts";

const zerosOf = (g: Composer, like: GraphValue, sizes: Parameters<Composer["shape"]>[0]): GraphValue =>
  g.expand(g.scalar(dtypeOf(like), 0), sizes);

const lrn: Expansion = (g, [x], { attributes }) => {
  const size = attributes.int("size");
  const before = Math.floor((size - 1) / 2);
  const [batch, channels, ...area] = g.sizes(x);
  const squares = g.reshape(g.times(x, x), [batch, 1, channels, g.product(area)]);
  const window = { kernel_shape: [size, 1], pads: [before, 0, size - 1 - before, 0], count_include_pad: 1 };
  const mean = g.reshapeLike(g.op("AveragePool", [squares], window), x);
  const base = g.plus(g.times(mean, attributes.float("alpha")), attributes.float("bias"));
  return g.over(x, g.math("Pow", base, attributes.float("beta")));
};

/** Pads first, so that every window has as many taps and its mean gives its sum. */
const lpPool: Expansion = (g, [x], { attributes }) => {
  const { input, kernel, strides, dilations, padsBegin, output } = poolWindow(attributes, [
    1,
    1,
    ...range(rankOf(x) - 2, 2).map((axis) => fixedDim(x, axis)),
  ]);
  const reach = output.map((size, i) => (size - 1) * strides[i] + (kernel[i] - 1) * dilations[i] + 1);
  const padsEnd = reach.map((size, i) => Math.max(0, size - input[i] - padsBegin[i]));
  return lpNorm(g, x, attributes.int("p"), (terms) => {
    const padded = g.op("Pad", [terms, g.ints([0, 0, ...padsBegin, 0, 0, ...padsEnd])]);
    return g.times(g.op("AveragePool", [padded], { kernel_shape: kernel, strides, dilations }), elementCount(kernel));
  });
};

const maxUnpool: Expansion = (g, [x, indices, shape], { outputs: [y] }) => {
  const sizes = shape ? range(rankOf(y)).map((axis) => sizeAt(g, shape, axis)) : need(isFixed(y.dims) && y.dims);
  const count = g.product(sizes);
  const flat = [zerosOf(g, x, [count]), g.fromStartOnly(g.reshape(indices, [-1]), count), g.reshape(x, [-1])];
  return g.reshape(g.op("ScatterElements", flat), sizes);
};

/** Adds each tap into a padded image, at positions that are built one axis at a time. */
const col2Im: Expansion = (g, [x, imageShape, blockShape], { attributes }) => {
  const [image, block] = [imageShape, blockShape].map((shape) => need(numbersOf(shape)));
  const rank = image.length;
  const withKernel = attributes.with([["kernel_shape", { type: "ints", value: block }]]);
  const { strides, dilations, padsBegin, padsEnd, output } = poolWindow(withKernel, [1, 1, ...image]);
  const padded = image.map((size, i) => size + padsBegin[i] + padsEnd[i]);
  const positions = range(rank).reduce((outer, i) => {
    const taps = g.times(g.iota(block[i], 2 * rank - i - 1), dilations[i]);
    return g.plus(g.times(outer, padded[i]), g.plus(taps, g.times(g.iota(output[i], rank - i - 1), strides[i])));
  }, g.count(0));
  const [batch, channels] = [g.size(x, 0), g.combine("Div", g.size(x, 1), elementCount(block))];
  const sizes = [batch, channels, elementCount([...block, ...output])];
  const inputs = [
    zerosOf(g, x, sizes.with(2, elementCount(padded))),
    g.expand(g.reshape(positions, [-1]), sizes),
    g.reshape(x, sizes),
  ];
  const sums = g.reshape(g.op("ScatterElements", inputs, { axis: 2, reduction: "add" }), [batch, channels, ...padded]);
  return image.reduce((y, size, i) => g.slice(y, i + 2, padsBegin[i], padsBegin[i] + size), sums);
};

export const expansions: Expansions = inFloat32({ LRN: lrn, LpPool: lpPool, MaxUnpool: maxUnpool, Col2Im: col2Im });
