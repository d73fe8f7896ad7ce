import { checkLimit, fail } from "../../errors/index.ts";
import { elementCount, integerRange, isInteger, type Tensor, toNumbers } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { doubles } from "../doubles.ts";
import { numberData } from "../strided.ts";
import { BLOCK, coordinatesOf, forEachBlock, IN_PADDING } from "./taps.ts";
import { poolWindow, type Window } from "./window.ts";

/** Handles the output element `at`, whose window holds the input's elements at `plane + offsets[i]`. */
type WindowVisitor = (at: number, plane: number, offsets: Int32Array) => void;

function forEachWindow(node: KernelContext, window: Window, visit: WindowVisitor): void {
  const [batch, channels] = node.tensor(0).dims;
  const [planeSize, taps, positions] = [window.input, window.kernel, window.output].map(elementCount);
  // Unlike a convolution's, this kernel's size is not bounded by any tensor's.
  checkLimit(node.limits, "tensorBytes", 4 * taps * Math.min(BLOCK, positions), "the size in bytes of its windows");
  forEachBlock(window, ({ first, count, offsets }) => {
    const windows = Array.from({ length: count }, (_, i) => {
      const all = offsets.subarray(i * taps, (i + 1) * taps);
      return all.includes(IN_PADDING) ? all.filter((offset) => offset !== IN_PADDING) : all;
    });
    for (let plane = 0; plane < batch * channels; plane++) {
      for (let i = 0; i < count; i++) visit(plane * positions + first + i, plane * planeSize, windows[i]);
    }
  });
}

function columnMajor(offset: number, dims: readonly number[]): number {
  return coordinatesOf(offset, dims).reduceRight((flat, at, axis) => flat * dims[axis] + at, 0);
}

export function maxPool(node: KernelContext): (Tensor | undefined)[] {
  const [input, output] = [node.tensor(0), node.output(0)];
  const indices = node.wants(1) ? node.output(1) : undefined;
  const window = poolWindow(node.attributes, input.dims);
  const [x, y] = [doubles(input), numberData(output)];
  const lowest = isInteger(input.dtype) ? Number(integerRange(input.dtype)[0]) : Number.NEGATIVE_INFINITY;
  const byColumn = node.attributes.flag("storage_order");
  forEachWindow(node, window, (at, plane, offsets) => {
    let best = lowest;
    let where = IN_PADDING;
    for (let i = 0; i < offsets.length; i++) {
      const value = x[plane + offsets[i]];
      if (i === 0 || value > best || Number.isNaN(best)) {
        best = value;
        where = offsets[i];
      }
    }
    y[at] = best;
    if (indices === undefined) return;
    indices.data[at] = BigInt(
      where === IN_PADDING ? -1 : plane + (byColumn ? columnMajor(where, window.input) : where),
    );
  });
  return [output, indices].slice(0, node.outputCount);
}

/** How many taps of each window lie in the input or its padding. From opset 22, the overhang of `ceil_mode` is padding. */
function paddedCounts(
  { input, kernel, strides, dilations, padsBegin, padsEnd, output }: Window,
  opset: number,
): number[] {
  if (opset >= 22) return [elementCount(kernel)];
  return Array.from({ length: elementCount(output) }, (_, position) =>
    coordinatesOf(position, output).reduce((count, at, axis) => {
      const room = padsBegin[axis] + input[axis] + padsEnd[axis] - at * strides[axis];
      return count * Math.min(kernel[axis], Math.ceil(room / dilations[axis]));
    }, 1),
  );
}

export function averagePool(node: KernelContext): Tensor[] {
  const output = node.output(0);
  const window = poolWindow(node.attributes, node.tensor(0).dims);
  const [x, y] = [doubles(node.tensor(0)), numberData(output)];
  const counts = node.attributes.flag("count_include_pad") ? paddedCounts(window, node.opset) : undefined;
  forEachWindow(node, window, (at, plane, offsets) => {
    let sum = 0;
    for (let i = 0; i < offsets.length; i++) sum += x[plane + offsets[i]];
    y[at] = sum / Math.max(1, counts === undefined ? offsets.length : counts[at % counts.length]);
  });
  return [output];
}

export function lpPool(node: KernelContext): Tensor[] {
  const output = node.output(0);
  const [x, y] = [doubles(node.tensor(0)), numberData(output)];
  const p = node.opset < 2 ? node.attributes.float("p") : node.attributes.int("p");
  forEachWindow(node, poolWindow(node.attributes, node.tensor(0).dims), (at, plane, offsets) => {
    let sum = 0;
    for (let i = 0; i < offsets.length; i++) sum += Math.abs(x[plane + offsets[i]]) ** p;
    y[at] = sum ** (1 / p);
  });
  return [output];
}

export function maxUnpool(node: KernelContext): Tensor[] {
  const output = node.output(0);
  const [x, y] = [numberData(node.tensor(0)), numberData(output)];
  toNumbers(node.tensor(1)).forEach((place, i) => {
    if (place < 0 || place >= y.length) {
      fail("IndexOutOfRange", `the index ${place} is outside its output of ${y.length} elements.`);
    }
    y[place] = x[i];
  });
  return [output];
}
