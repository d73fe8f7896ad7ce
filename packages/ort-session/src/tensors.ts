import { type DType, dtypeInfo, type Tensor, type TensorData, type TypedArray } from "@sardonyx/core/kit";
import type { Tensor as EngineTensor } from "onnxruntime-common";
import type { EngineModule } from "./engine.ts";

/** The engines refuse an array from another realm, and on Node 20 one on a SharedArrayBuffer. */
function plainArray({ dtype, data }: Tensor): TensorData {
  const { storage } = dtypeInfo[dtype];
  if (storage === undefined || (data instanceof storage && data.buffer instanceof ArrayBuffer)) return data;
  const copy = new storage(data.length);
  copy.set(data as TypedArray & ArrayLike<never>);
  return copy;
}

/** Shares the tensor's data, which for float16 must be bit patterns. */
export function toEngineTensor(module: EngineModule, tensor: Tensor): EngineTensor {
  const data = plainArray(tensor);
  const made = new module.Tensor(tensor.dtype as EngineTensor.Type, data, tensor.dims);
  // Where Float16Array exists, the constructor turns the bits into one, which the native engine cannot read.
  return tensor.dtype === "float16" ? Object.defineProperty(made, "data", { value: data }) : made;
}

/** float16 comes as bit patterns, and every array is of this realm's class. */
export function fromEngineTensor({ type, dims, data }: EngineTensor): Tensor {
  const dtype = type as DType;
  const { storage } = dtypeInfo[dtype];
  if (storage === undefined) return { dtype, dims: [...dims], data: [...(data as string[])] };
  const { buffer, byteOffset, length } = data as TypedArray;
  return { dtype, dims: [...dims], data: data instanceof storage ? data : new storage(buffer, byteOffset, length) };
}
