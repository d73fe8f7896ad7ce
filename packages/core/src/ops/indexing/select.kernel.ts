import { type Scalar, stridesOf, type Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { range, resolveAxis } from "../dims.ts";
import { takeSlices } from "../movement/gather.ts";
import { resolveIndex, type Slots, splitAtAxis } from "../strided.ts";
import { zeroOf } from "./select.ts";

/** An order of all elements of one dtype, in which NaN comes last. */
function compareElements(a: Scalar, b: Scalar): number {
  return a < b ? -1 : a > b ? 1 : Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

/** The first input and the axis to select along. Without an axis, the input is flattened. */
function selectionAxis(node: KernelContext): [data: Tensor, axis: number] {
  const data = node.tensor(0);
  if (!node.attributes.has("axis")) return [{ ...data, dims: [data.data.length] }, 0];
  return [data, resolveAxis(node.attributes.int("axis"), data.dims.length)];
}

function selectSlices(node: KernelContext, positions: readonly number[] | Uint32Array): Tensor {
  const [data, axis] = selectionAxis(node);
  return takeSlices(data, axis, positions, node.output(0, data.dims.with(axis, positions.length)));
}

/** An int64 output that holds `values`. */
export function indexOutput(node: KernelContext, index: number, dims: number[], values: readonly number[]): Tensor {
  const output = node.output(index, dims);
  const slots: Slots = output.data;
  for (let i = 0; i < values.length; i++) slots[i] = BigInt(values[i]);
  return output;
}

/** The shape rule has counted them. */
function nonZeroPositions(tensor: Tensor, count: number): Uint32Array {
  const [{ data }, zero] = [tensor, zeroOf(tensor)];
  const positions = new Uint32Array(count);
  for (let i = 0, found = 0; found < positions.length; i++) {
    positions[found] = i;
    found += Number(data[i] !== zero);
  }
  return positions;
}

export function nonZeroKernel(node: KernelContext): Tensor[] {
  const { dims } = node.tensor(0);
  const output = node.output(0);
  const positions = nonZeroPositions(node.tensor(0), output.dims[1]);
  // Coordinates are small, so writing only their low words spares a bigint for each.
  const { buffer, byteOffset, length } = output.data as BigInt64Array;
  const words = new Uint32Array(buffer, byteOffset, 2 * length);
  for (const [axis, stride] of stridesOf(dims).entries()) {
    for (let i = 0, at = 2 * axis * positions.length; i < positions.length; i++, at += 2) {
      words[at] = Math.floor(positions[i] / stride) % dims[axis];
    }
  }
  return [output];
}

export function compressKernel(node: KernelContext): Tensor[] {
  const [{ dims }, axis] = selectionAxis(node);
  const chosen = nonZeroPositions(node.tensor(1), node.outputDims(0)[axis]);
  const positions = chosen.map((i) => resolveIndex(i, dims[axis]));
  return [selectSlices(node, positions)];
}

/** The positions along an axis, in groups of equal slices. The groups ascend, and so do the positions in each. */
function groupEqualSlices({ dims, data }: Tensor, axis: number): number[][] {
  const [outer, size, inner] = splitAtAxis(dims, axis);
  const compareSlices = (a: number, b: number): number => {
    for (let i = 0; i < outer * inner; i++) {
      const offset = Math.floor(i / inner) * size * inner + (i % inner);
      const order = compareElements(data[offset + a * inner], data[offset + b * inner]);
      if (order !== 0) return order;
    }
    return 0;
  };
  const groups: number[][] = [];
  for (const position of range(size).sort(compareSlices)) {
    const group = groups.at(-1);
    if (group !== undefined && compareSlices(group[0], position) === 0) group.push(position);
    else groups.push([position]);
  }
  return groups;
}

export function uniqueKernel(node: KernelContext): Tensor[] {
  const [data, axis] = selectionAxis(node);
  const groups = groupEqualSlices(data, axis);
  if (!node.attributes.flag("sorted")) groups.sort((a, b) => a[0] - b[0]);
  const firsts = groups.map(([first]) => first);
  const inverse = new Array<number>(data.dims[axis]);
  for (const [i, group] of groups.entries()) for (const position of group) inverse[position] = i;
  const lists = [firsts, inverse, groups.map(({ length }) => length)];
  return [selectSlices(node, firsts), ...lists.map((list, i) => indexOutput(node, i + 1, [list.length], list))];
}

/** The result is always sorted, and of equal elements the earlier comes first. */
export function topKKernel(node: KernelContext): Tensor[] {
  const { dims, data } = node.tensor(0);
  const outputs = [node.output(0), node.output(1)];
  const [values, indices]: Slots[] = outputs.map((output) => output.data);
  if (values.length === 0) return outputs;
  const axis = resolveAxis(node.attributes.int("axis"), dims.length);
  const [outer, size, inner] = splitAtAxis(dims, axis);
  const k = outputs[0].dims[axis];
  const direction = node.attributes.int("largest", 1) === 0 ? 1 : -1;
  const positions = range(size);
  for (let block = 0; block < outer; block++) {
    for (let lane = 0; lane < inner; lane++) {
      const at = (position: number): Scalar => data[(block * size + position) * inner + lane];
      const order = positions.toSorted((a, b) => direction * compareElements(at(a), at(b)));
      for (let i = 0, to = block * k * inner + lane; i < k; i++, to += inner) {
        values[to] = at(order[i]);
        indices[to] = BigInt(order[i]);
      }
    }
  }
  return outputs;
}
