import { type Element, type IrType, isVector, isWide, type Primitive } from "@sardonyx/compiler/ir";

/** An instruction of one byte, or its prefix times 0x1000 plus its number. */
export type Opcode = number;

export const PREFIX_UNIT = 0x1000;
const SATURATING = 0xfc * PREFIX_UNIT;
const SIMD = 0xfd * PREFIX_UNIT;

export const simd = (number: number): Opcode => SIMD + number;

export function typeCodeOf(type: IrType): number {
  if (isVector(type)) return 0x7b;
  return (type.startsWith("float") ? 0x7d : 0x7f) - Number(isWide(type));
}

/** The instructions that are not the whole of a primitive. */
export const op = {
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  branchIf: 0x0d,
  call: 0x10,
  select: 0x1b,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
  i32Const: 0x41,
  i64Const: 0x42,
  f32Const: 0x43,
  f64Const: 0x44,
  i32Add: 0x6a,
} as const;

export const vectorOp: Readonly<
  Record<
    | ("load" | "loadSplat" | "loadLane" | "store" | "storeLane" | "const" | "shuffle" | "bitselect" | "and")
    | ("extendBytes" | "extendPairs" | "extendWords" | "dotPairs" | "relaxedDot" | "relaxedMadd" | "addPairs"),
    Opcode
  >
> = {
  load: simd(0),
  store: simd(11),
  const: simd(12),
  shuffle: simd(13),
  and: simd(78),
  bitselect: simd(82),
  addPairs: simd(142),
  dotPairs: simd(186),
  relaxedMadd: simd(261),
  relaxedDot: simd(274),
  // Each is followed by its like for lanes of 2, 4 and 8 bytes.
  loadSplat: simd(7),
  loadLane: simd(84),
  storeLane: simd(88),
  // These extend the sign of the lower lanes. The form without a sign is two further on.
  extendBytes: simd(135),
  extendPairs: simd(167),
  extendWords: simd(199),
};

/** Takes a lane out of a vector. The instruction after it puts one in. */
export function extractLaneOf(element: Element): Opcode {
  return simd((element.startsWith("float") ? 31 : 27) + 2 * Number(isWide(element)));
}

type Row = Readonly<Partial<Record<Primitive, Opcode>>>;

function simdRow(row: Row): Row {
  return Object.fromEntries(Object.entries(row).map(([primitive, number]) => [primitive, simd(number)]));
}

const i32: Row = {
  equal: 0x46,
  notEqual: 0x47,
  add: 0x6a,
  sub: 0x6b,
  mul: 0x6c,
  and: 0x71,
  or: 0x72,
  xor: 0x73,
  shiftLeft: 0x74,
};
const i64: Row = {
  equal: 0x51,
  notEqual: 0x52,
  add: 0x7c,
  sub: 0x7d,
  mul: 0x7e,
  and: 0x83,
  or: 0x84,
  xor: 0x85,
  shiftLeft: 0x86,
};
const v128: Row = { not: 77, and: 78, or: 80, xor: 81 };
const i32x4: Row = {
  ...v128,
  equal: 55,
  notEqual: 56,
  abs: 160,
  neg: 161,
  shiftLeft: 171,
  add: 174,
  sub: 177,
  mul: 181,
};
const i64x2: Row = {
  ...v128,
  abs: 192,
  neg: 193,
  shiftLeft: 203,
  add: 206,
  sub: 209,
  mul: 213,
  equal: 214,
  notEqual: 215,
};
const u32x4 = simdRow({
  ...i32x4,
  less: 58,
  lessOrEqual: 62,
  shiftRight: 173,
  min: 183,
  quickMin: 183,
  max: 185,
  quickMax: 185,
});

/** The instruction for a primitive, by the type of its first operand. A vector's shift takes a scalar count. */
export const opcodes: Readonly<Record<IrType, Row>> = {
  pointer: { advance: op.i32Add },
  bool: { ...i32, not: 0x45 },
  int32: { ...i32, less: 0x48, lessOrEqual: 0x4c, div: 0x6d, rem: 0x6f, shiftRight: 0x75 },
  uint32: { ...i32, less: 0x49, lessOrEqual: 0x4d, div: 0x6e, rem: 0x70, shiftRight: 0x76 },
  int64: { ...i64, less: 0x53, lessOrEqual: 0x57, div: 0x7f, rem: 0x81, shiftRight: 0x87 },
  uint64: { ...i64, less: 0x54, lessOrEqual: 0x58, div: 0x80, rem: 0x82, shiftRight: 0x88 },
  float32: { equal: 0x5b, notEqual: 0x5c, less: 0x5d, lessOrEqual: 0x5f },
  float64: { equal: 0x61, notEqual: 0x62, less: 0x63, lessOrEqual: 0x65 },
  // A mask is held as lanes of 32 ones or zeros, whatever the width of what was compared.
  "bool[]": u32x4,
  "int32[]": simdRow({
    ...i32x4,
    less: 57,
    lessOrEqual: 61,
    shiftRight: 172,
    min: 182,
    quickMin: 182,
    max: 184,
    quickMax: 184,
  }),
  "uint32[]": u32x4,
  "int64[]": simdRow({ ...i64x2, less: 216, lessOrEqual: 218, shiftRight: 204 }),
  "uint64[]": simdRow({ ...i64x2, shiftRight: 205 }),
  "float32[]": simdRow({
    ...{ equal: 65, notEqual: 66, less: 67, lessOrEqual: 69, ceil: 103, floor: 104, round: 106, abs: 224, neg: 225 },
    ...{ sqrt: 227, add: 228, sub: 229, mul: 230, div: 231, min: 232, max: 233, quickMin: 234, quickMax: 235 },
  }),
  "float64[]": simdRow({
    ...{ equal: 71, notEqual: 72, less: 73, lessOrEqual: 75, ceil: 116, floor: 117, round: 148, abs: 236, neg: 237 },
    ...{ sqrt: 239, add: 240, sub: 241, mul: 242, div: 243, min: 244, max: 245, quickMin: 246, quickMax: 247 },
  }),
};

/** A conversion that leaves the bits as they are. */
export const NOTHING = 0;

const truncations = (first: number, firstWide: number): Partial<Record<IrType, Opcode>> => ({
  int32: SATURATING + first,
  uint32: SATURATING + first + 1,
  int64: SATURATING + firstWide,
  uint64: SATURATING + firstWide + 1,
});

/** From the type of the row to that of the column. Other vectors go lane by lane, or are cut to their lower halves. */
export const conversions: Readonly<Partial<Record<IrType, Partial<Record<IrType, Opcode>>>>> = {
  bool: { int32: NOTHING },
  int32: { uint32: NOTHING, int64: 0xac, uint64: 0xac, float32: 0xb2, float64: 0xb7 },
  uint32: { int32: NOTHING, int64: 0xad, uint64: 0xad, float32: 0xb3, float64: 0xb8 },
  int64: { uint64: NOTHING, int32: 0xa7, uint32: 0xa7, float32: 0xb4, float64: 0xb9 },
  uint64: { int64: NOTHING, int32: 0xa7, uint32: 0xa7, float32: 0xb5, float64: 0xba },
  float32: { ...truncations(0, 4), float64: 0xbb },
  float64: { ...truncations(2, 6), float32: 0xb6 },
  "bool[]": { "int32[]": u32x4.neg },
  "int32[]": {
    "uint32[]": NOTHING,
    "int64[]": simd(199),
    "uint64[]": simd(199),
    "float32[]": simd(250),
    "float64[]": simd(254),
  },
  "uint32[]": {
    "int32[]": NOTHING,
    "int64[]": simd(201),
    "uint64[]": simd(201),
    "float32[]": simd(251),
    "float64[]": simd(255),
  },
  "int64[]": { "uint64[]": NOTHING },
  "uint64[]": { "int64[]": NOTHING },
  "float32[]": { "int32[]": simd(248), "uint32[]": simd(249), "float64[]": simd(95) },
  "float64[]": { "float32[]": simd(94) },
};
