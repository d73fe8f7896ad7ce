import { fail } from "../../errors/index.ts";
import {
  allocateStorage,
  arrayClassName,
  type DType,
  dtypeInfo,
  encodeNarrowFloats,
  integerRange,
  isBigInteger,
  isFloat,
  isNarrowFloat,
  type Scalar,
  type TensorData,
  type TypedArray,
  type TypedArrayClass,
} from "../index.ts";
import { describeGiven } from "./given.ts";
import { checkAttached, isList } from "./nested.ts";

/** Whether a slot of the dtype's storage can hold something that is no value of the dtype. */
export function hasSpareBits(dtype: DType): boolean {
  return dtype === "bool" || dtypeInfo[dtype].bits < 8 || (isNarrowFloat(dtype) && dtypeInfo[dtype].bits === 8);
}

/** The classes of typed array that may be written to a tensor of this dtype. */
function acceptedClasses(dtype: DType): string[] {
  const { storage, bits } = dtypeInfo[dtype];
  if (isNarrowFloat(dtype)) return ["Float32Array", "Float16Array", ...(bits === 16 ? ["Uint16Array"] : [])];
  return storage === undefined ? [] : [storage.name];
}

function checkClass(array: unknown, dtype: DType, owner: string): void {
  const name = arrayClassName(array);
  const accepted = acceptedClasses(dtype);
  if (name === undefined || accepted.includes(name === "Uint8ClampedArray" ? "Uint8Array" : name)) return;
  const expected = [...accepted, "a plain array"].join(" or ");
  fail("InvalidDType", `${owner} is ${dtype}, so it takes ${expected}, but got ${describeGiven(array)}.`);
}

/** Gives an element as the dtype's array takes it, or `undefined` when the dtype cannot hold it. */
function converterOf(dtype: DType): (item: unknown) => Scalar | undefined {
  if (dtype === "string") return (item) => (typeof item === "string" ? item : undefined);
  if (isFloat(dtype))
    return (item) => (typeof item === "number" || typeof item === "bigint" ? Number(item) : undefined);
  const [least, most] = integerRange(dtype);
  const convert = isBigInteger(dtype) ? BigInt : Number;
  return (item) => {
    if (typeof item === "boolean") return dtype === "bool" ? Number(item) : undefined;
    // A number past 2^53 may already have lost its low digits.
    const isExact = typeof item === "bigint" || (typeof item === "number" && Number.isSafeInteger(item));
    return isExact && item >= least && item <= most ? convert(item) : undefined;
  };
}

function expectedElements(dtype: DType): string {
  if (dtype === "string") return "a string";
  if (dtype === "bool") return "true, false, 0 or 1";
  if (isFloat(dtype)) return "a number";
  return `an integer from ${integerRange(dtype).join(" to ")}${isBigInteger(dtype) ? " (a bigint past 2^53)" : ""}`;
}

/** Converts rows of equal length, checking each element. Narrow floats come out as bit patterns. */
export function convertRows(rows: readonly ArrayLike<unknown>[], dtype: DType, owner: string): TensorData {
  const count = rows.length * rows[0].length;
  const data = isNarrowFloat(dtype) ? new Float32Array(count) : allocateStorage(dtype, count);
  const slots: { [index: number]: Scalar } = data;
  const convert = converterOf(dtype);
  let filled = 0;
  for (const row of rows) {
    checkClass(row, dtype, owner);
    if (isNarrowFloat(dtype) && arrayClassName(row) === "Uint16Array") {
      fail("InvalidDType", `${owner} takes bit patterns only as one flat Uint16Array, but got them in rows.`);
    }
    for (let i = 0; i < row.length; i++) {
      slots[filled] = convert(row[i]) ?? refuseElement(row[i], filled, dtype, owner);
      filled++;
    }
  }
  return isNarrowFloat(dtype) ? encodeNarrowFloats(dtype, data as Float32Array) : data;
}

function refuseElement(item: unknown, index: number, dtype: DType, owner: string): never {
  if (isList(item)) fail("DimensionMismatch", `${owner} got a ragged array: its element ${index} is itself an array.`);
  const expected = expectedElements(dtype);
  return fail(
    "InvalidDType",
    `${owner} is ${dtype}, but element ${index} is ${describeGiven(item)}, expected ${expected}.`,
  );
}

function areFlags(array: TypedArray): boolean {
  for (let i = 0; i < array.length; i++) if (array[i] > 1) return false;
  return true;
}

/** A typed array in the dtype's storage. It shares the caller's memory unless it had to be converted. */
export function convertTypedArray(array: TypedArray, dtype: DType, owner: string): TensorData {
  checkAttached(array, owner);
  const { storage } = dtypeInfo[dtype];
  if (array.constructor === storage && (!hasSpareBits(dtype) || (dtype === "bool" && areFlags(array)))) return array;
  checkClass(array, dtype, owner);
  if (isNarrowFloat(dtype) && arrayClassName(array) === "Float32Array") {
    return encodeNarrowFloats(dtype, array as Float32Array);
  }
  if (storage === undefined || hasSpareBits(dtype) || arrayClassName(array) === "Float16Array") {
    return convertRows([array], dtype, owner);
  }
  return plainView(array, storage);
}

/** The same memory as this realm's own class, which an engine may insist on, in place of a Buffer or the like. */
export function plainView(array: TypedArray, storage: TypedArrayClass): TypedArray {
  if (array.constructor === storage) return array;
  return array.length === 0 ? new storage(0) : new storage(array.buffer, array.byteOffset, array.length);
}
