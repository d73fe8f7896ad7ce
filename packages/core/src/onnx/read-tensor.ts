import { BinaryReader } from "@bufbuild/protobuf/wire";
import { checkLimit, fail, type Limits, quote } from "../errors/index.ts";
import { checkTensorSize, workingBytes } from "../ops/index.ts";
import {
  bytesOf,
  Constant,
  type DeferredBytes,
  type DType,
  dtypeFromCode,
  dtypeInfo,
  elementCount,
  formatDims,
  packElements,
  packedByteLength,
  zeros,
} from "../tensor/index.ts";
import { decodeText, joinChunks } from "./bytes.ts";
import { EXTERNAL_DATA_LOCATION, type Proto } from "./schema.ts";
import { SparseBytes } from "./sparse.ts";
import { readEntries } from "./types.ts";

/** Where a tensor's bytes lie outside the model's file. */
export interface ExternalRange {
  readonly location: string;
  readonly offset: number;
  readonly length: number;
}

export interface TensorContext {
  readonly limits: Limits;
  /** Hears of the dense size of each sparse tensor, and may throw. */
  readonly reserve?: ((bytes: number) => void) | undefined;
  readonly openExternal?: ((range: ExternalRange, tensorName: string) => DeferredBytes) | undefined;
}

function checkDims(dtype: DType, dims: readonly number[], limits: Limits): void {
  checkLimit(limits, "rank", dims.length, "its rank");
  if (dims.some((dim) => dim < 0)) fail("InvalidGraph", `its dims are ${formatDims(dims)}, but none may be negative.`);
  if (!Number.isSafeInteger(elementCount(dims.filter((dim) => dim !== 0)))) {
    fail("LimitExceeded", `its dims ${formatDims(dims)} overflow: no tensor can be that large.`);
  }
  checkTensorSize(limits, dtype, dims, "its data");
}

function readExternalRange(proto: Proto<"Tensor">, byteLength: number): ExternalRange {
  const entries = readEntries(proto.externalData);
  const count = (key: string): number => {
    const text = entries.get(key) || "0";
    if (/^\d{1,15}$/.test(text)) return Number(text);
    return fail("InvalidGraph", `the ${key} of its external data is ${quote(text)}, expected a number of bytes.`);
  };
  const location = entries.get("location") || fail("InvalidGraph", "its data is external, but it names no file.");
  return { location, offset: count("offset"), length: count("length") || byteLength };
}

/** Each varint holds one element, or for a type of 2 or 4 bits one packed byte. */
function decodeVarints(encoded: Uint8Array, width: number): Uint8Array {
  let count = 0;
  for (let i = 0; i < encoded.length; i++) if (encoded[i] < 0x80) count++;
  const reader = new BinaryReader(encoded);
  if (width === 8) return bytesOf(BigInt64Array.from({ length: count }, () => BigInt(reader.int64())));
  const elements = new (width === 4 ? Uint32Array : width === 2 ? Uint16Array : Uint8Array)(count);
  for (let i = 0; i < count; i++) elements[i] = reader.uint32();
  return bytesOf(elements);
}

function inlineBytes(proto: Proto<"Tensor">, dtype: DType): Uint8Array {
  if (proto.rawData?.length) return proto.rawData;
  if (dtype === "float32") return joinChunks(proto.floatData ?? []);
  if (dtype === "float64") return joinChunks(proto.doubleData ?? []);
  const isWideUnsigned = dtype === "uint32" || dtype === "uint64";
  const varints = dtype === "int64" ? proto.int64Data : isWideUnsigned ? proto.uint64Data : proto.int32Data;
  const { bits } = dtypeInfo[dtype];
  const bytes = decodeVarints(joinChunks(varints ?? []), bits / 8);
  return bits === 6 ? packElements(dtype, bytes) : bytes;
}

export function readTensor(proto: Proto<"Tensor">, { limits, openExternal }: TensorContext): Constant {
  const { dims = [], stringData = [], name = "" } = proto;
  const dtype = dtypeFromCode(proto.dtype ?? 0);
  checkDims(dtype, dims, limits);
  const checkLength = (length: number, expected: number, unit: string): void => {
    if (length === expected) return;
    fail("InvalidGraph", `it holds ${length} ${unit}, but ${dtype}${formatDims(dims)} needs ${expected}.`);
  };
  if (dtype === "string") {
    checkLength(stringData.length, elementCount(dims), "strings");
    return Constant.fromTensor({ dtype, dims, data: stringData.map(decodeText) });
  }
  const byteLength = packedByteLength(dtype, elementCount(dims));
  if (proto.dataLocation !== EXTERNAL_DATA_LOCATION) {
    const bytes = inlineBytes(proto, dtype);
    checkLength(bytes.length, byteLength, "bytes");
    return Constant.fromBytes(dtype, dims, bytes);
  }
  const range = readExternalRange(proto, byteLength);
  checkLength(range.length, byteLength, "bytes");
  if (byteLength === 0) return Constant.fromTensor(zeros(dtype, dims));
  const deferred = openExternal?.(range, name);
  return deferred === undefined
    ? fail("InvalidFilename", `its data is in ${quote(range.location)}, which was not supplied.`)
    : Constant.fromDeferred(dtype, dims, deferred);
}

export function readSparseTensor(proto: Proto<"SparseTensor">, context: TensorContext): Constant {
  const { values: valuesProto = {}, dims = [] } = proto;
  const values = readTensor(valuesProto, context);
  checkDims(values.dtype, dims, context.limits);
  context.reserve?.(workingBytes(values.dtype, elementCount(dims)));
  const indices = proto.indices ? readTensor(proto.indices, context) : Constant.fromTensor(zeros("int64", [0]));
  return new SparseBytes(valuesProto.name ?? "", values, indices, dims).toConstant();
}
