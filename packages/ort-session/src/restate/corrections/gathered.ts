// Forms of Pad and Resize that the engines lack. With fixed dims, each axis is a Gather at places that are known beforehand.
import {
  dimsOf,
  type Expansion,
  type Expansions,
  fixedDim,
  isFloat,
  need,
  numbersOf,
  padSourceIndex,
  range,
  rankOf,
  resizeTables,
} from "@sardonyx/core/kit";
import { needOpset } from "../redo.ts";

/** The engines reflect only once. */
const reflectRepeatedly: Expansion = (g, [x, given], { attributes }) => {
  need(attributes.string("mode") === "reflect");
  const [rank, pads] = [rankOf(x), need(given ? numbersOf(given) : attributes.optionalInts("pads"))];
  const sides = range(rank).map((axis) => [pads[axis], pads[rank + axis]]);
  need(
    sides.some(
      ([before, after], axis) =>
        before + after > 0 && Math.max(before, after) >= Number(x.dims?.[axis]) + Math.min(before, after, 0),
    ),
  );
  return sides.reduce((partly, [before, after], axis) => {
    if (before === 0 && after === 0) return partly;
    const size = fixedDim(x, axis);
    const places = range(before + size + after).map((i) => padSourceIndex("reflect", size, before, after, i));
    return g.gather(partly, g.ints(places), axis);
  }, x);
};

/** Whether the engines interpolate along these axes, which they do only for the sides of an image or a volume. */
function isImage(mode: string, resized: readonly boolean[]): boolean {
  const rank = resized.length;
  if (rank === 2 || (rank === 3 && mode === "linear")) return true;
  if (mode !== "linear") return rank === 4 && !resized[0] && !resized[1];
  return !resized[0] && ((rank === 4 && !(resized[1] && resized[3])) || (rank === 5 && !resized[1]));
}

const resizeByTables: Expansion = (g, [x], node) => {
  const isDouble = x.dtype === "float64";
  const mode = node.attributes.string("mode");
  const resized = dimsOf(x).map((size, axis) => size !== node.outputs[0].dims?.[axis]);
  need(isDouble || (isFloat(x.dtype) && mode !== "nearest" && !isImage(mode, resized)));
  const { axes, extrapolationValue } = resizeTables(node);
  needOpset(g, 13);
  const dtype = isDouble ? "float64" : "float32";
  const ones = (axis: number): number[] => range(axes.length - axis - 1).fill(1);
  const inside = axes.reduce(
    (partly, { output, taps, indices, weights, isIdentity }, axis) => {
      if (isIdentity) return partly;
      const sources = g.gather(partly, g.tensor("int32", [output, taps], indices), axis);
      return g.reduce(
        "Sum",
        g.times(sources, g.tensor(dtype, [output, taps, ...ones(axis)], weights)),
        [axis + 1],
        false,
      );
    },
    g.cast(x, dtype),
  );
  const y = axes.reduce(
    (partly, { output, outside }, axis) =>
      outside ? g.where(g.tensor("bool", [output, ...ones(axis)], outside), extrapolationValue, partly) : partly,
    inside,
  );
  return g.cast(y, x.dtype ?? dtype);
};

export const gatheredCorrections: Expansions = { Pad: reflectRepeatedly, Resize: resizeByTables };
