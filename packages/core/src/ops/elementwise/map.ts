import { elementCount, isBigInteger, isInteger, type Scalar, type Tensor } from "../../tensor/index.ts";
import type { Kernel, KernelContext } from "../definition.ts";
import { broadcastStrides, forEachRow, type Slots } from "../strided.ts";

/** A function of elements. The caller picks one that suits the dtype, so its parameters go unchecked. */
export type ElementFunction = (a: never, b: never) => Scalar;
type LooseFunction = (a: Scalar, b?: Scalar) => Scalar;

/** Truncates toward zero. NaN and the infinities, for which ONNX defines no integer, give 0. */
export function toBigInt(value: number): bigint {
  return Number.isFinite(value) ? BigInt(Math.trunc(value)) : 0n;
}

export function mapElements(source: Tensor, target: Tensor, convert: ElementFunction): Tensor {
  const from: Slots = source.data;
  const to: Slots = target.data;
  for (let i = 0; i < to.length; i++) to[i] = (convert as LooseFunction)(from[i]);
  return target;
}

/** The same traversal with longer rows: trailing axes are merged for as long as every operand steps evenly over them. */
function mergeTrailingAxes(dims: readonly number[], strides: number[][]): [dims: number[], steps: number[]] {
  const last = dims.findLastIndex((dim) => dim !== 1);
  const steps = strides.map((list) => list[last] ?? 0);
  let first = Math.max(last, 0);
  const continues = (axis: number): boolean =>
    dims[axis] === 1 || strides.every((list, i) => list[axis] === steps[i] * elementCount(dims.slice(axis + 1)));
  while (first > 0 && continues(first - 1)) first--;
  return [[...dims.slice(0, first), elementCount(dims.slice(first))], steps];
}

/** Visits runs of a tensor of `dims`, with where each of the operands that broadcast to it starts and how it steps. */
export function forEachBroadcastRun(
  dims: readonly number[],
  operands: readonly Tensor[],
  visit: (start: number, end: number, offsets: readonly number[], steps: readonly number[]) => void,
): void {
  const strides = operands.map((operand) => broadcastStrides(operand.dims, dims.length));
  const [merged, steps] = mergeTrailingAxes(dims, strides);
  const length = merged[merged.length - 1];
  forEachRow(merged, strides, (start, offsets) => visit(start, start + length, offsets, steps));
}

/** Fills `target` from two tensors that broadcast to it. Either may be `target` itself. */
export function zipElements(a: Tensor, b: Tensor, target: Tensor, combine: ElementFunction): Tensor {
  const [left, right, to]: Slots[] = [a.data, b.data, target.data];
  forEachBroadcastRun(target.dims, [a, b], (start, end, offsets, steps) => {
    const [leftStep, rightStep] = steps;
    for (let at = start, i = offsets[0], j = offsets[1]; at < end; at++, i += leftStep, j += rightStep) {
      to[at] = (combine as LooseFunction)(left[i], right[j]);
    }
  });
  return target;
}

/** One operation for each kind of element. Integers wrap around when they are stored. */
export interface Arithmetic {
  readonly number: (a: number, b: number) => number;
  /** For integers of up to 32 bits, where `number` would be wrong. */
  readonly integer?: (a: number, b: number) => number;
  readonly bigint: (a: bigint, b: bigint) => bigint;
}

export function functionFor({ dtype }: Tensor, { number, integer = number, bigint }: Arithmetic): ElementFunction {
  return isBigInteger(dtype) ? bigint : isInteger(dtype) ? integer : number;
}

/** The kernel of a function of real numbers. Where integers are allowed, they go through doubles and are truncated. */
export function realKernel(configure: (node: KernelContext) => (x: number) => number): Kernel {
  return (node) => {
    const [x, apply] = [node.tensor(0), configure(node)];

    return [
      mapElements(x, node.output(0), isBigInteger(x.dtype) ? (value: bigint) => toBigInt(apply(Number(value))) : apply),
    ];
  };
}
