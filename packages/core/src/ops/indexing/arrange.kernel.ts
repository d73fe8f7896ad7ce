import { fail } from "../../errors/index.ts";
import { elementCount, isBigInteger, stridesOf, type Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { resolveAxis } from "../dims.ts";
import { copyMapped, copyRun, copyStrided, fillWith, type Slots, splitAtAxis } from "../strided.ts";

/** An index outside the depth leaves its row off. Before opset 11, so does a negative one. */
export function oneHotKernel(node: KernelContext): Tensor[] {
  const indices = node.tensor(0).data;
  const [off, on] = node.tensor(2).data;
  const output = fillWith(node.output(0), off);
  const slots: Slots = output.data;
  const [, depth, inner] = splitAtAxis(output.dims, resolveAxis(node.attributes.int("axis"), output.dims.length));
  for (let i = 0; i < indices.length; i++) {
    const index = Math.trunc(Number(indices[i]));
    const position = index < 0 && node.opset >= 11 ? index + depth : index;
    if (position >= 0 && position < depth) slots[(Math.floor(i / inner) * depth + position) * inner + (i % inner)] = on;
  }
  return [output];
}

export function eyeLikeKernel(node: KernelContext): Tensor[] {
  const output = node.output(0);
  const slots: Slots = output.data;
  const [rows, columns] = output.dims;
  const k = node.attributes.int("k");
  const one = isBigInteger(output.dtype) ? 1n : 1;
  for (let row = Math.max(-k, 0); row < rows && row + k < columns; row++) slots[row * columns + row + k] = one;
  return [output];
}

export function triluKernel(node: KernelContext): Tensor[] {
  const input = node.tensor(0);
  const output = node.output(0);
  const [rows, columns] = input.dims.slice(-2);
  const k = node.numbers(1)?.[0] ?? 0;
  const isUpper = node.attributes.flag("upper");
  for (let row = 0, start = 0; start < input.data.length; row++, start += columns) {
    const border = Math.min(Math.max((row % rows) + k + (isUpper ? 0 : 1), 0), columns);
    const first = start + (isUpper ? border : 0);
    copyRun(input, first, output, first, isUpper ? columns - border : border);
  }
  return [output];
}

export function reverseSequenceKernel(node: KernelContext): Tensor[] {
  const input = node.tensor(0);
  const output = node.output(0);
  const timeAxis = node.attributes.int("time_axis");
  const steps = input.dims[timeAxis];
  const strides = stridesOf(input.dims);
  const inner = elementCount(input.dims.slice(2));
  node.numbers(1)?.forEach((length, sample) => {
    if (length < 0 || length > steps)
      fail("IndexOutOfRange", `a sequence has the length ${length}, expected 0 to ${steps}.`);
    const at = (time: number): number => sample * strides[1 - timeAxis] + time * strides[timeAxis];
    for (let time = 0; inner > 0 && time < steps; time++) {
      copyRun(input, at(time < length ? length - 1 - time : time), output, at(time), inner);
    }
  });
  return [output];
}

/** The output is the first input, viewed under `dims` and transposed. */
function transposedView(node: KernelContext, dims: readonly number[], perm: readonly number[]): Tensor[] {
  const output = node.output(0);
  const strides = stridesOf(dims);
  const permuted = (list: readonly number[]): number[] => perm.map((axis) => list[axis]);
  copyStrided(node.tensor(0), permuted(strides), 0, { ...output, dims: permuted(dims) });
  return [output];
}

export function depthToSpaceKernel(node: KernelContext): Tensor[] {
  const block = node.attributes.int("blocksize");
  const [batch, , height, width] = node.tensor(0).dims;
  const [, depth] = node.outputDims(0);
  return node.attributes.string("mode", "DCR") === "DCR"
    ? transposedView(node, [batch, block, block, depth, height, width], [0, 3, 4, 1, 5, 2])
    : transposedView(node, [batch, depth, block, block, height, width], [0, 1, 4, 2, 5, 3]);
}

export function spaceToDepthKernel(node: KernelContext): Tensor[] {
  const block = node.attributes.int("blocksize");
  const [batch, channels, height, width] = node.tensor(0).dims;
  const perm = node.attributes.string("mode", "DCR") === "DCR" ? [0, 3, 5, 1, 2, 4] : [0, 1, 3, 5, 2, 4];
  return transposedView(node, [batch, channels, height / block, block, width / block, block], perm);
}

export function centerCropPadKernel(node: KernelContext): Tensor[] {
  const input = node.tensor(0);
  const output = node.output(0);
  const sourceIndex = (axis: number, index: number): number => {
    const position = index + Math.trunc((input.dims[axis] - output.dims[axis]) / 2);
    return position >= 0 && position < input.dims[axis] ? position : -1;
  };
  return [copyMapped(input, sourceIndex, output)];
}
