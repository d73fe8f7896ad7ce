import { type Expansion, type Expansions, elementCount, type GraphValue, isFixed, need } from "@sardonyx/core/kit";
import { needOpset, redo } from "../redo.ts";
import { computeIn } from "../widen.ts";

/** The engines sum a plane in one float32 run, whose error passes 1e-4 at about this many elements. */
const LARGE_PLANE = 2 ** 17;

/** The greatest divisor of `count` that is not over its square root. */
function blockCount(count: number): number {
  let blocks = Math.floor(Math.sqrt(count));
  while (count % blocks !== 0) blocks--;
  return blocks;
}

/** InstanceNormalization over a large plane, with its sums taken block by block. */
const normalizeInBlocks: Expansion = (g, [x, scale, bias], { attributes }) => {
  const sides = x.dims?.slice(2);
  const plane = need(x.dtype === "float32" && isFixed(sides) && sides);
  need(elementCount(plane) >= LARGE_PLANE && g.opset >= 7);
  const meanAlong = (value: GraphValue, axis: number): GraphValue =>
    g.opset < 18 ? g.op("ReduceMean", [value], { axes: [axis] }) : g.reduce("Mean", value, [axis]);
  const mean = (value: GraphValue): GraphValue => meanAlong(meanAlong(value, 3), 2);
  const blocks = blockCount(elementCount(plane));
  const blocked = g.op("Reshape", [x, g.ints([0, 0, blocks, elementCount(plane) / blocks])]);
  const centred = g.minus(blocked, mean(blocked));
  const variance = g.plus(mean(g.times(centred, centred)), attributes.float("epsilon"));
  const factor = g.over(g.reshape(scale, [-1, 1, 1]), g.math("Sqrt", variance));
  const y = g.plus(g.times(centred, factor), g.reshape(bias, [-1, 1, 1]));
  return g.op("Reshape", [y, g.ints([0, 0, ...plane])]);
};

/** In float32, the engines' Fourier transforms are off by more than ONNX's tolerance where terms cancel. */
const widenFourier: Expansion = (g, [x], node) => computeIn(g, node, need(x.dtype === "float32" && "float64"));

/** A first mean, however roughly summed, takes an offset out. The normalisation's own then sums small terms. */
const centreGroups: Expansion = (g, inputs, node) => {
  const [x] = inputs;
  need(x.dtype === "float32");
  const [batch, ...rest] = g.sizes(x);
  const groups = node.attributes.int("num_groups");
  const grouped = g.reshape(x, [batch, groups, g.combine("Div", g.product(rest), groups)]);
  return redo(g, node, inputs.with(0, g.reshapeLike(g.minus(grouped, g.reduce("Mean", grouped, [2])), x)));
};

const centreAxes: Expansion = (g, [x], node) => {
  const axes = node.attributes.ints("axes");
  need(x.dtype === "float32" && axes.length > 0);
  needOpset(g, 18);
  return redo(g, node, [g.minus(x, g.reduce("Mean", x, axes))]);
};

/** These come before lowering. */
export const centringCorrections: Expansions = {
  GroupNormalization: centreGroups,
  MeanVarianceNormalization: centreAxes,
};

export const precisionCorrections: Expansions = {
  DFT: widenFourier,
  InstanceNormalization: normalizeInBlocks,
  STFT: widenFourier,
};
