import { checkLimit, fail, type Limits } from "../errors/index.ts";
import { type Dims, type DType, dtypeInfo, isNarrowFloat, type Tensor, toNumbers } from "../tensor/index.ts";

/** Past about this length a plain array ends the process instead of throwing. */
const LONGEST_LIST = 2 ** 25;

/** With its slot in the array and its own object. The default limit on a tensor then allows the longest list. */
const BYTES_PER_STRING = 128;

/** The memory that a kernel's tensor takes, where narrow floats are held as float32 and nothing is packed. */
export function workingBytes(dtype: DType, count: number): number {
  return count * (isNarrowFloat(dtype) ? 4 : (dtypeInfo[dtype].storage?.BYTES_PER_ELEMENT ?? BYTES_PER_STRING));
}

/**
 * Checks the rank and the size of the tensor that `what` names, as in `its output 0`. A dim of 0 counts as 1, since
 * kernels loop over the other axes of an empty tensor too. Open dims leave the size unchecked.
 */
export function checkTensorSize(limits: Limits, dtype: DType | null, dims: Dims, what: string): void {
  checkLimit(limits, "rank", dims.length, `the rank of ${what}`);
  let bytes = dtype === null ? 1 : (dtypeInfo[dtype].storage?.BYTES_PER_ELEMENT ?? BYTES_PER_STRING);
  for (const dim of dims) {
    if (typeof dim !== "number") return;
    bytes *= dim || 1;
  }
  const note = dims.includes(0) ? ", if it were not empty," : "";
  checkLimit(limits, "tensorBytes", bytes, `the size in bytes of ${what}${note}`);
}

/** Goes before making a plain array whose length a model decides. */
export function checkListLength(length: number): void {
  if (length > LONGEST_LIST)
    fail("LimitExceeded", `it needs a list of ${length} entries, and ${LONGEST_LIST} is the most.`);
}

export function listNumbers(tensor: Tensor): number[] {
  checkListLength(tensor.data.length);
  return toNumbers(tensor);
}
