import { integerRange, isBigInteger, isFloat, type Scalar, type Tensor } from "../../tensor/index.ts";
import { doubles, filled } from "../doubles.ts";
import { roundHalfToEven } from "../elementwise/math.ts";

/** The elements of a tensor of any numeric dtype, ready to be interpolated. */
export function samplesOf(tensor: Tensor): Float64Array {
  return isBigInteger(tensor.dtype) ? Float64Array.from(tensor.data as BigInt64Array, Number) : doubles(tensor);
}

/** Turns an interpolated value into an element of `tensor`. Integers are rounded, and saturate where a filter overshoots. */
export function sampleConverter({ dtype }: Tensor): (value: number) => Scalar {
  if (isFloat(dtype)) return Number;
  if (dtype === "string") return () => "";
  const [least, greatest] = integerRange(dtype);
  const convert = isBigInteger(dtype) ? BigInt : Number;
  return (value) => convert(value <= least ? least : value >= greatest ? greatest : roundHalfToEven(value || 0));
}

export function storeSamples(output: Tensor, samples: Float64Array): Tensor {
  if (isFloat(output.dtype)) return filled(output, samples);
  const convert = sampleConverter(output);
  samples.forEach((sample, i) => {
    output.data[i] = convert(sample);
  });
  return output;
}
