import { fail } from "../errors/index.ts";
import { type DType, dtypeInfo, packedByteLength, type TypedArray } from "./dtype.ts";
import { bytesOf } from "./tensor.ts";

/** Reads `count` elements from ONNX's raw layout. Aligned bytes are viewed in place, and others are copied. */
export function unpackElements(dtype: DType, bytes: Uint8Array, count: number): TypedArray {
  const { storage, bits, kind } = dtypeInfo[dtype];
  if (storage === undefined) return fail("InvalidDType", "strings have no raw form.");
  if (bits >= 8) {
    const aligned = bytes.byteOffset % storage.BYTES_PER_ELEMENT === 0 ? bytes : new Uint8Array(bytes);
    return new storage(aligned.buffer, aligned.byteOffset, count);
  }
  const elements = new storage(count) as Int8Array | Uint8Array;
  for (let i = 0; i < count; i++) {
    const at = Math.floor((i * bits) / 8);
    // A 6-bit element may run on into the next byte.
    const pair = bytes[at] | (bytes[Math.min(at + 1, bytes.length - 1)] << 8);
    const atTop = pair << (32 - bits - ((i * bits) % 8));
    elements[i] = kind === "int" ? atTop >> (32 - bits) : atTop >>> (32 - bits);
  }
  return elements;
}

/** ONNX's raw layout of stored elements: a view of them, but for sub-byte types, which are packed low bits first. */
export function packElements(dtype: DType, elements: TypedArray): Uint8Array {
  const { bits } = dtypeInfo[dtype];
  if (bits >= 8) return bytesOf(elements);
  const packed = new Uint8Array(packedByteLength(dtype, elements.length));
  const mask = (1 << bits) - 1;
  for (let i = 0; i < elements.length; i++) {
    const at = Math.floor((i * bits) / 8);
    const pair = (Number(elements[i]) & mask) << ((i * bits) % 8);
    packed[at] |= pair;
    if (pair > 0xff) packed[at + 1] = pair >> 8;
  }
  return packed;
}
