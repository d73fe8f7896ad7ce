import { fail } from "../../errors/index.ts";
import { elementCount, isBigInteger, type Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { dotProducts } from "../dot-products.ts";
import { doubles, filled } from "../doubles.ts";
import { copyStrided } from "../strided.ts";
import { BLOCK, type Block, forEachBlock, IN_PADDING, reversed } from "./taps.ts";
import { convTransposeWindow, convWindow } from "./window.ts";

/** Views a tensor as matrices of `rows` by `columns`, and transposes each. */
function transposed(tensor: Tensor, matrices: number, rows: number, columns: number): Float64Array {
  const data = new Float64Array(tensor.data.length);
  copyStrided(tensor, [rows * columns, 1, columns], 0, { dtype: "float64", dims: [matrices, columns, rows], data });
  return data;
}

/** Adds one channel's columns, a row for each tap, back to the places that the block's windows cover. */
function scatter(block: Block, taps: number, columns: Float64Array, rowLength: number, plane: Float64Array): void {
  for (let position = 0; position < block.count; position++) {
    for (let tap = 0; tap < taps; tap++) {
      const offset = block.offsets[position * taps + tap];
      if (offset !== IN_PADDING) plane[offset] += columns[tap * rowLength + position];
    }
  }
}

export function convTranspose(node: KernelContext): Tensor[] {
  const [x, weights, y] = [node.tensor(0), node.tensor(1), node.output(0)];
  const window = convTransposeWindow(node.attributes, x.dims, weights.dims);
  const groups = node.attributes.int("group");
  const [channels, filters] = [weights.dims[0] / groups, weights.dims[1]];
  const [positions, taps, planeSize] = [window.input, window.kernel, window.output].map(elementCount);
  const slices = x.dims[0] * groups;
  const pixels = transposed(x, slices, channels, positions);
  const data = transposed(weights, groups, channels, filters * taps);
  const columns = new Float64Array(BLOCK * filters * taps);
  const sums = new Float64Array(y.data.length);
  const bias = node.numbers(2);
  for (let plane = 0; bias !== undefined && plane < slices * filters; plane++) {
    sums.fill(bias[plane % bias.length], plane * planeSize, (plane + 1) * planeSize);
  }
  forEachBlock(reversed(window), (block) => {
    const { first, count } = block;
    for (let slice = 0; slice < slices; slice++) {
      const tapRows = { data, start: (slice % groups) * filters * taps * channels, count: filters * taps };
      dotProducts(tapRows, { data: pixels, start: (slice * positions + first) * channels, count }, channels, columns);
      for (let filter = 0; filter < filters; filter++) {
        const plane = sums.subarray((slice * filters + filter) * planeSize);
        scatter(block, taps, columns.subarray(filter * taps * count), count, plane);
      }
    }
  });
  return [filled(y, sums)];
}

export function col2Im(node: KernelContext): Tensor[] {
  const [x, y] = [node.tensor(0), node.output(0)];
  if (x.dtype === "string") fail("InvalidDType", "it sums what overlaps, which strings do not allow.");
  const window = convWindow(node.attributes, y.dims, [1, 1, ...(node.numbers(2) ?? [])]);
  const [planeSize, taps, positions] = [window.input, window.kernel, window.output].map(elementCount);
  const summed = (columns: Float64Array): Float64Array => {
    const sums = new Float64Array(y.data.length);
    forEachBlock(window, (block) => {
      for (let plane = 0; plane < y.dims[0] * y.dims[1]; plane++) {
        const start = plane * taps * positions + block.first;
        scatter(block, taps, columns.subarray(start), positions, sums.subarray(plane * planeSize));
      }
    });
    return sums;
  };
  if (!isBigInteger(x.dtype)) return [filled(y, summed(doubles(x)))];
  // A double holds the sums of each half exactly.
  const [high, low] = [32n, 0n].map((shift) =>
    summed(Float64Array.from(x.data as BigInt64Array, (item) => Number(BigInt.asUintN(32, item >> shift)))),
  );
  for (let i = 0; i < low.length; i++) (y.data as BigInt64Array)[i] = (BigInt(high[i]) << 32n) + BigInt(low[i]);
  return [y];
}
