import { quoteIfOdd } from "../errors/index.ts";
import { type DType, dtypeInfo } from "./dtype.ts";
import { isTensor, type Scalar, type Value } from "./tensor.ts";

/** A size, a name for a size, or `null` when only a run can tell. */
export type Dim = number | string | null;
export type Dims = readonly Dim[];

export interface TensorType {
  readonly kind: "tensor";
  readonly dtype: DType | null;
  /** `null` when even the rank is unknown. */
  readonly dims: Dims | null;
}

export type ValueType =
  | TensorType
  | { readonly kind: "sequence"; readonly element: ValueType }
  | { readonly kind: "optional"; readonly element: ValueType }
  | { readonly kind: "map"; readonly key: DType; readonly value: ValueType }
  | { readonly kind: "unknown" };

export const unknownType: ValueType = { kind: "unknown" };

export function tensorType(dtype: DType | null, dims: Dims | null): TensorType {
  return { kind: "tensor", dtype, dims };
}

/** Whether every dimension is a number. */
export function isFixed(dims: Dims | null | undefined): dims is readonly number[] {
  return dims?.every((dim) => typeof dim === "number") ?? false;
}

/** Whether the two are spelled alike. Two `null` dims are alike here, though their sizes may differ in a run. */
export function sameDims(a: Dims | null, b: Dims | null): boolean {
  if (a === null || b === null) return a === b;
  return a.length === b.length && a.every((dim, axis) => dim === b[axis]);
}

export function sameType(a: ValueType, b: ValueType): boolean {
  if (a.kind === "tensor") return b.kind === "tensor" && a.dtype === b.dtype && sameDims(a.dims, b.dims);
  if (a.kind === "map") return b.kind === "map" && a.key === b.key && sameType(a.value, b.value);
  if (a.kind === "unknown") return b.kind === "unknown";
  return b.kind === a.kind && sameType(a.element, b.element);
}

/** The narrowest type that covers both, as after the two branches of an If. */
export function joinTypes(a: ValueType, b: ValueType): ValueType {
  if (a.kind === "tensor" && b.kind === "tensor") {
    const sameRank = a.dims !== null && a.dims.length === b.dims?.length;
    const dims = sameRank ? a.dims.map((dim, axis) => (dim === b.dims?.[axis] ? dim : null)) : null;
    return tensorType(a.dtype ?? b.dtype, dims);
  }
  if (a.kind === "optional" || b.kind === "optional") {
    return { kind: "optional", element: joinTypes(withoutOptional(a), withoutOptional(b)) };
  }
  if (a.kind === "sequence" && b.kind === "sequence")
    return { kind: "sequence", element: joinTypes(a.element, b.element) };
  if (a.kind === "map" && b.kind === "map") return { ...a, value: joinTypes(a.value, b.value) };
  return unknownType;
}

export function withoutOptional(type: ValueType): ValueType {
  return type.kind === "optional" ? type.element : type;
}

/** The type of a value in hand. What an empty sequence, an empty map or an absent optional holds is unknown. */
export function typeOfValue(value: Value | Scalar): ValueType {
  if (value === null) return { kind: "optional", element: unknownType };
  if (typeof value !== "object")
    return tensorType(typeof value === "bigint" ? "int64" : typeof value === "string" ? "string" : "float32", []);
  if (isTensor(value)) return tensorType(value.dtype, value.dims);
  if (Array.isArray(value)) {
    return { kind: "sequence", element: value.length === 0 ? unknownType : value.map(typeOfValue).reduce(joinTypes) };
  }
  for (const [key, item] of value) {
    return { kind: "map", key: typeof key === "string" ? "string" : "int64", value: typeOfValue(item) };
  }
  return unknownType;
}

/** ONNX's spelling, such as `seq(map(int64,tensor(float)))`. */
export function onnxTypeName(type: ValueType): string {
  switch (type.kind) {
    case "tensor":
      return `tensor(${type.dtype === null ? "?" : dtypeInfo[type.dtype].onnxName})`;
    case "sequence":
      return `seq(${onnxTypeName(type.element)})`;
    case "optional":
      return `optional(${onnxTypeName(type.element)})`;
    case "map":
      return `map(${dtypeInfo[type.key].onnxName},${onnxTypeName(type.value)})`;
    case "unknown":
      return "unknown";
  }
}

export function formatDims(dims: Dims | null): string {
  if (dims === null) return "[…]";
  return `[${dims.map((dim) => (typeof dim === "string" ? quoteIfOdd(dim) : (dim ?? "?"))).join(",")}]`;
}

/** The short form for messages, such as `float32[batch,3,?]`. */
export function formatType(type: ValueType): string {
  return type.kind === "tensor" ? `${type.dtype ?? "?"}${formatDims(type.dims)}` : onnxTypeName(type);
}

export function fixedTensorType(type: ValueType): { dtype: DType; dims: readonly number[] } | undefined {
  return type.kind === "tensor" && type.dtype !== null && isFixed(type.dims)
    ? { dtype: type.dtype, dims: type.dims }
    : undefined;
}
