// Textures hold every dtype as float32.
import type { DType, Tensor } from "@sardonyx/core";
import { asValues, copyStrided, fail, forEachRow, isBigInteger, isFloat, zeros } from "@sardonyx/core/kit";
import type { TexelOrder } from "./plan/plan.ts";
import { LANES, MOST_EXACT_INTEGER, textureSizeOf } from "./source/texture-size.ts";

export function toFloats(tensor: Tensor, label: string): Float32Array {
  const { data } = asValues(tensor);
  if (isFloat(tensor.dtype)) return data as Float32Array;
  return Float32Array.from(data as ArrayLike<number | bigint>, (integer) => {
    if (integer >= -MOST_EXACT_INTEGER && integer <= MOST_EXACT_INTEGER) return Number(integer);
    return fail(
      "BackendError",
      `${label} holds ${integer}, but gpujs keeps integers only within ±${MOST_EXACT_INTEGER}.`,
    );
  });
}

/** Room for a whole texture. */
export function floatsFor(texels: number): Float32Array {
  const { width, height } = textureSizeOf(texels);
  return new Float32Array(width * height * LANES);
}

/** Moves row-major elements to their places in a layout. */
export function arrange(elements: Float32Array, { dims, strides }: TexelOrder, target: Float32Array): void {
  const [length, step] = [dims.at(-1) ?? 1, strides.at(-1) ?? 0];
  forEachRow(dims, [strides], (start, [offset]) => {
    for (let i = 0; i < length; i++) target[offset + i * step] = elements[start + i];
  });
}

export function fromFloats(floats: Float32Array, { dims, strides }: TexelOrder, dtype: DType): Tensor {
  const source: Tensor = { dtype: "float32", dims: [floats.length], data: floats };
  const data = copyStrided(source, strides, 0, zeros("float32", dims)).data as Float32Array;
  if (isFloat(dtype)) return { dtype, dims, data };
  const tensor = zeros(dtype, dims);
  const convert = isBigInteger(dtype) ? BigInt : Number;
  for (let i = 0; i < data.length; i++) tensor.data[i] = convert(data[i]);
  return tensor;
}
