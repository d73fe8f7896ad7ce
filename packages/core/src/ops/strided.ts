import { fail } from "../errors/index.ts";
import { elementCount, type NumberArray, type Scalar, stridesOf, type Tensor } from "../tensor/index.ts";

/** Any tensor's data, for kernels that move elements without looking at them. */
export interface Slots {
  readonly length: number;
  [index: number]: Scalar;
}

/** The data of a tensor whose signature rules out strings and 64-bit integers. */
export function numberData(tensor: Tensor): NumberArray {
  return tensor.data as NumberArray;
}

/** The strides that read a tensor of `dims` as if it were broadcast to `rank` axes. */
export function broadcastStrides(dims: readonly number[], rank: number): number[] {
  const strides = stridesOf(dims).map((stride, axis) => (dims[axis] === 1 ? 0 : stride));
  return new Array<number>(rank - dims.length).fill(0).concat(strides);
}

/**
 * Visits each row, a run along the last axis, of a tensor of `dims` in order. `start` is the row's first flat index,
 * and `offsets` holds where it starts under each list of strides. A scalar is one row.
 */
export function forEachRow(
  dims: readonly number[],
  strides: readonly (readonly number[])[],
  visit: (start: number, offsets: readonly number[]) => void,
): void {
  const count = elementCount(dims);
  const length = dims.at(-1) ?? 1;
  const position = dims.map(() => 0);
  const offsets = strides.map(() => 0);
  for (let start = 0; start < count; start += length) {
    visit(start, offsets);
    for (let axis = dims.length - 2; axis >= 0; axis--) {
      const wraps = ++position[axis] === dims[axis];
      for (let i = 0; i < offsets.length; i++) offsets[i] += strides[i][axis] * (wraps ? 1 - dims[axis] : 1);
      if (!wraps) break;
      position[axis] = 0;
    }
  }
}

/** Below this many elements a loop beats making a view. */
const SHORTEST_BLOCK_COPY = 24;

/** Copies `count` neighbouring elements between tensors of one dtype. */
export function copyRun(source: Tensor, from: number, target: Tensor, to: number, count: number): void {
  if (count >= SHORTEST_BLOCK_COPY && source.dtype !== "string") {
    numberData(target).set(numberData(source).subarray(from, from + count), to);
    return;
  }
  const sourceSlots: Slots = source.data;
  const targetSlots: Slots = target.data;
  for (let i = 0; i < count; i++) targetSlots[to + i] = sourceSlots[from + i];
}

export function fillWith(target: Tensor, value: Scalar): Tensor {
  (target.data as Scalar[]).fill(value);
  return target;
}

/** Fills `target` from `source`, read from `offset` with one stride for each axis of `target`. */
export function copyStrided(source: Tensor, strides: readonly number[], offset: number, target: Tensor): Tensor {
  const from: Slots = source.data;
  const to: Slots = target.data;
  const length = target.dims.at(-1) ?? 1;
  const step = strides.at(-1) ?? 0;
  forEachRow(target.dims, [strides], (start, offsets) => {
    if (step === 1) copyRun(source, offset + offsets[0], target, start, length);
    else for (let i = 0, at = offset + offsets[0]; i < length; i++, at += step) to[start + i] = from[at];
  });
  return target;
}

/** Fills `target` from `source`, given for each axis the source index of each target index. -1 leaves it as it is. */
export function copyMapped(
  source: Tensor,
  sourceIndex: (axis: number, index: number) => number,
  target: Tensor,
): Tensor {
  const from: Slots = source.data;
  const to: Slots = target.data;
  if (to.length === 0 || from.length === 0) return target;
  const maps = target.dims.map((dim, axis) => new Float64Array(dim).map((_, index) => sourceIndex(axis, index)));
  const copyBlock = (axis: number, sourceBlock: number, targetBlock: number): void => {
    const map = maps[axis];
    const sourceStart = sourceBlock * source.dims[axis];
    const targetStart = targetBlock * map.length;
    for (let i = 0; i < map.length; i++) {
      if (map[i] < 0) continue;
      if (axis === maps.length - 1) to[targetStart + i] = from[sourceStart + map[i]];
      else copyBlock(axis + 1, sourceStart + map[i], targetStart + i);
    }
  };
  if (maps.length === 0) to[0] = from[0];
  else copyBlock(0, 0, 0);
  return target;
}

/** Counts a negative index from the end of an axis of this size. */
export function resolveIndex(index: Scalar, size: number): number {
  const position = Number(index);
  if (position >= -size && position < size) return position < 0 ? position + size : position;
  return fail("IndexOutOfRange", `the index ${index} is outside an axis of size ${size}.`);
}

/** Views dims as `[outer, size, inner]` around one axis. */
export function splitAtAxis(dims: readonly number[], axis: number): [outer: number, size: number, inner: number] {
  return [elementCount(dims.slice(0, axis)), dims[axis], elementCount(dims.slice(axis + 1))];
}
