import { checkLimit, fail, type Limits, quote } from "../errors/index.ts";
import type { ValueDescription } from "../files/model-data.ts";
import { type Dims, elementCount, formatDims, isFixed, isFloat, type Tensor, tensorOf } from "../tensor/index.ts";

/** The dims with an open first axis taken for a batch of 1. A lone axis is as likely a length. */
export function withBatchOfOne(dims: Dims | null): Dims | null {
  if (dims === null || dims.length < 2 || typeof dims[0] === "number") return dims;
  return [1, ...dims.slice(1)];
}

/** Floats that are spread from 0 to 1 and the same each time. Other dtypes get 1, which suits both an index and a mask. */
export function sampleTensor({ name, dtype, dims }: Omit<ValueDescription, "type">, limits: Limits): Tensor {
  const refusal = `No values can be made up for ${quote(name)}`;
  if (dtype === null) fail("InvalidDType", `${refusal}, which is not a tensor of a known dtype.`);
  if (!isFixed(dims)) fail("DimensionMismatch", `${refusal}, whose dims ${formatDims(dims)} are open.`);
  const length = elementCount(dims);
  checkLimit(limits, "tensorBytes", 4 * length, `The size in bytes of ${quote(name)}`);
  let seed = 1;
  const next = (): number => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed / 0x7fffffff;
  };
  return tensorOf(dtype, dims, new Float32Array(length).map(isFloat(dtype) ? next : () => 1));
}
