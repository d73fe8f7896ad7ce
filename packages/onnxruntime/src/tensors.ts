import { packElements, unpackElements } from "@sardonyx/core/bare";
import {
  bytesOf,
  type DType,
  elementCount,
  fail,
  formatDims,
  sameDims,
  type Tensor,
  type TensorData,
  type TypedArray,
} from "@sardonyx/core/kit";
import { Tensor as OrtTensor } from "onnxruntime-common";

const SHARED_DTYPES = /^(float(16|32|64)|u?int(4|8|16|32|64)|bool|string)$/;

/** onnxruntime keeps two of these in a byte. */
const isPacked = (dtype: string): boolean => dtype === "int4" || dtype === "uint4";

/** `owner` starts a message, as in `The input "image"`. */
export function typeFor(dtype: DType, owner: string): OrtTensor.Type {
  if (SHARED_DTYPES.test(dtype)) return dtype as OrtTensor.Type;
  return fail("InvalidDType", `${owner} is ${dtype}, which onnxruntime's Tensor cannot hold. Use loadModel.`);
}

/** Shares the caller's memory. A library may have made the tensor with any copy of onnxruntime-common. */
export function fromOrtTensor(given: OrtTensor, owner: string): Tensor {
  if (typeof given?.type !== "string" || !Array.isArray(given.dims)) fail("InvalidDType", `${owner} must be a Tensor.`);
  const { type, dims, location = "cpu" } = given;
  if (location === "none") fail("StdError", `${owner} got a tensor that has been disposed.`);
  if (!location.startsWith("cpu"))
    fail(
      "StdError",
      `${owner} got a tensor in a ${location}, but takes only one on the CPU. Await its getData() first.`,
    );
  if (type === "string") return { dtype: type, dims, data: given.data as string[] };
  const data = given.data as TypedArray;
  // A Float16Array holds the same bits.
  if (type === "float16" && data.BYTES_PER_ELEMENT === 2)
    return { dtype: type, dims, data: new Uint16Array(data.buffer, data.byteOffset, data.length) };
  if (!isPacked(type)) return { dtype: type, dims, data };
  const count = elementCount(dims);
  if (data.length < count / 2)
    fail("DimensionMismatch", `${owner} got ${data.length} bytes for ${count} elements of ${type}.`);
  return { dtype: type, dims, data: unpackElements(type, bytesOf(data), count) };
}

function ortData({ dtype, data }: Tensor): TensorData {
  return isPacked(dtype) ? packElements(dtype, data as TypedArray) : data;
}

/** Takes over the tensor's memory. */
export function toOrtTensor(tensor: Tensor, owner: string): OrtTensor {
  return new OrtTensor(typeFor(tensor.dtype, owner), ortData(tensor) as OrtTensor.DataType, [...tensor.dims]);
}

/** Writes an output into the tensor that the caller made for it. */
export function fillOrtTensor(target: OrtTensor, tensor: Tensor, owner: string): OrtTensor {
  const { dtype, dims } = tensor;
  if (target.type !== dtype || !sameDims(target.dims, dims)) {
    fail(
      target.type === dtype ? "DimensionMismatch" : "InvalidDType",
      `${owner} is ${dtype}${formatDims(dims)}, but the tensor given for it is ${target.type}${formatDims(target.dims)}.`,
    );
  }
  const data = ortData(tensor);
  if (Array.isArray(data)) Object.assign(target.data, data);
  else bytesOf(target.data as TypedArray).set(bytesOf(data));
  return target;
}
