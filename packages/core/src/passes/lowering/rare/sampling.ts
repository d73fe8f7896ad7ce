import type { GraphValue } from "../../../graph/index.ts";
import { convWindow, range } from "../../../ops/index.ts";
import { elementCount, isFloat } from "../../../tensor/index.ts";
import { type Composer, dtypeOf, fixedDim, need, rankOf } from "../../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";
import { numbersOf } from "../../match.ts";

/** The pixels along one axis that each point reads, and their shares. Both are `[images, points, taps]`. */
interface Taps {
  readonly pixels: GraphValue;
  readonly weights: GraphValue;
}

const areaOf = (x: GraphValue): number[] => range(rankOf(x) - 2, 2).map((axis) => fixedDim(x, axis));

/** `positions` is `[images, points, 1]`, in pixels. */
function tapsAround(g: Composer, positions: GraphValue, mode: string): Taps {
  const dtype = dtypeOf(positions);
  if (mode === "nearest")
    return { pixels: g.math("Round", positions), weights: g.expand(g.scalar(dtype, 1), g.sizes(positions)) };
  const offsets = mode === "linear" ? [0, 1] : [-1, 0, 1, 2];
  const pixels = g.plus(g.math("Floor", positions), g.tensor(dtype, [offsets.length], offsets));
  const distance = g.math("Abs", g.minus(positions, pixels));
  if (mode === "linear") return { pixels, weights: g.minus(1, distance) };
  // Keys' cubic for a = -0.75, whose inner taps and outer taps have a polynomial each.
  const coefficients = [
    [-0.75, 1.25],
    [3.75, -2.25],
    [-6, 0],
    [3, 1],
  ].map(([outer, inner]) => g.tensor(dtype, [4], [outer, inner, inner, outer]));
  return { pixels, weights: coefficients.reduce((sum, coefficient) => g.plus(g.times(sum, distance), coefficient)) };
}

function zeroOutside(g: Composer, { pixels, weights }: Taps, size: number): Taps {
  return { pixels, weights: g.where(g.math("Equal", pixels, g.math("Clip", pixels, 0, size - 1)), weights, 0) };
}

function reflected(g: Composer, pixels: GraphValue, low: number, span: number): GraphValue {
  if (span === 0) return pixels;
  const distance = g.minus(pixels, low);
  const phase = g.minus(distance, g.times(g.math("Floor", g.over(distance, 2 * span)), 2 * span));
  return g.minus(low + span, g.math("Abs", g.minus(phase, span)));
}

/** Weighs the taps of each spatial axis together, into `[images, points, channels]`. One outside reads the nearest edge. */
function sampled(g: Composer, x: GraphValue, axes: readonly Taps[], images = g.iota(g.size(x, 0))): GraphValue {
  const area = areaOf(x);
  const [count, points] = g.sizes(axes[0].pixels);
  const combined = (a: GraphValue, op: string, b: GraphValue): GraphValue =>
    g.reshape(g.math(op, g.unsqueeze(a, 3), g.unsqueeze(b, 2)), [count, points, fixedDim(a, 2) * fixedDim(b, 2)]);
  const rows = axes.reduce(
    (outer, { pixels }, i) => {
      const inside = g.where(g.math("Greater", pixels, 0), g.math("Min", pixels, area[i] - 1), 0);
      return combined(g.times(outer, area[i]), "Add", g.cast(inside, "int64"));
    },
    g.unsqueeze(images, 1, 2),
  );
  const weights = g.unsqueeze(
    axes.map((taps) => taps.weights).reduce((a, b) => combined(a, "Mul", b)),
    3,
  );
  const table = g.reshape(g.moveAxis(x, 1, -1), [g.product([g.size(x, 0), ...area]), g.size(x, 1)]);
  // A tap that has no share must not bring in an infinity from the edge.
  return g.reduce("Sum", g.where(g.math("Equal", weights, 0), 0, g.times(g.gather(table, rows), weights)), [2], false);
}

const gridSample: Expansion = (g, [x, grid], { attributes }) => {
  need(isFloat(x.dtype));
  const [aligned, padding] = [attributes.flag("align_corners"), attributes.string("padding_mode")];
  const [batch, ...outputArea] = g.sizes(grid).slice(0, -1);
  const points = g.reshape(g.cast(grid, dtypeOf(x)), [batch, g.product(outputArea), outputArea.length]);
  const axes = areaOf(x).map((size, i) => {
    const column = outputArea.length - 1 - i;
    const [low, span] = aligned ? [0, size - 1] : [-0.5, size];
    const positions = g.plus(g.times(g.plus(g.slice(points, 2, column, column + 1), 1), span / 2), low);
    const taps = tapsAround(g, positions, attributes.string("mode"));
    if (padding === "reflection") return { ...taps, pixels: reflected(g, taps.pixels, low, span) };
    return padding === "zeros" ? zeroOutside(g, taps, size) : taps;
  });
  return g.reshape(g.transpose(sampled(g, x, axes), [0, 2, 1]), [batch, g.size(x, 1), ...outputArea]);
};

const affineGrid: Expansion = (g, [theta, shape], { attributes }) => {
  const area = need(numbersOf(shape)).slice(2);
  const dtype = dtypeOf(theta);
  const coordinates = area.map((size, i) => {
    const [step, start] = attributes.flag("align_corners") ? [2 / Math.max(size - 1, 1), -1] : [2 / size, 1 / size - 1];
    return g.plus(g.times(g.iota(size, area.length - i, dtype), step), start);
  });
  const columns = [...coordinates.reverse(), g.scalar(dtype, 1)].map((column) => g.expand(column, [...area, 1]));
  const points = g.reshape(g.concat(columns, -1), [elementCount(area), columns.length]);
  return g.reshape(g.matMul(points, g.transpose(theta, [0, 2, 1])), [g.size(theta, 0), ...area, area.length]);
};

/** Only the mean over a fixed number of samples: otherwise each box has a number of its own. */
const roiAlign: Expansion = (g, [x, boxes, images], { attributes }) => {
  const ratio = attributes.int("sampling_ratio");
  need(ratio > 0 && attributes.string("mode") === "avg");
  const isHalfPixel = attributes.string("coordinate_transformation_mode") === "half_pixel";
  const corners = g.plus(g.times(boxes, attributes.float("spatial_scale")), isHalfPixel ? -0.5 : 0);
  const [height, width] = [attributes.int("output_height"), attributes.int("output_width")];
  const [count, samples] = [g.size(boxes, 0), [height * ratio, width * ratio]];
  const axes = areaOf(x).map((size, i) => {
    const [start, end] = [1 - i, 3 - i].map((column) => g.unsqueeze(g.slice(corners, 1, column, column + 1), 2));
    const extent = isHalfPixel ? g.minus(end, start) : g.math("Max", g.minus(end, start), 1);
    const along = g.plus(
      start,
      g.times(extent, g.over(g.plus(g.iota(samples[i], 1 - i, dtypeOf(x)), 0.5), samples[i])),
    );
    const positions = g.reshape(g.expand(along, [count, ...samples]), [count, elementCount(samples), 1]);
    const { pixels, weights } = tapsAround(g, positions, "linear");
    return { pixels, weights: g.where(g.math("Equal", positions, g.math("Clip", positions, -1, size)), weights, 0) };
  });
  const bins = g.reshape(sampled(g, x, axes, images), [count, height, ratio, width, ratio, g.size(x, 1)]);
  return g.moveAxis(g.reduce("Mean", bins, [2, 4], false), 3, 1);
};

/** Samples each tap where its offset points, with each group of offsets as an image, then multiplies by the weights. */
const deformConv: Expansion = (g, [x, w, offsets, bias, mask], { attributes }) => {
  const [area, kernel] = [areaOf(x), areaOf(w)];
  const { strides, dilations, padsBegin, output } = convWindow(attributes, [1, 1, ...area], [1, 1, ...kernel]);
  const [rank, taps, places] = [area.length, elementCount(kernel), elementCount(output)];
  const [batch, filters, groups, offsetGroups] = [
    g.size(x, 0),
    fixedDim(w, 0),
    attributes.int("group"),
    attributes.int("offset_group"),
  ];
  const images = g.product([batch, offsetGroups]);
  const shifts = g.reshape(offsets, [images, taps, rank, places]);
  const axes = area.map((size, i) => {
    const tap = g.times(g.iota(kernel[i], 2 * rank - i - 1, dtypeOf(x)), dilations[i]);
    const origin = g.minus(g.times(g.iota(output[i], rank - i - 1, dtypeOf(x)), strides[i]), padsBegin[i]);
    const regular = g.reshape(g.expand(g.plus(tap, origin), [...kernel, ...output]), [taps, 1, places]);
    const positions = g.reshape(g.plus(regular, g.slice(shifts, 2, i, i + 1)), [images, taps * places, 1]);
    return zeroOutside(g, tapsAround(g, positions, "linear"), size);
  });
  const values = sampled(g, g.reshape(x, [images, fixedDim(x, 1) / offsetGroups, ...area]), axes);
  const gated = g.times(values, mask && g.reshape(mask, [images, taps * places, 1]));
  const columns = g.reshape(g.transpose(gated, [0, 2, 1]), [batch, groups, fixedDim(w, 1) * taps, places]);
  const y = g.reshape(g.matMul(g.reshape(w, [groups, filters / groups, -1]), columns), [batch, filters, ...output]);
  return g.plus(y, bias && g.perChannel(bias, y));
};

export const expansions: Expansions = inFloat32({
  GridSample: gridSample,
  AffineGrid: affineGrid,
  RoiAlign: roiAlign,
  DeformConv: deformConv,
});
