import { fail, quote, suggestNames } from "../errors/index.ts";

export type NarrowFloatDType =
  | "float16"
  | "bfloat16"
  | "float8e4m3fn"
  | "float8e4m3fnuz"
  | "float8e5m2"
  | "float8e5m2fnuz"
  | "float8e8m0"
  | "float6e2m3"
  | "float6e3m2"
  | "float4e2m1";

/** The type of a tensor's elements. Later releases may add to the set. */
export type DType =
  "float32" | "float64" | NarrowFloatDType | `${"int" | "uint"}${2 | 4 | 8 | 16 | 32 | 64}` | "bool" | "string";

export type NumberArray =
  Float32Array | Float64Array | Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array;
export type BigIntArray = BigInt64Array | BigUint64Array;
export type TypedArray = NumberArray | BigIntArray;

export interface TypedArrayClass {
  new (length: number): TypedArray;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): TypedArray;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

export interface DTypeInfo {
  /** The number in ONNX's TensorProto.DataType. */
  readonly code: number;
  /** The name in ONNX's type strings, as in `tensor(float)`. */
  readonly onnxName: string;
  readonly kind: "float" | "int" | "uint" | "bool" | "string";
  readonly bits: number;
  /** Holds one element in each slot: bit patterns for narrow floats, and unpacked values for sub-byte integers. */
  readonly storage: TypedArrayClass | undefined;
}

function row(
  code: number,
  onnxName: string,
  kind: DTypeInfo["kind"],
  bits: number,
  storage?: TypedArrayClass,
): DTypeInfo {
  return { code, onnxName, kind, bits, storage };
}

export const dtypeInfo: Readonly<Record<DType, DTypeInfo>> = {
  float32: row(1, "float", "float", 32, Float32Array),
  uint8: row(2, "uint8", "uint", 8, Uint8Array),
  int8: row(3, "int8", "int", 8, Int8Array),
  uint16: row(4, "uint16", "uint", 16, Uint16Array),
  int16: row(5, "int16", "int", 16, Int16Array),
  int32: row(6, "int32", "int", 32, Int32Array),
  int64: row(7, "int64", "int", 64, BigInt64Array),
  string: row(8, "string", "string", 64),
  bool: row(9, "bool", "bool", 8, Uint8Array),
  float16: row(10, "float16", "float", 16, Uint16Array),
  float64: row(11, "double", "float", 64, Float64Array),
  uint32: row(12, "uint32", "uint", 32, Uint32Array),
  uint64: row(13, "uint64", "uint", 64, BigUint64Array),
  bfloat16: row(16, "bfloat16", "float", 16, Uint16Array),
  float8e4m3fn: row(17, "float8e4m3fn", "float", 8, Uint8Array),
  float8e4m3fnuz: row(18, "float8e4m3fnuz", "float", 8, Uint8Array),
  float8e5m2: row(19, "float8e5m2", "float", 8, Uint8Array),
  float8e5m2fnuz: row(20, "float8e5m2fnuz", "float", 8, Uint8Array),
  uint4: row(21, "uint4", "uint", 4, Uint8Array),
  int4: row(22, "int4", "int", 4, Int8Array),
  float4e2m1: row(23, "float4e2m1", "float", 4, Uint8Array),
  float8e8m0: row(24, "float8e8m0", "float", 8, Uint8Array),
  uint2: row(25, "uint2", "uint", 2, Uint8Array),
  int2: row(26, "int2", "int", 2, Int8Array),
  float6e2m3: row(27, "float6e2m3", "float", 6, Uint8Array),
  float6e3m2: row(28, "float6e3m2", "float", 6, Uint8Array),
};

export const allDTypes: readonly DType[] = Object.keys(dtypeInfo) as DType[];

const dtypesByCode = new Map(allDTypes.map((dtype) => [dtypeInfo[dtype].code, dtype]));

export function dtypeFromCode(code: number): DType {
  const reason = code === 14 || code === 15 ? "a complex type, which is not supported" : "not one of ONNX's types";
  return dtypesByCode.get(code) ?? fail("InvalidDType", `the element type ${code} is ${reason}.`);
}

/** Checks a dtype that a caller gave. `owner` says whose it is, as in `input "image"`. */
export function checkDType(dtype: unknown, owner: string): DType {
  if (typeof dtype === "string" && Object.hasOwn(dtypeInfo, dtype)) return dtype as DType;
  const given = String(dtype);
  return fail("InvalidDType", `${owner} has the unknown dtype ${quote(given)}. ${suggestNames(given, allDTypes)}`);
}

export function isFloat(dtype: DType | null): boolean {
  return dtype !== null && dtypeInfo[dtype].kind === "float";
}

export function isNarrowFloat(dtype: DType | null): dtype is NarrowFloatDType {
  return dtype !== null && isFloat(dtype) && dtypeInfo[dtype].bits < 32;
}

export function isInteger(dtype: DType | null): boolean {
  return dtype !== null && (dtypeInfo[dtype].kind === "int" || dtypeInfo[dtype].kind === "uint");
}

export function isBigInteger(dtype: DType | null): dtype is "int64" | "uint64" {
  return dtype === "int64" || dtype === "uint64";
}

/** The least and greatest values of an integer dtype, or of bool. */
export function integerRange(dtype: DType): readonly [min: bigint, max: bigint] {
  const { kind, bits } = dtypeInfo[dtype];
  if (kind === "bool") return [0n, 1n];
  const span = 1n << BigInt(bits);
  return kind === "int" ? [-span / 2n, span / 2n - 1n] : [0n, span - 1n];
}

/** The bytes that `count` elements take in a file, where sub-byte types are packed. */
export function packedByteLength(dtype: DType, count: number): number {
  return Math.ceil((count * dtypeInfo[dtype].bits) / 8);
}
