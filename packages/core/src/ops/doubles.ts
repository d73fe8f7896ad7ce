import type { Tensor } from "../tensor/index.ts";
import { numberData } from "./strided.ts";

/** A tensor's elements as doubles, to be read only. Inner loops that meet one class of array compile to tighter code. */
export function doubles(tensor: Tensor): Float64Array {
  return tensor.data instanceof Float64Array ? tensor.data : new Float64Array(numberData(tensor));
}

/** Stores finished sums in an output, which rounds them once. */
export function filled(output: Tensor, values: ArrayLike<number>): Tensor {
  numberData(output).set(values);
  return output;
}
