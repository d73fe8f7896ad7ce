import type { Region } from "../program/region.ts";
import { type Element, elementOf, type IrType, type Stored, type VectorType, vectorOf } from "./types.ts";

/** Each is described where primitives.ts makes it. */
export type Primitive =
  | ("add" | "sub" | "mul" | "div" | "rem" | "neg" | "abs" | "multiplyAdd")
  | ("dotPairs" | "dotBytes" | "dotSignedBytes" | "halfDotBytes")
  | ("sqrt" | "ceil" | "floor" | "round" | "min" | "max" | "quickMin" | "quickMax")
  | ("and" | "or" | "xor" | "not" | "shiftLeft" | "shiftRight")
  | ("equal" | "notEqual" | "less" | "lessOrEqual" | "select")
  | ("convert" | "reinterpret" | "upperHalf" | "joinHalves" | "advance");

/** The primitives by which the lanes of a vector can be folded into one. */
export type LaneFold = Extract<Primitive, "add" | "mul" | "min" | "max" | "quickMax" | "or">;

/** Functions on float64 that a backend takes from a library. They mean what they do in C, but `pow` may give NaN for 1. */
export type LibraryFunction =
  | ("sin" | "cos" | "tan" | "asin" | "acos" | "atan")
  | ("sinh" | "cosh" | "tanh" | "asinh" | "acosh" | "atanh")
  | ("exp" | "log" | "pow" | "fmod");

/** A pointer and a constant number of bytes past it. */
export interface Address {
  readonly pointer: Pointer;
  readonly offset: number;
}

/** Where the first `count` lanes of a vector lie, `stride` bytes apart. A scalar is one lane. */
export interface Access {
  readonly address: Address;
  readonly stored: Stored;
  readonly stride: number;
  readonly count: number;
}

/** A parameter of a routine, or what a `let` of it computed. */
export interface Name<Type extends IrType = IrType> {
  readonly kind: "name";
  readonly type: Type;
  readonly id: number;
}

/** A tree without effects. It is computed anew wherever it is used, so one that is used twice should be given a name. */
export type IrValue<Type extends IrType = IrType> = { readonly type: Type } & (
  | Name<Type>
  /** In every lane. */
  | { readonly kind: "constant"; readonly value: number | bigint }
  | { readonly kind: "apply"; readonly primitive: Primitive; readonly operands: readonly IrValue[] }
  | { readonly kind: "library"; readonly name: LibraryFunction; readonly operands: readonly IrValue[] }
  /** A stride of 0 fills every lane. Otherwise the later lanes hold anything, and a whole vector may be read. */
  | ({ readonly kind: "load" } & Access)
  /** The first lanes, each from its own address. */
  | { readonly kind: "gather"; readonly addresses: readonly Address[]; readonly stored: Stored }
  | { readonly kind: "lane"; readonly vector: Vector; readonly lane: number }
  /** A vector whose first lanes are these scalars. */
  | { readonly kind: "lanes"; readonly operands: readonly IrValue[] }
  /** A mask that is true in the first `count` lanes. */
  | { readonly kind: "firstLanes"; readonly count: number }
  /** Folds the first `count` lanes, a power of two, half upon half, and leaves the result in each of them. */
  | { readonly kind: "fold"; readonly primitive: LaneFold; readonly vector: Vector; readonly count: number }
  /** One vector of a row of the sums that the matrix unit has kept. */
  | { readonly kind: "matrixSums"; readonly row: Int; readonly vector: number }
  /** Points `offset` bytes into a region. A port of fixed length lies in the set of ports at `ports`. */
  | { readonly kind: "region"; readonly region: Region; readonly offset: number; readonly ports?: Pointer | undefined }
);

export type Vector = IrValue<VectorType>;
export type Mask = IrValue<"bool[]">;
export type Flag = IrValue<"bool">;
export type Int = IrValue<"int32">;
export type Pointer = IrValue<"pointer">;

export function constant<Type extends Element | VectorType>(type: Type, value: number | bigint): IrValue<Type> {
  return { kind: "constant", type, value };
}

export const int = (value: number): Int => constant("int32", value);

export function library(name: LibraryFunction, operands: readonly IrValue<"float64">[]): IrValue<"float64"> {
  return { kind: "library", type: "float64", name, operands };
}

export function loadVector(type: VectorType, { address, stored, stride, count }: Access): Vector {
  return { kind: "load", type, address, stored, stride, count };
}

export function loadScalar<Type extends Element>(type: Type, address: Address, stored: Stored): IrValue<Type> {
  return { kind: "load", type, address, stored, stride: 0, count: 1 };
}

export function gatherLanes(type: VectorType, addresses: readonly Address[], stored: Stored): Vector {
  return { kind: "gather", type, addresses, stored };
}

export function laneOf(vector: Vector, lane: number): IrValue<Element> {
  return { kind: "lane", type: elementOf(vector.type), vector, lane };
}

export function fromLanes(operands: readonly IrValue<Element>[]): Vector {
  return { kind: "lanes", type: vectorOf(operands[0].type), operands };
}

export function firstLanes(count: number): Mask {
  return { kind: "firstLanes", type: "bool[]", count };
}

export function foldLanes(primitive: LaneFold, vector: Vector, count: number): Vector {
  return { kind: "fold", type: vector.type, primitive, vector, count };
}

export function pointerInto(region: Region, offset: number, ports?: Pointer): Pointer {
  return { kind: "region", type: "pointer", region, offset, ports };
}
