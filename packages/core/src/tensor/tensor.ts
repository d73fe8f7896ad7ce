import { fail } from "../errors/index.ts";
import { type DType, dtypeInfo, isBigInteger, isNarrowFloat, type TypedArray } from "./dtype.ts";
import { decodeNarrowFloats, encodeNarrowFloats, roundToNarrowFloat } from "./narrow-float.ts";

export type TensorData = TypedArray | string[];
export type Scalar = number | bigint | string;

/**
 * Elements in row-major order, one to a slot. A float narrower than 32 bits has two forms, told apart by the array:
 * its values in a Float32Array, or its stored bit patterns in a Uint16Array or Uint8Array.
 */
export interface Tensor<Data extends TensorData = TensorData> {
  readonly dtype: DType;
  readonly dims: readonly number[];
  readonly data: Data;
}

/** What flows through a model: a tensor, a sequence, a map, or `null` for an absent optional. */
export type Value = Tensor | Value[] | Map<string | bigint, Value | Scalar> | null;

export function isTensor(value: Value | Scalar | undefined): value is Tensor {
  return typeof value === "object" && value !== null && "dtype" in value;
}

export function elementCount(dims: readonly number[]): number {
  let count = 1;
  for (const dim of dims) count *= dim;
  return count;
}

/** How many elements apart the neighbours along each axis lie. */
export function stridesOf(dims: readonly number[]): number[] {
  const strides = new Array<number>(dims.length);
  for (let axis = dims.length - 1, stride = 1; axis >= 0; stride *= dims[axis--]) strides[axis] = stride;
  return strides;
}

/** Zeros or empty strings, with narrow floats as bit patterns. */
export function allocateStorage(dtype: DType, count: number): TensorData {
  const { storage } = dtypeInfo[dtype];
  if (storage === undefined) return new Array<string>(count).fill("");
  try {
    return new storage(count);
  } catch (error) {
    return fail("LimitExceeded", `there is no memory for ${count} elements of ${dtype}.`, error);
  }
}

/** Zeros or empty strings, with narrow floats as values. */
export function zeros(dtype: DType, dims: readonly number[]): Tensor {
  const count = elementCount(dims);
  return { dtype, dims, data: allocateStorage(isNarrowFloat(dtype) ? "float32" : dtype, count) };
}

/** A tensor of trusted values, converted to `dtype` without checks. */
export function tensorOf(dtype: DType, dims: readonly number[], values: ArrayLike<Scalar>): Tensor {
  const tensor = zeros(dtype, dims);
  const data: { [index: number]: Scalar } = tensor.data;
  const convert = dtype === "string" ? String : isBigInteger(dtype) ? BigInt : Number;
  for (let i = 0; i < values.length; i++) data[i] = convert(values[i]);
  if (isNarrowFloat(dtype)) roundToNarrowFloat(dtype, tensor.data as Float32Array);
  return tensor;
}

/** The name of a typed array's class. Unlike `instanceof`, this holds for arrays from another realm. */
export function arrayClassName(data: unknown): string | undefined {
  return ArrayBuffer.isView(data) ? (data as TypedArray)[Symbol.toStringTag] : undefined;
}

/** The tensor with narrow floats as values. Any other tensor is returned as it is. */
export function asValues(tensor: Tensor): Tensor {
  const { dtype, dims, data } = tensor;
  if (!isNarrowFloat(dtype) || arrayClassName(data) === "Float32Array") return tensor;
  return { dtype, dims, data: decodeNarrowFloats(dtype, data as Uint8Array | Uint16Array) };
}

/** The tensor with narrow floats as bit patterns. Any other tensor is returned as it is. */
export function asStored(tensor: Tensor): Tensor {
  const { dtype, dims, data } = tensor;
  if (!isNarrowFloat(dtype) || arrayClassName(data) !== "Float32Array") return tensor;
  return { dtype, dims, data: encodeNarrowFloats(dtype, data as Float32Array) };
}

/** Rebuilds a value with `convert` applied to each tensor in it. */
export function mapTensors(value: Value, convert: (tensor: Tensor) => Tensor): Value {
  if (value === null) return null;
  if (isTensor(value)) return convert(value);
  if (Array.isArray(value)) return value.map((item) => mapTensors(item, convert));
  return new Map(
    Array.from(value, ([key, item]) => [key, typeof item === "object" ? mapTensors(item, convert) : item]),
  );
}

/** The elements as plain numbers. A 64-bit integer past 2^53 is rounded. */
export function toNumbers(tensor: Tensor): number[] {
  return Array.from(asValues(tensor).data as ArrayLike<Scalar>, Number);
}

export function bytesOf(data: TypedArray): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}

export function toStored(value: Value): Value {
  return mapTensors(value, asStored);
}
