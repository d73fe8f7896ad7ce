import {
  asValues,
  type DType,
  dtypeInfo,
  fail,
  isFloat,
  isInteger,
  type Tensor,
  type TypedArray,
  tensorOf,
} from "@sardonyx/core/kit";
import type { Engine, TfTensor, TfType } from "./engine.ts";

/** 16-bit floats lie in float32 tensors, and integers of every width in int32 ones. */
export function typeFor(dtype: DType | null): TfType | undefined {
  if (dtype === "float32" || dtype === "float16" || dtype === "bfloat16") return "float32";
  if (dtype === "bool") return "bool";
  return isInteger(dtype) ? "int32" : undefined;
}

function narrowIntegers(engine: Engine, data: TypedArray, owner: string): Int32Array {
  const [least, most] = engine.integers;
  const narrow = new Int32Array(data.length);
  for (let i = 0; i < data.length; i++) {
    const value = Number(data[i]);
    if (value < least || value > most) {
      fail(
        "BackendError",
        `${owner} holds ${data[i]}, but tfjs on ${engine.name} holds integers from ${least} to ${most}.`,
      );
    }
    narrow[i] = value;
  }
  return narrow;
}

/** `owner` names the tensor in an error, as in `The input "ids"`. */
export function upload(engine: Engine, tensor: Tensor, shape: readonly number[], owner: string): TfTensor {
  const data = asValues(tensor).data as TypedArray;
  if (isFloat(tensor.dtype)) return engine.tensor(data as Float32Array, shape, "float32");
  if (tensor.dtype === "bool") return engine.tensor(data as Uint8Array, shape, "bool");
  return engine.tensor(narrowIntegers(engine, data, owner), shape, "int32");
}

/** Always a copy: an engine may give out its own storage, or an input's. */
export function toTensor(dtype: DType, dims: readonly number[], values: ArrayLike<number>): Tensor {
  const { storage, bits } = dtypeInfo[dtype];
  if (storage === undefined || bits === 64 || (isFloat(dtype) && bits < 32)) return tensorOf(dtype, dims, values);
  const data = new storage(values.length);
  (data as Float32Array).set(values);
  return { dtype, dims, data };
}
