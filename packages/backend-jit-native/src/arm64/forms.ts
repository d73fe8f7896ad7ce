import { fail } from "@sardonyx/core/kit";
import type { Form, Label, Memory, Operand, Output, Physical } from "../code/instructions.ts";
import { CONDITIONS, type RowName, rows } from "./table.ts";

export interface Field {
  readonly kind: string;
  /** The bit at which it starts. For an address, the unit of its offset. */
  readonly place: number;
  readonly sign: number;
  /** A number's unit, or the bits that reach a label. */
  readonly size: number;
}

const OPERAND = /\{[=+]?([a-z#!])(-?)(\d*)(?:[*:](\d+))?\}/g;
const [BASE_PLACE, OFFSET_PLACE, SHORT_OFFSET_PLACE] = [5, 10, 12];
export const STACK_NUMBER = 31;

export function fieldsOf(name: RowName): Field[] {
  return Array.from(rows[name][0].matchAll(OPERAND), ([, kind, minus, place, size]) => ({
    kind,
    place: Number(place),
    sign: minus ? -1 : 1,
    size: Number(size ?? 1),
  }));
}

export const fitsScaled = (offset: number, unit: number): boolean =>
  offset >= 0 && offset % unit === 0 && offset / unit < 4096;
export const fitsShort = (offset: number): boolean => offset >= -256 && offset < 256;

const outOfReach = (): never => fail("UnsupportedOperator", "A kernel of jit-native is too large for Arm64.");

function bitsOf({ kind, place, sign, size }: Field, operand: Operand): number {
  if (typeof operand === "number") return sign * (kind === "!" ? operand ^ 1 : operand / size) * 2 ** place;
  if (kind !== "m" && kind !== "u") return (operand as Physical).number * 2 ** place;
  const { base, offset } = operand as Memory;
  if (!(kind === "m" ? fitsScaled(offset, place) : fitsShort(offset))) outOfReach();
  const offsetBits = kind === "m" ? (offset / place) << OFFSET_PLACE : (offset & 0x1ff) << SHORT_OFFSET_PLACE;
  return ((base as Physical).number << BASE_PLACE) + offsetBits;
}

function encode(code: Output, base: number, fields: readonly Field[], operands: readonly Operand[]): void {
  let word = base;
  for (let i = 0; i < fields.length; i++) if (fields[i].kind !== "t") word += bitsOf(fields[i], operands[i]);
  const last = fields.at(-1);
  if (last?.kind !== "t") code.word(word);
  else
    code.reference(operands.at(-1) as Label, (distance) =>
      Math.abs(distance / 4) < 2 ** (last.size - 1)
        ? word + (((distance / 4) & (2 ** last.size - 1)) << last.place)
        : outOfReach(),
    );
}

function printOperand({ kind }: Field, operand: Operand): string {
  if (typeof operand !== "object") return kind === "#" ? String(operand) : CONDITIONS[Number(operand)];
  if (operand.kind === "label") return operand.name;
  if (operand.kind === "memory") return `[${printOperand({ kind: "x" } as Field, operand.base)}, ${operand.offset}]`;
  const { number } = operand as Physical;
  return kind === "x" && number === STACK_NUMBER ? "sp" : kind + number;
}

function formFor(name: RowName): Form {
  const [[spelling, word], fields] = [rows[name], fieldsOf(name)];
  return {
    first: spelling.includes("{=") ? "writes" : spelling.includes("{+") ? "updates" : "reads",
    foldable: undefined,
    encode: (code, operands) => encode(code, word, fields, operands),
    print(operands) {
      let i = 0;
      return spelling.replace(OPERAND, () => printOperand(fields[i], operands[i++]));
    },
  };
}

const forms = new Map<RowName, Form>();

export function form(name: RowName): Form {
  const known = forms.get(name) ?? formFor(name);
  forms.set(name, known);
  return known;
}
