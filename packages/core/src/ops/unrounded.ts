// 16-bit floats are computed in float32 from node to node. That holds for nodes that run before the model does, too.
import type { NodeSpec } from "../graph/index.ts";
import { Constant, type DType, roundToNarrowFloat, type Tensor } from "../tensor/index.ts";

const unrounded = new WeakMap<Constant, Tensor>();

/** Rounding to the 8 binary digits of a bfloat16 loses no more than this, unless a value is out of range. */
const MOST_ROUNDING_ERROR = 2 ** -8;

export function isHalfFloat(dtype: DType | null | undefined): dtype is "float16" | "bfloat16" {
  return dtype === "float16" || dtype === "bfloat16";
}

/** A constant for a node's output. What a 16-bit float loses in it is remembered, unless the node is there to round. */
export function foldedConstant({ op }: NodeSpec, output: Tensor): Constant {
  if (!isHalfFloat(output.dtype)) return Constant.fromTensor(output);
  const wide = output.data as Float32Array;
  const data = wide.slice();
  roundToNarrowFloat(output.dtype, data);
  const constant = Constant.fromTensor({ ...output, data });
  const isExact = op === "Cast" || op === "CastLike" || data.every((element, i) => Object.is(element, wide[i]));
  if (!isExact) unrounded.set(constant, output);
  return constant;
}

/** The elements that a folded constant had before it was rounded, where they differ. */
export function unroundedOf(constant: Constant): Tensor | undefined {
  return unrounded.get(constant);
}

/** Whether a folded constant overflowed or underflowed its dtype, so that it cannot stand for the node that made it. */
export function isOutOfRange(constant: Constant | undefined): boolean {
  const wide = constant && (unrounded.get(constant)?.data as Float32Array | undefined);
  if (constant === undefined || wide === undefined) return false;
  const rounded = constant.tensor.data as Float32Array;
  const largest = wide.reduce((most, each) => (Number.isFinite(each) ? Math.max(most, Math.abs(each)) : most), 0);
  return wide.some((each, i) => Math.abs(each - rounded[i]) > MOST_ROUNDING_ERROR * largest);
}
