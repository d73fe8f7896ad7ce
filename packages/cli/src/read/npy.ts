import type { DType } from "@sardonyx/core";
import { Constant, elementCount, fail, formatDims, quote, stridesOf } from "@sardonyx/core/kit";
import type { Reader } from "./reader.ts";

export const NPY_MAGIC = "\x93NUMPY";

/** NumPy's codes for the dtypes that it shares with ONNX. */
export const NPY_DTYPES: ReadonlyMap<string, DType> = new Map([
  ["b1", "bool"],
  ["f2", "float16"],
  ["f4", "float32"],
  ["f8", "float64"],
  ...([1, 2, 4, 8] as const).flatMap((bytes): [string, DType][] => [
    [`i${bytes}`, `int${8 * bytes}` as DType],
    [`u${bytes}`, `uint${8 * bytes}` as DType],
  ]),
]);

interface StoredArray {
  /** As in `>f4`: the byte order, a letter for the kind, and a size. */
  readonly type: string;
  readonly isColumnMajor: boolean;
  readonly dims: readonly number[];
  readonly body: Buffer;
}

/** https://numpy.org/doc/stable/reference/generated/numpy.lib.format.html */
function parseHeader(bytes: Buffer): StoredArray {
  if (bytes.length < 12 || bytes.toString("latin1", 0, 6) !== NPY_MAGIC)
    fail("StdError", "This is not a .npy file, whatever its name says. Write one with numpy.save.");
  const start = bytes[6] === 1 ? 10 : 12;
  const end = start + bytes.readUIntLE(8, start - 8);
  const header = bytes.toString("latin1", start, end);
  if (/['"]descr['"]\s*:\s*\[/.test(header))
    fail("InvalidDType", "The array has named fields. Save a plain array, or give the table as CSV.");
  const type = /['"]descr['"]\s*:\s*['"]([^'"]+)/.exec(header)?.[1];
  const shape = /['"]shape['"]\s*:\s*\(([\d\sL,]*)\)/.exec(header)?.[1];
  if (type === undefined || shape === undefined) fail("StdError", "The array's header is damaged or cut short.");
  const isColumnMajor = /['"]fortran_order['"]\s*:\s*True/.test(header);
  return { type, isColumnMajor, dims: (shape.match(/\d+/g) ?? []).map(Number), body: bytes.subarray(end) };
}

/** The elements' bytes, in little-endian words of `wordBytes`. */
function bodyOf({ type, dims, body }: StoredArray, elementBytes: number, wordBytes: number): Buffer {
  const length = elementCount(dims) * elementBytes;
  if (body.length !== length) {
    const problem = `The header says ${formatDims(dims)}, which takes ${length} bytes`;
    fail("DimensionMismatch", `${problem}, but ${body.length} follow it.`);
  }
  if (!type.startsWith(">") || wordBytes === 1) return body;
  return wordBytes === 2 ? body.swap16() : wordBytes === 4 ? body.swap32() : body.swap64();
}

/** Strings have one length, and are filled up with zeros. */
function stringsOf(array: StoredArray, isUnicode: boolean, length: number): string[] {
  const width = isUnicode ? 4 * length : length;
  const body = bodyOf(array, width, isUnicode ? 4 : 1);
  const textAt = (start: number): string =>
    isUnicode
      ? Array.from({ length }, (_, i) => String.fromCodePoint(body.readUInt32LE(start + 4 * i))).join("")
      : body.toString("utf8", start, start + width);
  return Array.from({ length: elementCount(array.dims) }, (_, i) => textAt(i * width).replace(/\0+$/, ""));
}

function elementsOf(array: StoredArray): { dtype: DType; data: ArrayLike<unknown> } {
  const code = array.type.replace(/^[<>|=]/, "");
  const size = Number(code.slice(1));
  if (/^[US][1-9]\d*$/.test(code)) return { dtype: "string", data: stringsOf(array, code[0] === "U", size) };
  const remedy = code === "O" ? "It holds Python objects: convert it with astype" : "Convert it with astype";
  const dtype = NPY_DTYPES.get(code) ?? fail("InvalidDType", `ONNX lacks NumPy's type ${quote(code)}. ${remedy}.`);
  return Constant.fromBytes(dtype, array.dims, bodyOf(array, size, size)).tensor;
}

/** NumPy saves a transposed array, and most of pandas' tables, with the first axis varying fastest. */
function inRowOrder(data: ArrayLike<unknown>, dims: readonly number[]): unknown[] {
  const rowStrides = stridesOf(dims);
  const columnStrides = stridesOf(dims.toReversed()).reverse();
  const sourceOf = (index: number): number =>
    dims.reduce((sum, dim, axis) => sum + (Math.floor(index / rowStrides[axis]) % dim) * columnStrides[axis], 0);
  return Array.from(data, (_, index) => data[sourceOf(index)]);
}

export const readNpy: Reader = (bytes, [{ name }]) => {
  const array = parseHeader(bytes);
  const { dims, isColumnMajor } = array;
  const { dtype, data } = elementsOf(array);
  return new Map([[name, { dtype, dims, data: isColumnMajor ? inRowOrder(data, dims) : data }]]);
};
