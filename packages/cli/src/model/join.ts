import type { Tensor, Value } from "@sardonyx/core";
import { sameDims, zeros } from "@sardonyx/core/kit";
import { isTensor } from "@sardonyx/core/tooling";

/** One output of several runs as one value: a batch if each is a batch of 1, a stack if alike, and else a sequence. */
export function joinRuns(values: readonly Value[]): Value {
  const [first] = values;
  if (values.length === 1) return first;
  const isAlike = (value: Value): value is Tensor =>
    isTensor(first) && isTensor(value) && sameDims(value.dims, first.dims);
  if (!isAlike(first) || !values.every(isAlike))
    return values.flatMap((value) => (Array.isArray(value) && value.length === 1 ? value : [value]));
  const joined = zeros(first.dtype, [values.length, ...first.dims.slice(first.dims[0] === 1 ? 1 : 0)]);
  const slots: { [index: number]: unknown } = joined.data;
  let filled = 0;
  for (const { data } of values) for (const element of data) slots[filled++] = element;
  return joined;
}
