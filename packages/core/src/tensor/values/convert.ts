import { fail, quote } from "../../errors/index.ts";
import {
  allDTypes,
  arrayClassName,
  asValues,
  checkDType,
  type Dims,
  type DType,
  dtypeInfo,
  elementCount,
  formatDims,
  formatType,
  isFixed,
  isNarrowFloat,
  mapTensors,
  type Scalar,
  type Tensor,
  type TensorData,
  type TensorType,
  type TypedArray,
  tensorType,
  type Value,
  type ValueType,
} from "../index.ts";
import { convertRows, convertTypedArray } from "./elements.ts";
import { describeGiven } from "./given.ts";
import { checkAttached, flatten, isList } from "./nested.ts";

/** Elements as a caller may give them: a typed array, a plain array that may be nested, or one element. */
export type Elements = ArrayBufferView | readonly unknown[] | Scalar | boolean;

/** Anything that can be copied into a model. A sequence is an array of these, and an absent optional is `null`. */
export type Feed =
  | Elements
  | {
      readonly dtype?: DType;
      readonly dims?: readonly number[];
      /** Another name for `dims`. */
      readonly shape?: readonly number[];
      readonly data: Elements;
    }
  | ReadonlyMap<string | bigint | number, unknown>
  | null;

interface TensorLike {
  readonly dtype?: unknown;
  readonly dims?: unknown;
  readonly shape?: unknown;
  readonly data: unknown;
}

function isTensorLike(given: unknown): given is TensorLike {
  return typeof given === "object" && given !== null && "data" in given;
}

export function isMap(given: unknown): given is ReadonlyMap<unknown, unknown> {
  return Object.prototype.toString.call(given) === "[object Map]";
}

/** Whether a tensor of these sizes is one that `declared` allows. */
export function fitsDims(sizes: readonly number[], declared: Dims | null): boolean {
  if (declared === null) return true;
  return sizes.length === declared.length && declared.every((dim, i) => typeof dim !== "number" || dim === sizes[i]);
}

function checkSizes(dims: unknown, declared: Dims | null, owner: string): number[] {
  if (!isList(dims))
    return fail("DimensionMismatch", `${owner} got ${describeGiven(dims)} as dims, expected an array.`);
  checkAttached(dims, owner);
  const sizes = Array.from(dims, (dim) =>
    typeof dim === "number" && Number.isSafeInteger(dim) && dim >= 0
      ? dim
      : fail("DimensionMismatch", `${owner} got ${describeGiven(dim)} in its dims, expected a whole number.`),
  );
  if (fitsDims(sizes, declared)) return sizes;
  // onnxruntime takes a list of one for a scalar, and programs rely on that.
  if (declared?.length === 0 && fitsDims(sizes, [1])) return [];
  return fail("DimensionMismatch", `${owner} has the dims ${formatDims(declared)}, but got ${formatDims(sizes)}.`);
}

/** Flat data tells the size of one open dimension, and no more. */
function dimsFromLength(length: number, declared: Dims | null, owner: string): readonly number[] {
  if (isFixed(declared)) return declared;
  const fixed = declared?.filter((dim) => typeof dim === "number") ?? [];
  const step = elementCount(fixed);
  const problem = `${owner} has the dims ${formatDims(declared)}`;
  if (declared === null || declared.length - fixed.length > 1 || step === 0) {
    fail("DimensionMismatch", `${problem}, which ${length} flat elements do not settle. Give the dims with the data.`);
  }
  if (length % step !== 0)
    fail("DimensionMismatch", `${problem}, so it takes a multiple of ${step} elements, but got ${length}.`);
  return declared.map((dim) => (typeof dim === "number" ? dim : length / step));
}

function dimsFromNesting(nesting: readonly number[], declared: Dims | null, owner: string): readonly number[] {
  if (nesting.length < 2 && declared !== null) return dimsFromLength(elementCount(nesting), declared, owner);
  // Axes of size 1 cannot change the order of elements, so a 28 by 28 array fills [1,1,28,28].
  const squeezed = (dims: readonly number[]): number[] => dims.filter((dim) => dim !== 1);
  if (isFixed(declared) && fitsDims(squeezed(nesting), squeezed(declared))) return declared;
  return checkSizes(nesting, declared, owner);
}

/** For an input whose dtype the file leaves out. */
function dtypeOfArray(data: unknown, owner: string): DType {
  const name = arrayClassName(data);
  const dtype = name && allDTypes.find((candidate) => dtypeInfo[candidate].storage?.name === name);
  return (
    dtype ||
    fail(
      "InvalidDType",
      `${owner} declares no dtype, so it takes a tensor or a typed array, but got ${describeGiven(data)}.`,
    )
  );
}

function toElements(data: unknown, dtype: DType, owner: string): [TensorData, nesting: readonly number[] | undefined] {
  if (arrayClassName(data) !== undefined) return [convertTypedArray(data as TypedArray, dtype, owner), undefined];
  if (Array.isArray(data)) {
    const { dims, rows } = flatten(data, owner);
    return [convertRows(rows, dtype, owner), dims];
  }
  if (typeof data !== "object" && data !== undefined) return [convertRows([[data]], dtype, owner), []];
  return fail(
    "InvalidDType",
    `${owner} takes a typed array, a plain array or a tensor, but got ${describeGiven(data)}.`,
  );
}

/** Many libraries call the dims `shape`. */
function dimsOfTensor({ dims, shape }: TensorLike, owner: string): unknown {
  if (dims === undefined || shape === undefined) return dims === undefined ? shape : dims;
  const [sizes, others] = [dims, shape].map((each) => checkSizes(each, null, owner));
  if (fitsDims(sizes, others)) return sizes;
  return fail("DimensionMismatch", `${owner} got the dims ${formatDims(sizes)}, but the shape ${formatDims(others)}.`);
}

function toTensor(given: unknown, type: TensorType, owner: string, givenDims: unknown): Tensor {
  const tensor: TensorLike = isTensorLike(given) ? given : { data: given };
  const stated =
    tensor.dtype === undefined || tensor.dtype === type.dtype ? undefined : checkDType(tensor.dtype, owner);
  if (stated !== undefined && type.dtype !== null && !(stated === "float32" && isNarrowFloat(type.dtype))) {
    fail("InvalidDType", `${owner} is ${type.dtype}, but got a tensor of ${stated}.`);
  }
  const dtype = type.dtype ?? stated ?? dtypeOfArray(tensor.data, owner);
  // Only its own dtype tells that a Uint8Array holds the bit patterns of an 8-bit float.
  const holdsBits =
    tensor.dtype === dtype &&
    isNarrowFloat(dtype) &&
    dtypeInfo[dtype].bits <= 8 &&
    arrayClassName(tensor.data) === "Uint8Array";
  const [data, nesting] = toElements(tensor.data, holdsBits ? "uint8" : dtype, owner);
  const statedDims = givenDims ?? dimsOfTensor(tensor, owner);
  const dims =
    statedDims !== undefined
      ? checkSizes(statedDims, type.dims, owner)
      : nesting === undefined
        ? dimsFromLength(data.length, type.dims, owner)
        : dimsFromNesting(nesting, type.dims, owner);
  if (data.length === elementCount(dims)) return { dtype, dims, data };
  const expected = `the dims ${formatDims(dims)}, so it takes ${elementCount(dims)} elements`;
  return fail("DimensionMismatch", `${owner} has ${expected}, but got ${data.length}.`);
}

function toMap(given: ReadonlyMap<unknown, unknown>, key: DType, type: ValueType, owner: string): Value {
  const keys = convertRows([[...given.keys()]], key === "string" ? key : "int64", `A key of ${lowerFirst(owner)}`);
  const entries = Array.from(given.values(), (item, i): [string | bigint, Value | Scalar] => {
    const isElement = typeof item !== "object" && type.kind === "tensor";
    const itemOwner = `The entry ${quote(String(keys[i]))} of ${lowerFirst(owner)}`;
    const value = isElement
      ? asValues(toTensor(item, { ...type, dims: [] }, itemOwner, undefined)).data[0]
      : toValue(item, type, itemOwner);
    return [keys[i] as string | bigint, value];
  });
  return new Map(entries);
}

function lowerFirst(text: string): string {
  return text[0].toLowerCase() + text.slice(1);
}

/**
 * Checks what a caller gave against a type, and converts it, with narrow floats as bit patterns. The result may share
 * the caller's memory. `owner` starts each message, as in `The input "image"`.
 */
export function toValue(given: unknown, type: ValueType, owner: string, dims?: readonly number[]): Value {
  if (type.kind === "tensor") return toTensor(given, type, owner, dims);
  if (type.kind === "optional") return given === null ? null : toValue(given, type.element, owner, dims);
  if (type.kind === "map" && isMap(given)) return toMap(given, type.key, type.value, owner);
  if (Array.isArray(given) && type.kind !== "map") {
    const element = type.kind === "sequence" ? type.element : type;
    return Array.from(given, (item, i) => toValue(item, element, `Item ${i} of ${lowerFirst(owner)}`));
  }
  if (type.kind === "unknown") return given === null ? null : toTensor(given, tensorType(null, null), owner, dims);
  const expected = type.kind === "map" ? "a Map" : "an array";
  return fail(
    "InvalidDType",
    `${owner} is ${formatType(type)}, so it takes ${expected}, but got ${describeGiven(given)}.`,
  );
}

export function copyTensor({ dtype, dims, data }: Tensor): Tensor {
  // A Buffer's `slice` does not copy.
  return { dtype, dims: dims.slice(), data: data instanceof Uint8Array ? new Uint8Array(data) : data.slice() };
}

export function copyValue(value: Value): Value {
  return mapTensors(value, copyTensor);
}

function exportTensor(tensor: Tensor): Tensor {
  const values = asValues(tensor);
  return values === tensor ? copyTensor(tensor) : { ...values, dims: values.dims.slice() };
}

/** A copy for the caller to keep, with narrow floats as values. */
export function exportValue(value: Value): Value {
  return mapTensors(value, exportTensor);
}
