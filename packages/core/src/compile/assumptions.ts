import { type GraphValue, inputValue, weightValue } from "../graph/index.ts";
import { sameElements } from "../tables/specialization.ts";
import { Constant, isTensor, type Tensor, type TensorType, tensorType, type Value } from "../tensor/index.ts";
import { copyTensor, fitsDims } from "../tensor/values/convert.ts";
import { MOST_PINNED_ELEMENTS } from "./shape-inputs.ts";

/** What one compilation assumes of an input: its very value, its dtype and dims, or nothing if it is no tensor. */
export type Assumption = Tensor | TensorType | undefined;

export const isPinned = (assumption: Assumption): assumption is Tensor =>
  assumption !== undefined && "data" in assumption;

export function assumptionOf(value: Value, decidesShape: boolean): Assumption {
  if (!isTensor(value)) return undefined;
  const pins = decidesShape && value.data.length <= MOST_PINNED_ELEMENTS;
  return pins ? copyTensor(value) : tensorType(value.dtype, value.dims.slice());
}

/** A dim that is not a number takes any size. */
export function holds(assumption: Assumption, value: Value): boolean {
  if (assumption === undefined || !isTensor(value)) return assumption === undefined && !isTensor(value);
  if (isPinned(assumption)) return sameElements(assumption, value);
  return assumption.dtype === value.dtype && fitsDims(value.dims, assumption.dims);
}

export function specializeInput(input: GraphValue, assumption: Assumption): GraphValue {
  if (isPinned(assumption)) return weightValue(input.name, Constant.fromTensor(assumption));
  return assumption === undefined || input.type.kind === "optional" ? input : inputValue(input.name, assumption);
}
