import { elementCount, type Tensor } from "../../tensor/index.ts";
import { coordinatesOf } from "../convolution/taps.ts";
import type { KernelContext } from "../definition.ts";
import { dot } from "../dot-products.ts";
import { doubles } from "../doubles.ts";
import { roundHalfToEven } from "../elementwise/math.ts";
import { cornersOf, cubicWeight, interpolate, linearTaps, type Tap } from "../interpolate.ts";
import { numberData, type Slots } from "../strided.ts";
import { type GridModes, gridModes } from "./grid.ts";
import { sampleConverter, samplesOf } from "./samples.ts";

const CUBIC_COEFFICIENT = -0.75;

/** Where an index outside the axis reads. With zeros it stays outside. */
function padIndex(index: number, size: number, { padding, alignCorners }: GridModes): number {
  if (padding === "zeros") return index;
  if (padding === "border" || size === 1) return Math.min(Math.max(index, 0), size - 1);
  // The mirrors stand on the centres of the outermost pixels when corners are aligned, else on their outer edges.
  const period = 2 * (alignCorners ? size - 1 : size);
  const folded = ((index % period) + period) % period;
  return folded < size ? folded : period - folded - (alignCorners ? 0 : 1);
}

function tapsAt(coordinate: number, mode: GridModes["mode"]): Tap[] {
  if (mode === "nearest" || !Number.isFinite(coordinate)) return [{ index: roundHalfToEven(coordinate), weight: 1 }];
  if (mode === "linear") return linearTaps(coordinate);
  return [-1, 0, 1, 2].map((step) => {
    const index = Math.floor(coordinate) + step;
    return { index, weight: cubicWeight(index - coordinate, CUBIC_COEFFICIENT) };
  });
}

export function gridSample(node: KernelContext): Tensor[] {
  const [input, output] = [node.tensor(0), node.output(0)];
  const modes = gridModes(node.attributes);
  const [batch, channels, ...sizes] = input.dims;
  const [planeSize, positions] = [sizes, output.dims.slice(2)].map(elementCount);
  const grid = doubles(node.tensor(1));
  const samples = modes.mode === "nearest" ? undefined : samplesOf(input);
  const convert = sampleConverter(output);
  const y: Slots = output.data;
  // A tie between two nearest pixels must fall as it does in the grid's own precision.
  const round = modes.mode === "nearest" && node.tensor(1).dtype !== "float64" ? Math.fround : Number;
  for (let point = 0; point < batch * positions; point++) {
    const axes = sizes.map((size, axis) => {
      // A point lists its coordinates from the last axis to the first.
      const shifted = round(grid[(point + 1) * sizes.length - 1 - axis] + 1);
      const coordinate = modes.alignCorners ? round(shifted * (size - 1)) / 2 : (round(shifted * size) - 1) / 2;
      return tapsAt(coordinate, modes.mode).map(({ index, weight }) => ({
        index: padIndex(index, size, modes),
        weight,
      }));
    });
    const corners = cornersOf(axes, sizes);
    const firstPlane = Math.floor(point / positions) * channels;
    for (let plane = firstPlane; corners.length > 0 && plane < firstPlane + channels; plane++) {
      y[plane * positions + (point % positions)] =
        samples === undefined
          ? input.data[plane * planeSize + corners[0].index]
          : convert(interpolate(corners, samples, plane * planeSize));
    }
  }
  return [output];
}

export function affineGrid(node: KernelContext): Tensor[] {
  const output = node.output(0);
  const [theta, y] = [doubles(node.tensor(0)), numberData(output)];
  const sizes = output.dims.slice(1, -1);
  const [rank, positions] = [sizes.length, elementCount(sizes)];
  const alignCorners = node.attributes.flag("align_corners");
  const point = new Float64Array(rank + 1).fill(1);
  for (let position = 0; position < positions; position++) {
    coordinatesOf(position, sizes).forEach((at, axis) => {
      const size = sizes[axis];
      point[rank - 1 - axis] = (alignCorners ? (2 * at) / Math.max(size - 1, 1) : (2 * at + 1) / size) - 1;
    });
    for (let row = 0; row < output.dims[0] * rank; row++) {
      const at = (Math.floor(row / rank) * positions + position) * rank + (row % rank);
      y[at] = dot(theta, row * (rank + 1), point, 0, rank + 1);
    }
  }
  return [output];
}
