import type { Attributes } from "../../graph/index.ts";

/** The constants of MurmurHash3's 32-bit form. */
export const MURMUR = {
  /** Each word is multiplied, rotated left and multiplied again. */
  word: { before: 0xcc9e2d51, rotation: 15, after: 0x1b873593 },
  /** After each whole word, the state is rotated left, multiplied and added to. */
  state: { rotation: 13, factor: 5, addend: 0xe6546b64 },
  /** At the end, the state's high bits are folded into the low by each shift, and it is multiplied. */
  finish: [
    { shift: 16, factor: 0x85ebca6b },
    { shift: 13, factor: 0xc2b2ae35 },
    { shift: 16, factor: 1 },
  ],
} as const;

/** The low 32 bits of the attribute. */
export function seedOf(attributes: Attributes): number {
  return Number(BigInt.asUintN(32, BigInt(attributes.required("seed", "int"))));
}
