// A function for each primitive. They work lane by lane, and integers wrap. inspect/check.ts has the types that each takes.
import { type IrType, isVector, type VectorType } from "./types.ts";
import { type Int, type IrValue, int, type Pointer, type Primitive, type Vector } from "./values.ts";

export type Unary = <Type extends IrType>(x: IrValue<Type>) => IrValue<Type>;
export type Binary = <Type extends IrType>(a: IrValue<Type>, b: IrValue<Type>) => IrValue<Type>;
type Truth<Type extends IrType> = Type extends VectorType ? "bool[]" : "bool";
type Comparison = <Type extends IrType>(a: IrValue<Type>, b: IrValue<Type>) => IrValue<Truth<Type>>;
type Shift = <Type extends IrType>(x: IrValue<Type>, bits: number | IrValue<Type>) => IrValue<Type>;
type Accumulation = (a: Vector, b: Vector, sum: Vector) => Vector;

export function applied<Type extends IrType>(
  type: Type,
  primitive: Primitive,
  operands: readonly IrValue[],
): IrValue<Type> {
  return { kind: "apply", type, primitive, operands };
}

const alike =
  (primitive: Primitive) =>
  <Type extends IrType>(...operands: IrValue<Type>[]): IrValue<Type> =>
    applied(operands[0].type, primitive, operands);

const comparison =
  (primitive: Primitive): Comparison =>
  (a, b) =>
    applied((isVector(a.type) ? "bool[]" : "bool") as Truth<typeof a.type>, primitive, [a, b]);

const shift =
  (primitive: Primitive): Shift =>
  (x, bits) =>
    applied(x.type, primitive, [x, typeof bits === "number" ? int(bits) : bits]);

export const add: Binary = alike("add");
export const sub: Binary = alike("sub");
export const mul: Binary = alike("mul");
/** On integers it rounds toward 0. No lane may divide by 0, or the least integer by -1. */
export const div: Binary = alike("div");
/** Has the sign of the dividend. No lane may divide by 0. */
export const rem: Binary = alike("rem");
export const neg: Unary = alike("neg");
export const abs: Unary = alike("abs");

/** `a * b + sum`, rounded once or twice as the target prefers. */
export const multiplyAdd: Accumulation = alike("multiplyAdd");
/** Each lane of `a` and of `b` holds two int16. Adds the products of those to `sum`. */
export const dotPairs: Accumulation = alike("dotPairs");
/** Each lane of `a` holds four uint8, and of `b` four int8. The target says whether sums may saturate. */
export const dotBytes: Accumulation = alike("dotBytes");
/** The first half of `dotBytes`, on a target where that saturates: each lane of `sum` holds two int16, one for each pair. */
export const halfDotBytes: Accumulation = alike("halfDotBytes");
/** Each lane of `a` and of `b` holds four int8. */
export const dotSignedBytes: Accumulation = alike("dotSignedBytes");

export const sqrt: Unary = alike("sqrt");
export const ceil: Unary = alike("ceil");
export const floor: Unary = alike("floor");
/** Halves go to the even side. */
export const round: Unary = alike("round");
/** NaN wins, and -0 is under 0. */
export const min: Binary = alike("min");
export const max: Binary = alike("max");
/** `b < a ? b : a`, which passes on only a NaN in `a`. */
export const quickMin: Binary = alike("quickMin");
/** `a < b ? b : a` */
export const quickMax: Binary = alike("quickMax");

export const and: Binary = alike("and");
export const or: Binary = alike("or");
export const xor: Binary = alike("xor");
export const not: Unary = alike("not");
/** The count is taken modulo the element's bits. */
export const shiftLeft: Shift = shift("shiftLeft");
/** Fills with the sign, if the type has one. */
export const shiftRight: Shift = shift("shiftRight");

export const equal: Comparison = comparison("equal");
export const notEqual: Comparison = comparison("notEqual");
export const less: Comparison = comparison("less");
export const lessOrEqual: Comparison = comparison("lessOrEqual");

export function select<Type extends IrType>(
  condition: IrValue<Truth<Type>>,
  ifTrue: IrValue<Type>,
  ifFalse: IrValue<Type>,
): IrValue<Type> {
  return applied(ifTrue.type, "select", [condition, ifTrue, ifFalse]);
}

/** The same number in another type. A float rounds toward 0 and saturates to become an integer, and NaN gives 0. */
export function convert<Type extends IrType>(x: IrValue, type: Type): IrValue<Type> {
  return x.type === type ? (x as IrValue<Type>) : applied(type, "convert", [x]);
}

/** The same bits as another type of the same size. */
export function reinterpret<Type extends VectorType>(x: Vector, type: Type): IrValue<Type> {
  return x.type === type ? (x as IrValue<Type>) : applied(type, "reinterpret", [x]);
}

/** Moves the upper half of the lanes to the lower. */
export const upperHalf: Unary = alike("upperHalf");
/** The lower half of `a`, and then that of `b`. */
export const joinHalves: Binary = alike("joinHalves");

export function advance(pointer: Pointer, bytes: number | Int): Pointer {
  return bytes === 0
    ? pointer
    : applied("pointer", "advance", [pointer, typeof bytes === "number" ? int(bytes) : bytes]);
}
