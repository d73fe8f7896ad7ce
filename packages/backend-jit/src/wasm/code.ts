/** Nested, so that joining two pieces of code copies nothing. */
export type Bytes = number | readonly Bytes[];

export type WasmType = "i32" | "i64" | "f32" | "f64" | "v128";

/** Instructions that leave one value of `Type` on the stack, or none for "void". */
export interface Code<Type extends WasmType | "void"> {
  readonly type: Type;
  readonly bytes: Bytes;
}

export type I32 = Code<"i32">;
export type I64 = Code<"i64">;
export type F32 = Code<"f32">;
export type F64 = Code<"f64">;
export type Vector = Code<"v128">;
export type Statement = Code<"void">;

export const typeCodes: Readonly<Record<WasmType, number>> = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b };

export function unsigned(value: number): Bytes {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

export function signed(value: number): Bytes {
  return value >= -0x40 && value < 0x40 ? value & 0x7f : [(value & 0x7f) | 0x80, signed(value >> 7)];
}

export function flatten(bytes: Bytes, into: number[]): number[] {
  if (typeof bytes === "number") into.push(bytes);
  else for (let i = 0; i < bytes.length; i++) flatten(bytes[i], into);
  return into;
}
