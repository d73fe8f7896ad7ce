import { elementCount } from "../../tensor/index.ts";
import type { Window } from "./window.ts";

/** The most output positions that are handled together. */
export const BLOCK = 32;
export const IN_PADDING = -1;

/** A run of output positions, the same in every channel. */
export interface Block {
  readonly first: number;
  readonly count: number;
  /** For each position, then each tap: the flat index that it reads in one channel of the input, or `IN_PADDING`. */
  readonly offsets: Int32Array;
}

/** Grows the position's offsets one axis at a time, in place, from the last axis to the first. */
function locateTaps(window: Window, position: number, offsets: Int32Array, start: number): void {
  const { input, kernel, strides, dilations, padsBegin, output } = window;
  offsets[start] = 0;
  for (let axis = input.length - 1, rest = position, known = 1, step = 1; axis >= 0; axis--) {
    const origin = (rest % output[axis]) * strides[axis] - padsBegin[axis];
    for (let tap = kernel[axis] - 1; tap >= 0; tap--) {
      const at = origin + tap * dilations[axis];
      const inside = at >= 0 && at < input[axis];
      for (let i = 0; i < known; i++) {
        const inner = offsets[start + i];
        offsets[start + tap * known + i] = inside && inner !== IN_PADDING ? inner + at * step : IN_PADDING;
      }
    }
    rest = Math.floor(rest / output[axis]);
    known *= kernel[axis];
    step *= input[axis];
  }
}

/** Walks a window of any rank as flat lists of offsets, so that kernels need no loop over axes. */
export function forEachBlock(window: Window, visit: (block: Block) => void): void {
  const positions = elementCount(window.output);
  const taps = elementCount(window.kernel);
  const offsets = new Int32Array(Math.min(BLOCK, positions) * taps);
  for (let first = 0; first < positions; first += BLOCK) {
    const count = Math.min(BLOCK, positions - first);
    for (let i = 0; i < count; i++) locateTaps(window, first + i, offsets, i * taps);
    visit({ first, count, offsets });
  }
}

/** A transposed window, seen as the ordinary one that it undoes. */
export function reversed(window: Window): Window {
  return { ...window, input: window.output, output: window.input };
}

/** The coordinates of a flat index. */
export function coordinatesOf(index: number, dims: readonly number[]): number[] {
  const coordinates = new Array<number>(dims.length);
  for (let axis = dims.length - 1, rest = index; axis >= 0; rest = Math.floor(rest / dims[axis--])) {
    coordinates[axis] = rest % dims[axis];
  }
  return coordinates;
}
