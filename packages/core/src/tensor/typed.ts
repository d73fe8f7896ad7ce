import type { DType, NarrowFloatDType } from "./dtype.ts";

/** The array in which a model gives the elements of each dtype. */
export interface DataByDType extends Record<NarrowFloatDType, Float32Array> {
  float32: Float32Array;
  float64: Float64Array;
  int2: Int8Array;
  int4: Int8Array;
  int8: Int8Array;
  int16: Int16Array;
  int32: Int32Array;
  int64: BigInt64Array;
  uint2: Uint8Array;
  uint4: Uint8Array;
  uint8: Uint8Array;
  uint16: Uint16Array;
  uint32: Uint32Array;
  uint64: BigUint64Array;
  bool: Uint8Array;
  string: string[];
}

/** A tensor as a model gives it. A test of its `dtype` narrows its `data`. */
export type TensorOf<Type extends DType = DType> = Type extends DType
  ? { readonly dtype: Type; readonly dims: readonly number[]; readonly data: DataByDType[Type] }
  : never;

type ElementOf<Type extends DType> = Type extends "string"
  ? string
  : number | bigint | (Type extends "bool" ? boolean : never);

type ElementsOf<Type extends DType> =
  | ElementOf<Type>
  | DataByDType[Type]
  | (Type extends "float16" | "bfloat16" ? Uint16Array : Type extends "uint8" ? Uint8ClampedArray : never)
  | readonly ElementsOf<Type>[];

/** What an input of this dtype takes. */
export type FeedOf<Type extends DType> =
  | ElementsOf<Type>
  | {
      readonly dtype?: DType;
      readonly dims?: readonly number[];
      readonly shape?: readonly number[];
      readonly data: ElementsOf<Type>;
    };
