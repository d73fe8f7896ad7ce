import { fail } from "../../errors/index.ts";
import type { NumberArray, Tensor } from "../../tensor/index.ts";
import { coordinatesOf } from "../convolution/taps.ts";
import type { KernelContext } from "../definition.ts";
import { range, resolveAxis } from "../dims.ts";
import { dotProducts } from "../dot-products.ts";
import { doubles } from "../doubles.ts";
import { broadcastStrides, numberData, splitAtAxis } from "../strided.ts";
import { plus } from "./fused.kernel.ts";
import { refuseFlags } from "./settings.ts";

/** The most columns of weights that are unpacked at once. */
const PANEL = 32;

/** One of the codes that are packed, low bits first, in the bytes from `start`. */
function codeAt(bytes: NumberArray, start: number, index: number, bits: number): number {
  const bit = index * bits;
  return (bytes[start + (bit >>> 3)] >> (bit & 7)) & ((1 << bits) - 1);
}

/** Gives a function that writes one column of MatMulNBits's weights as real values. */
function columnReader(node: KernelContext): (column: number, target: Float64Array) => void {
  const [depth, bits, blockSize] = ["K", "bits", "block_size"].map((name) => node.attributes.int(name));
  const blocks = Math.ceil(depth / blockSize);
  const [packed, scales] = [numberData(node.tensor(1)), numberData(node.tensor(2))];
  const zeroPoints = node.optionalTensor(3);
  const groups = node.numbers(4)?.slice(0, depth) ?? range(depth).map((k) => Math.floor(k / blockSize));
  const stray = groups.find((group) => group < 0 || group >= blocks);
  if (stray !== undefined) fail("IndexOutOfRange", `the group ${stray} is outside the ${blocks} blocks.`);
  const zeroPointAt = (column: number, block: number): number => {
    if (zeroPoints === undefined) return 1 << (bits - 1);
    if (zeroPoints.dtype !== "uint8") return numberData(zeroPoints)[column * blocks + block];
    return codeAt(numberData(zeroPoints), column * Math.ceil((blocks * bits) / 8), block, bits);
  };
  const zeros = new Float64Array(blocks);
  return (column, target) => {
    const start = (column * blocks * blockSize * bits) / 8;
    for (let block = 0; block < blocks; block++) zeros[block] = zeroPointAt(column, block);
    for (let k = 0; k < depth; k++) {
      target[k] = (codeAt(packed, start, k, bits) - zeros[groups[k]]) * scales[column * blocks + groups[k]];
    }
  };
}

/** `accuracy_level` only permits less precision, so it is ignored. */
export function matMulNBits(node: KernelContext): Tensor[] {
  refuseFlags(node.attributes, ["weight_prepacked"]);
  const y = node.output(0);
  if (node.tensor(1).data.length > 0 && y.data.length > 0) {
    const [depth, columns] = [node.attributes.int("K"), node.attributes.int("N")];
    const rows = { data: doubles(node.tensor(0)), start: 0, count: y.data.length / columns };
    const [data, sums] = [new Float64Array(PANEL * depth), new Float64Array(PANEL * rows.count)];
    const [read, target] = [columnReader(node), numberData(y)];
    for (let first = 0; first < columns; first += PANEL) {
      const count = Math.min(PANEL, columns - first);
      for (let i = 0; i < count; i++) read(first + i, data.subarray(i * depth));
      dotProducts(rows, { data, start: 0, count }, depth, sums);
      for (let row = 0; row < rows.count; row++)
        target.set(sums.subarray(row * count, (row + 1) * count), row * columns + first);
    }
  }
  return [plus(y, [node.optionalTensor(5)], y)];
}

/** Reads a tensor by coordinates. Axes of size 1 broadcast, and uint8 holds several codes along the last axis. */
function elementReader(tensor: Tensor, bits: number): (coordinates: readonly number[]) => number {
  const [data, strides] = [numberData(tensor), broadcastStrides(tensor.dims, tensor.dims.length)];
  const last = strides.length - 1;
  return (coordinates) => {
    let row = 0;
    for (let axis = 0; axis < last; axis++) row += coordinates[axis] * strides[axis];
    return tensor.dtype === "uint8"
      ? codeAt(data, row, coordinates[last], bits)
      : data[row + coordinates[last] * strides[last]];
  };
}

/** Unlike Gather, this operator is defined to give zeros for an index that is out of range. */
export function gatherBlockQuantized(node: KernelContext): Tensor[] {
  const [data, y, zeroPoints] = [node.tensor(0), node.output(0), node.optionalTensor(3)];
  const [bits, isPacked] = [node.attributes.int("bits"), data.dtype === "uint8"];
  const dims = data.dims.map((dim, axis) => (isPacked && axis === data.dims.length - 1 ? (dim * 8) / bits : dim));
  const [gathered, blocked] = ["gather_axis", "quantize_axis"].map((name) =>
    resolveAxis(node.attributes.int(name), dims.length),
  );
  const blockSize = node.attributes.int("block_size") || dims[blocked];
  const [codeOf, scaleOf] = [elementReader(data, bits), elementReader(node.tensor(2), bits)];
  const zeroPointOf = zeroPoints ? elementReader(zeroPoints, bits) : () => (isPacked ? 1 << (bits - 1) : 0);
  const [, size, inner] = splitAtAxis(dims, gathered);
  const [indices, target] = [node.numbers(1) ?? [], numberData(y)];
  for (let slice = 0; slice * inner < target.length; slice++) {
    const index = indices[slice % indices.length];
    if (index < -size || index >= size) continue;
    const start = (Math.floor(slice / indices.length) * size + (index < 0 ? index + size : index)) * inner;
    for (let i = 0; i < inner; i++) {
      const element = coordinatesOf(start + i, dims);
      const block = element.with(blocked, Math.floor(element[blocked] / blockSize));
      target[slice * inner + i] = (codeOf(element) - zeroPointOf(block)) * scaleOf(block);
    }
  }
  return [y];
}
