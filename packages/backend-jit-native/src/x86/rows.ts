import type { Row } from "./table.ts";

export type Prefixing = "legacy" | "vex" | "evex";

export interface Slot {
  readonly field: string;
  /** Of a register. */
  readonly bytes: number;
  readonly kind: "integer" | "vector" | "mask" | "tile";
  readonly memoryBytes: number;
}

/** A row of the table, for one size. */
export interface Encoding {
  readonly mnemonic: string;
  readonly prefixing: Prefixing;
  /** The bytes of a vector, or of an integer. */
  readonly size: number;
  /** Whether it works only on the lanes that the mask k1 has. */
  readonly isMasked: boolean;
  /** As a place in `PREFIXES`, and one in `MAPS`. */
  readonly prefix: number;
  readonly map: number;
  readonly opcode: readonly number[];
  readonly extension: number | undefined;
  readonly isWide: boolean;
  readonly slots: readonly Slot[];
}

export const PREFIXES: readonly string[] = ["", "66", "F3", "F2"];
export const MAPS: readonly string[] = ["", "0F", "0F38", "0F3A"];
export const LEAST_VECTOR_BYTES = 16;

function slotOf(text: string, size: number): Slot {
  const [, field, letter, memoryBytes] = /^[=+]?([A-Z])([a-z]?)(\d*)$/.exec(text) ?? [];
  const sizes: Record<string, number> = { v: size, h: size / 2, q: size / 4, x: 16, b: 1, s: 2, d: 4, r: 8, w: size };
  const kind = letter === "k" ? "mask" : letter === "t" ? "tile" : /[vhqx]/.test(letter) ? "vector" : "integer";
  const bytes = sizes[letter] ?? 0;
  return {
    field,
    kind,
    bytes: kind === "vector" ? Math.max(bytes, LEAST_VECTOR_BYTES) : bytes,
    memoryBytes: memoryBytes === "" ? bytes : Number(memoryBytes),
  };
}

export function encodingOf(
  name: string,
  [encoding, operands]: Row,
  prefixing: Prefixing,
  size: number,
  isMasked: boolean,
): Encoding {
  const words = encoding.trim().split(/ +/);
  // After a map, what looks like a prefix is an opcode.
  const prefix = Math.max(PREFIXES.indexOf(words[0]), 0);
  const map = Math.max(MAPS.indexOf(words[Number(prefix > 0)]), 0);
  const rest = words.slice(Number(prefix > 0) + Number(map > 0));
  const extension = rest.find((word) => word[0] === "/");
  return {
    mnemonic: name.split(".")[0],
    prefixing,
    size,
    isMasked,
    prefix,
    map,
    opcode: rest.filter((word) => /^[0-9a-f]{2}$/i.test(word)).map((word) => Number.parseInt(word, 16)),
    extension: extension === undefined ? undefined : Number(extension[1]),
    isWide: rest.includes("W1") || (rest.includes("w1") && prefixing === "evex") || (rest.includes("Ww") && size === 8),
    slots: operands === "" ? [] : operands.split(" ").map((text) => slotOf(text, size)),
  };
}
