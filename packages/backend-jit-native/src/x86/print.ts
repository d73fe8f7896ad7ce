import type { Operand, Physical, Register } from "../code/instructions.ts";
import type { Encoding, Slot } from "./rows.ts";

const FIRST_REGISTERS = ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"];
const WIDTHS = ["byte", "word", "dword", "qword", "xmmword", "ymmword", "zmmword"];

function integerRegister(register: Register, bytes: number): string {
  const { number } = register as Physical;
  const stem = FIRST_REGISTERS[number];
  const names =
    stem === undefined
      ? ["b", "w", "d", ""].map((suffix) => `r${number}${suffix}`)
      : [`${stem.replace("x", "")}l`, stem, `e${stem}`, `r${stem}`];
  return names[Math.log2(bytes)];
}

function printOperand(operand: Operand, { kind, bytes, memoryBytes }: Slot): string {
  if (typeof operand !== "object") return String(operand);
  if (operand.kind === "label") return operand.name;
  if (operand.kind === "memory") {
    const { base, index, offset } = operand;
    const registers = (index ? [base, index] : [base]).map((register) => integerRegister(register, 8)).join("+");
    const width = memoryBytes === 0 ? "" : `${WIDTHS[Math.log2(memoryBytes)]} ptr `;
    return `${width}[${registers}${offset === 0 ? "" : offset < 0 ? offset : `+${offset}`}]`;
  }
  if (kind === "integer") return integerRegister(operand, bytes);
  if (kind === "tile") return `tmm${(operand as Physical).number}`;
  return `${kind === "mask" ? "k" : WIDTHS[Math.log2(bytes)].slice(0, 3)}${(operand as Physical).number}`;
}

/** In Intel's syntax. */
export function print({ mnemonic, slots, isMasked, prefixing }: Encoding, operands: readonly Operand[]): string {
  const texts = slots.flatMap((slot, i) =>
    slot.field === "Z" ? [] : printOperand(operands[i], slot) + (isMasked && i === 0 ? "{k1}" : ""),
  );
  // Assemblers take these for their AVX-512 forms unless they are told.
  const hint = prefixing === "vex" && mnemonic.startsWith("vpdp") ? "{vex} " : "";
  return `${hint}${mnemonic} ${texts.join(", ")}`.trimEnd();
}
