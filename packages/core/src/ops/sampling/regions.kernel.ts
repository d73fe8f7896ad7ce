import { fail } from "../../errors/index.ts";
import { stridesOf, type Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { range } from "../dims.ts";
import { doubles } from "../doubles.ts";
import { linearTaps, type Tap } from "../interpolate.ts";
import { copyStrided, numberData } from "../strided.ts";

/** Reduces one bin of the plane that starts at `plane`, given what its row and its column cover. */
type BinReducer<Span> = (plane: number, rows: Span, columns: Span) => number;

interface Region<Span> {
  readonly image: number;
  /** What each row of bins covers, then each column. */
  readonly spans: readonly (readonly Span[])[];
}

function poolRegions<Span>(
  node: KernelContext,
  regionAt: (index: number) => Region<Span>,
  reduce: BinReducer<Span>,
): Tensor[] {
  const output = node.output(0);
  const y = numberData(output);
  const [batch, channels, height, width] = node.tensor(0).dims;
  for (let region = 0, at = 0; region < output.dims[0]; region++) {
    const { image, spans } = regionAt(region);
    const [down, across] = spans;
    if (!(image >= 0 && image < batch)) {
      fail("IndexOutOfRange", `the region ${region} is in the image ${image}, outside a batch of ${batch}.`);
    }
    for (let channel = 0; channel < channels; channel++) {
      const plane = (image * channels + channel) * height * width;
      for (let row = 0; row < down.length; row++) {
        for (let column = 0; column < across.length; column++) y[at++] = reduce(plane, down[row], across[column]);
      }
    }
  }
  return [output];
}

/** The samples of one bin along one axis. Those more than a pixel outside the image count, but have no taps. */
interface Samples {
  readonly count: number;
  readonly isInside: boolean;
  readonly taps: readonly Tap[];
}

/** For all the bins along one side of a region: far more than any image has pixels. */
const MOST_SAMPLES = 2 ** 16;

/** The taps of one pixel are merged, so a bin has no more of them than it has pixels, however many its samples. */
function sampleBin(start: number, length: number, count: number, size: number, takesMax: boolean): Samples {
  const weights = new Map<number, number[]>();
  let inside = 0;
  for (let sample = 0; sample < count && size > 0; sample++) {
    const coordinate = start + ((sample + 0.5) * length) / count;
    if (!(coordinate >= -1 && coordinate <= size)) continue;
    inside++;
    for (const { index, weight } of linearTaps(Math.min(Math.max(coordinate, 0), size - 1))) {
      const pixel = Math.min(index, size - 1);
      const known = weights.get(pixel) ?? [];
      // The greatest share has the greatest weight, or the least if the pixel is negative.
      const merged = takesMax ? [Math.min(weight, ...known), Math.max(weight, ...known)] : [weight + (known[0] ?? 0)];
      weights.set(pixel, merged);
    }
  }
  const taps = [...weights].flatMap(([index, merged]) => merged.map((weight) => ({ index, weight })));
  return { count, isInside: count > 0 && inside === count, taps };
}

export function roiAlign(node: KernelContext): Tensor[] {
  const { attributes } = node;
  const [x, boxes, images] = [doubles(node.tensor(0)), doubles(node.tensor(1)), node.tensor(2).data];
  const [sizes, bins] = [node.tensor(0).dims.slice(2), node.outputDims(0).slice(2)];
  const halfPixel = attributes.string("coordinate_transformation_mode", "") === "half_pixel";
  const [scale, ratio] = [attributes.float("spatial_scale"), attributes.int("sampling_ratio")];
  const takesMax = attributes.string("mode") === "max";
  // The number of samples jumps where a bin's length passes a whole number, so the length is found in the boxes' precision.
  const round = node.tensor(1).dtype === "float64" ? Number : Math.fround;

  const regionAt = (region: number): Region<Samples> => ({
    image: Number(images[region]),
    spans: sizes.map((size, axis) => {
      const [start, end] = [1, 3].map((i) =>
        round(round(boxes[4 * region + i - axis] * scale) - (halfPixel ? 0.5 : 0)),
      );
      const length = round(round(halfPixel ? end - start : Math.max(end - start, 1)) / bins[axis]);
      const count = ratio || Math.max(Math.ceil(length), 0) || 0;
      const samples = Math.max(count, 1) * bins[axis];
      if (samples > MOST_SAMPLES) {
        fail("LimitExceeded", `the region ${region} has ${samples} samples a side, and ${MOST_SAMPLES} is the most.`);
      }
      return range(bins[axis]).map((bin) => sampleBin(start + bin * length, length, count, size, takesMax));
    }),
  });
  return poolRegions(node, regionAt, (plane, rows, columns) => {
    const count = rows.count * columns.count;
    let sum = 0;
    let max = rows.isInside && columns.isInside ? Number.NEGATIVE_INFINITY : 0;
    for (let i = 0; i < rows.taps.length; i++) {
      const { index, weight } = rows.taps[i];
      const line = plane + index * sizes[1];
      for (let j = 0; j < columns.taps.length; j++) {
        const share = weight * columns.taps[j].weight * x[line + columns.taps[j].index];
        sum += share;
        // ONNX takes the greatest weighted corner, not the greatest interpolated sample.
        if (share > max) max = share;
      }
    }
    return takesMax ? max : sum / Math.max(count, 1);
  });
}

type Interval = readonly [start: number, end: number];

export function maxRoiPool(node: KernelContext): Tensor[] {
  const [x, boxes] = [doubles(node.tensor(0)), doubles(node.tensor(1))];
  const [sizes, bins] = [node.tensor(0).dims.slice(2), node.outputDims(0).slice(2)];
  const scale = node.attributes.float("spatial_scale");
  const pixelOf = (coordinate: number): number =>
    Math.sign(coordinate) * Math.round(Math.fround(Math.abs(coordinate) * scale));

  const regionAt = (region: number): Region<Interval> => ({
    image: Math.trunc(boxes[5 * region]),
    spans: sizes.map((size, axis) => {
      const [first, last] = [2, 4].map((i) => pixelOf(boxes[5 * region + i - axis]));
      const length = Math.fround(Math.max(last - first + 1, 1) / bins[axis]);
      return range(bins[axis]).map((bin) => [
        Math.max(first + Math.floor(Math.fround(bin * length)), 0),
        Math.min(first + Math.ceil(Math.fround((bin + 1) * length)), size),
      ]);
    }),
  });
  return poolRegions(node, regionAt, (plane, [top, bottom], [left, right]) => {
    let max = top < bottom && left < right ? Number.NEGATIVE_INFINITY : 0;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) max = Math.max(max, x[plane + row * sizes[1] + column]);
    }
    return max;
  });
}

export function crop(node: KernelContext): Tensor[] {
  const x = node.tensor(0);
  const [left, top] = node.attributes.ints("border");
  return [copyStrided(x, stridesOf(x.dims), top * x.dims[3] + left, node.output(0))];
}
