import type { DType } from "@sardonyx/core";
import { elementCount, fail, formatDims, quote, stridesOf } from "@sardonyx/core/internal";
import { parse } from "npyjs";
import { decoding } from "./files.ts";
import type { Reader } from "./reader.ts";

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

/** NumPy saves a transposed array, and most of pandas' tables, with the first axis varying fastest. */
function inRowOrder(data: ArrayLike<unknown>, dims: readonly number[]): unknown[] {
  const rowStrides = stridesOf(dims);
  const columnStrides = stridesOf(dims.toReversed()).reverse();
  const sourceOf = (index: number): number =>
    dims.reduce((sum, dim, axis) => sum + (Math.floor(index / rowStrides[axis]) % dim) * columnStrides[axis], 0);
  return Array.from(data, (_, index) => data[sourceOf(index)]);
}

export const readNpy: Reader = (bytes, [{ name }]) => {
  const array = decoding("a .npy file", () => parse(new Uint8Array(bytes).buffer));
  const { shape: dims, fortranOrder } = array;
  const dtype =
    NPY_DTYPES.get(array.dtype) ??
    fail("InvalidDType", `NumPy's type ${quote(array.dtype)} is not a real number's. Give strings as JSON or CSV.`);
  const stored = array.data as unknown as ArrayLike<unknown>;
  if (stored.length !== elementCount(dims)) {
    fail("DimensionMismatch", `The header says ${formatDims(dims)}, but ${stored.length} elements follow it.`);
  }
  const data = dtype === "bool" ? Array.from(stored, Number) : stored;
  return new Map([[name, { dtype, dims, data: fortranOrder ? inRowOrder(data, dims) : data }]]);
};
