import {
  type Bytes,
  type Code,
  type I32,
  type Statement,
  signed,
  unsigned,
  type Vector,
  type WasmType,
} from "./code.ts";

export type Unary<In extends WasmType = "v128", Out extends WasmType = In> = (a: Code<In>) => Code<Out>;
export type Binary<In extends WasmType = "v128", Out extends WasmType = In> = (a: Code<In>, b: Code<In>) => Code<Out>;
export type Ternary = (a: Vector, b: Vector, c: Vector) => Vector;
export type Shift = (a: Vector, bits: number) => Vector;

/** A pointer and a constant number of bytes past it. */
export interface Address {
  readonly pointer: I32;
  readonly offset: number;
}

type Load<Type extends WasmType> = (address: Address) => Code<Type>;
type Store<Type extends WasmType> = (address: Address, value: Code<Type>) => Statement;
type Named<Names extends string, Instruction> = { readonly [Name in Names]: Instruction };

const simd = (opcode: number): Bytes => [0xfd, unsigned(opcode)];

function operator<Out extends WasmType>(type: Out, opcode: Bytes): (...operands: Code<WasmType>[]) => Code<Out> {
  return (...operands) => ({ type, bytes: [operands.map(({ bytes }) => bytes), opcode] });
}

function operators<Name extends string, Out extends WasmType>(
  type: Out,
  opcodes: Record<Name, number>,
  encode: (opcode: number) => Bytes = type === "v128" ? simd : unsigned,
): Record<Name, (...operands: Code<WasmType>[]) => Code<Out>> {
  const entries = Object.entries<number>(opcodes).map(([name, opcode]) => [name, operator(type, encode(opcode))]);
  return Object.fromEntries(entries);
}

function shifts(first: number): Named<"shl" | "shrS" | "shrU", Shift> {
  const shift =
    (opcode: number): Shift =>
    (a, bits) =>
      operator("v128", simd(opcode))(a, int(bits));
  return { shl: shift(first), shrS: shift(first + 1), shrU: shift(first + 2) };
}

function access<Type extends WasmType | "void">(
  type: Type,
  opcode: Bytes,
  { pointer, offset }: Address,
  operands: Bytes = [],
  alignment = 0,
): Code<Type> {
  // The offset in an instruction cannot be negative.
  const base = offset < 0 ? i32.add(pointer, int(offset)) : pointer;
  return { type, bytes: [base.bytes, operands, opcode, alignment, unsigned(Math.max(offset, 0))] };
}

const load =
  <Type extends WasmType>(type: Type, opcode: Bytes): Load<Type> =>
  (address) =>
    access(type, opcode, address);
const store =
  <Type extends WasmType>(opcode: Bytes): Store<Type> =>
  (address, value) =>
    access("void", opcode, address, value.bytes);

interface Lanes<Type extends WasmType> {
  readonly splat: Unary<Type, "v128">;
  extractLane(a: Vector, lane: number): Code<Type>;
  replaceLane(a: Vector, lane: number, value: Code<Type>): Vector;
}

function lanes<Type extends WasmType>(type: Type, splat: number, extract: number): Lanes<Type> {
  return {
    splat: operator("v128", simd(splat)),
    extractLane: (a, lane) => operator(type, [simd(extract), lane])(a),
    replaceLane: (a, lane, value) => operator("v128", [simd(extract + 1), lane])(a, value),
  };
}

export function int(value: number): I32 {
  return { type: "i32", bytes: [0x41, signed(value | 0)] };
}

export function long(value: number): Code<"i64"> {
  return { type: "i64", bytes: [0x42, signed(value)] };
}

export function absolute(offset: number): Address {
  return { pointer: int(0), offset };
}

export function select<Type extends WasmType>(condition: I32, ifTrue: Code<Type>, ifFalse: Code<Type>): Code<Type> {
  return operator(ifTrue.type, 0x1b)(ifTrue, ifFalse, condition);
}

export const i32: Named<
  "add" | "sub" | "mul" | "divU" | "remU" | "and" | "or" | "eq" | "ne" | "ltS" | "ltU",
  Binary<"i32">
> &
  Named<"eqz", Unary<"i32">> & {
    wrap: Unary<"i64", "i32">;
    load: Load<"i32">;
    loadByte: Load<"i32">;
    store: Store<"i32">;
  } = {
  ...operators("i32", { eqz: 0x45, eq: 0x46, ne: 0x47, ltS: 0x48, ltU: 0x49, add: 0x6a, sub: 0x6b, mul: 0x6c }),
  ...operators("i32", { divU: 0x6e, remU: 0x70, and: 0x71, or: 0x72, wrap: 0xa7 }),
  load: load("i32", 0x28),
  loadByte: load("i32", 0x2d),
  store: store(0x36),
};

export const i64: Named<
  "add" | "sub" | "mul" | "divS" | "divU" | "remS" | "remU" | "and" | "xor" | "shl" | "shrU",
  Binary<"i64">
> &
  Named<"eq" | "ne" | "ltS" | "ltU", Binary<"i64", "i32">> &
  Named<"extendS" | "extendU", Unary<"i32", "i64">> &
  Named<"truncateS" | "truncateU", Unary<"f64", "i64">> & { load: Load<"i64">; store: Store<"i64"> } = {
  ...operators("i64", { add: 0x7c, sub: 0x7d, mul: 0x7e, divS: 0x7f, divU: 0x80, remS: 0x81, remU: 0x82, and: 0x83 }),
  ...operators("i64", { xor: 0x85, shl: 0x86, shrU: 0x88, extendS: 0xac, extendU: 0xad }),
  ...operators("i32", { eq: 0x51, ne: 0x52, ltS: 0x53, ltU: 0x54 }),
  ...operators("i64", { truncateS: 6, truncateU: 7 }, (opcode) => [0xfc, opcode]),
  load: load("i64", 0x29),
  store: store(0x37),
};

export const f32: Named<"convertS" | "convertU", Unary<"i64", "f32">> & {
  demote: Unary<"f64", "f32">;
  le: Binary<"f32", "i32">;
  load: Load<"f32">;
} = {
  ...operators("f32", { convertS: 0xb4, convertU: 0xb5, demote: 0xb6 }),
  ...operators("i32", { le: 0x5f }),
  load: load("f32", 0x2a),
};

export const f64: Named<"convertS" | "convertU", Unary<"i64", "f64">> & { promote: Unary<"f32", "f64"> } = operators(
  "f64",
  { convertS: 0xb9, convertU: 0xba, promote: 0xbb },
);

export type FloatVectors<Type extends WasmType> = Lanes<Type> &
  Named<"abs" | "neg" | "sqrt" | "ceil" | "floor" | "trunc" | "nearest", Unary> &
  Named<"add" | "sub" | "mul" | "div" | "min" | "max" | "pmin" | "pmax" | "eq" | "ne" | "lt" | "le", Binary>;

export const f32x4: FloatVectors<"f32"> & Named<"convertS" | "convertU" | "demote", Unary> & { relaxedMadd: Ternary } =
  {
    ...lanes("f32", 19, 31),
    ...operators("v128", {
      eq: 65,
      ne: 66,
      lt: 67,
      le: 69,
      ceil: 103,
      floor: 104,
      trunc: 105,
      nearest: 106,
      abs: 224,
      neg: 225,
    }),
    ...operators("v128", {
      sqrt: 227,
      add: 228,
      sub: 229,
      mul: 230,
      div: 231,
      min: 232,
      max: 233,
      pmin: 234,
      pmax: 235,
    }),
    ...operators("v128", { demote: 94, convertS: 250, convertU: 251, relaxedMadd: 261 }),
  };

export const f64x2: FloatVectors<"f64"> & Named<"promoteLow", Unary> = {
  ...lanes("f64", 20, 33),
  ...operators("v128", {
    eq: 71,
    ne: 72,
    lt: 73,
    le: 75,
    ceil: 116,
    floor: 117,
    trunc: 122,
    nearest: 148,
    abs: 236,
    neg: 237,
  }),
  ...operators("v128", { sqrt: 239, add: 240, sub: 241, mul: 242, div: 243, min: 244, max: 245, pmin: 246, pmax: 247 }),
  ...operators("v128", { promoteLow: 95 }),
};

export type IntegerVectors<Type extends WasmType> = Lanes<Type> &
  Named<"abs" | "neg" | "extendLowS" | "extendLowU", Unary> &
  Named<"add" | "sub" | "mul" | "eq" | "ne" | "ltS", Binary> &
  Named<"shl" | "shrS" | "shrU", Shift>;

export const i32x4: IntegerVectors<"i32"> &
  Named<"truncateS" | "truncateU", Unary> &
  Named<"minS" | "maxS" | "dot", Binary> = {
  ...lanes("i32", 17, 27),
  ...shifts(171),
  ...operators("v128", {
    eq: 55,
    ne: 56,
    ltS: 57,
    abs: 160,
    neg: 161,
    extendLowS: 167,
    extendLowU: 169,
    add: 174,
    sub: 177,
  }),
  ...operators("v128", { mul: 181, minS: 182, maxS: 184, dot: 186, truncateS: 248, truncateU: 249 }),
};

export const i64x2: IntegerVectors<"i64"> = {
  ...lanes("i64", 18, 29),
  ...shifts(203),
  ...operators("v128", {
    abs: 192,
    neg: 193,
    extendLowS: 199,
    extendLowU: 201,
    add: 206,
    sub: 209,
    mul: 213,
    eq: 214,
    ne: 215,
    ltS: 216,
  }),
};

export const i16x8: Named<"extendLowS" | "extendLowU", Unary> & { relaxedDot: Binary } = operators("v128", {
  extendLowS: 135,
  extendLowU: 137,
  relaxedDot: 274,
});

/** `width` is the size of a lane in bytes: 1, 2, 4 or 8. */
interface VectorMemory {
  readonly load: Load<"v128">;
  readonly store: Store<"v128">;
  loadSplat(address: Address, width: number): Vector;
  loadLane(address: Address, width: number, into: Vector, lane: number): Vector;
  storeLane(address: Address, width: number, from: Vector, lane: number): Statement;
}

export const v128: VectorMemory &
  Named<"and" | "andNot" | "or" | "xor", Binary> & {
    readonly zero: Vector;
    constant(bytes: readonly number[]): Vector;
    readonly not: Unary;
    /** The bits of the first operand where the third has ones, and of the second elsewhere. */
    readonly bitselect: Ternary;
    /** Picks lanes of `width` bytes, numbered through `a` and on through `b`. */
    shuffle(a: Vector, b: Vector, width: number, picks: readonly number[]): Vector;
  } = {
  ...operators("v128", { not: 77, and: 78, andNot: 79, or: 80, xor: 81, bitselect: 82 }),
  zero: { type: "v128", bytes: [simd(12), new Array(16).fill(0)] },
  constant: (bytes) => ({ type: "v128", bytes: [simd(12), bytes] }),
  load: load("v128", simd(0)),
  store: store(simd(11)),
  loadSplat: (address, width) => access("v128", simd(7 + Math.log2(width)), address),
  loadLane: (address, width, into, lane) => ({
    type: "v128",
    bytes: [access("v128", simd(84 + Math.log2(width)), address, into.bytes).bytes, lane],
  }),
  storeLane: (address, width, from, lane) => ({
    type: "void",
    bytes: [access("void", simd(88 + Math.log2(width)), address, from.bytes).bytes, lane],
  }),
  shuffle(a, b, width, picks) {
    const bytes = Array.from(
      { length: 16 },
      (_, i) => picks[Math.floor(i / width) % picks.length] * width + (i % width),
    );
    return operator("v128", [simd(13), bytes])(a, b);
  },
};
