import { type Expansion, type Expansions, elementCount, type GraphValue, isFixed, need } from "@sardonyx/core/internal";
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

export const precisionCorrections: Expansions = {
  DFT: widenFourier,
  InstanceNormalization: normalizeInBlocks,
  STFT: widenFourier,
};
