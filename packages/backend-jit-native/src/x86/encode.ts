import type { Label, Memory, Operand, Output, Physical } from "../code/instructions.ts";
import { type Encoding, LEAST_VECTOR_BYTES, PREFIXES } from "./rows.ts";

/** In a base's place these two numbers mean something else: that another byte follows, and that there is no base. */
const [NEEDS_INDEX_BYTE, NEEDS_OFFSET] = [4, 5];
const NO_INDEX = 4;

const numberOf = (register: Operand | undefined): number => (register as Physical | undefined)?.number ?? 0;
const bit = (value: number, place: number): number => (value >> place) & 1;

/** EVEX counts a short offset in units of the operand's size. */
function writeAddress(code: Output, register: number, { base, index, offset }: Memory, unit: number): void {
  const low = numberOf(base) & 7;
  const steps = offset / unit;
  const isShort = Number.isInteger(steps) && steps >= -128 && steps < 128;
  const mode = offset === 0 && low !== NEEDS_OFFSET ? 0 : isShort ? 1 : 2;
  const hasIndexByte = index !== undefined || low === NEEDS_INDEX_BYTE;
  code.byte((mode << 6) | ((register & 7) << 3) | (hasIndexByte ? NEEDS_INDEX_BYTE : low));
  if (hasIndexByte) code.byte((((index === undefined ? NO_INDEX : numberOf(index)) & 7) << 3) | low);
  if (mode === 1) code.byte(steps);
  if (mode === 2) code.word(offset);
}

/** `x` and `b` are the high bits of the index, and of the base or the register in its place. */
function writePrefix(code: Output, encoding: Encoding, register: number, extra: number, x: number, b: number): void {
  const { prefixing, prefix, map, size, slots } = encoding;
  const wide = Number(encoding.isWide);
  const high = (bit(register, 3) << 2) | (x << 1) | b;
  const length = Math.max(Math.log2(size / LEAST_VECTOR_BYTES), 0);
  const tail = (wide << 7) | ((~extra & 15) << 3) | prefix;
  if (prefixing === "evex") {
    code.byte(0x62);
    code.byte(((~high & 7) << 5) | ((1 - bit(register, 4)) << 4) | map);
    code.byte(tail | 4);
    code.byte((length << 5) | ((1 - bit(extra, 4)) << 3) | Number(encoding.isMasked));
  } else if (prefixing === "vex" && map === 1 && wide + x + b === 0) {
    code.byte(0xc5);
    code.byte(((1 - bit(register, 3)) << 7) | tail | (length << 2));
  } else if (prefixing === "vex") {
    code.byte(0xc4);
    code.byte(((~high & 7) << 5) | map);
    code.byte(tail | (length << 2));
  } else {
    if (prefix > 0) code.byte(Number.parseInt(PREFIXES[prefix], 16));
    // Without this prefix, some byte registers would be the upper bytes of others.
    if (wide + high > 0 || slots.some(({ bytes }) => bytes === 1)) code.byte(0x40 | (wide << 3) | high);
    if (map > 0) code.byte(0x0f);
  }
}

export function encode(encoding: Encoding, code: Output, operands: readonly Operand[]): void {
  const { slots, opcode } = encoding;
  let [register, extra, added, unit] = [encoding.extension ?? 0, 0, 0, 1];
  let place: Operand | undefined;
  for (let i = 0; i < slots.length; i++) {
    const { field } = slots[i];
    if (field === "R") register = numberOf(operands[i]);
    else if (field === "V") extra = numberOf(operands[i]);
    else if (field === "O") added = numberOf(operands[i]);
    else if (field === "Z") place = 0;
    else if (field === "M" || field === "U") {
      place = operands[i];
      // Emulators scale a short offset wrongly for single bytes and pairs, so those get long ones.
      if (encoding.prefixing === "evex") unit = slots[i].memoryBytes < 4 ? Number.NaN : slots[i].memoryBytes;
    }
  }
  const address = (place as Memory | undefined)?.kind === "memory" ? (place as Memory) : undefined;
  const low = address ? numberOf(address.base) : numberOf(place) | added;
  writePrefix(code, encoding, register, extra, address ? bit(numberOf(address.index), 3) : bit(low, 4), bit(low, 3));
  for (const byte of opcode) code.byte(byte + (added & 7));
  if (address !== undefined) writeAddress(code, register, address, unit);
  else if (place !== undefined) code.byte(0xc0 | ((register & 7) << 3) | (low & 7));

  const last = operands[slots.length - 1];
  const field = slots.at(-1)?.field;
  if (field === "I") code.byte(last as number);
  else if (field === "J") code.word(last as number);
  else if (field === "L") code.byte(numberOf(last) << 4);
  else if (field === "T") code.reference(last as Label, (distance) => distance - 4);
  else if (field === "Q")
    for (const shift of [0n, 32n]) code.word(Number(BigInt.asIntN(32, (last as bigint) >> shift)));
}
