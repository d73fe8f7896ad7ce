// Machine code before it is bytes. Nothing here names an instruction set.

/** Scalar floats lie in the first lane of a vector register. */
export type Bank = "integer" | "vector";

export interface Physical {
  readonly kind: "physical";
  readonly bank: Bank;
  readonly number: number;
}

/** A value that the allocator finds a register for. An integer of 4 bytes leaves the upper half of its register 0. */
export interface Virtual {
  readonly kind: "virtual";
  readonly id: number;
  readonly bank: Bank;
  readonly bytes: number;
  /** Where a parameter or a constant lies when the routine starts. */
  readonly home: Memory | undefined;
}

export type Register = Physical | Virtual;

export interface Memory {
  readonly kind: "memory";
  readonly base: Register;
  readonly index: Register | undefined;
  /** That of a parameter is known only once the frame's size is. */
  offset: number;
}

export interface Label {
  readonly kind: "label";
  readonly name: string;
  position: number | undefined;
}

export type Operand = Register | Memory | Label | number | bigint;

/** What an encoder writes to. */
export interface Output {
  byte(value: number): void;
  word(value: number): void;
  /** Adds a word that `patch` computes from the distance between that word's start and `target`. */
  reference(target: Label, patch: (distance: number) => number): void;
}

/** One row of an instruction set's table. */
export interface Form {
  /** What it does to its first operand. It reads all the others. */
  readonly first: "reads" | "writes" | "updates";
  /** The operand that may lie in memory in place of a register, and how much of it is then read. */
  readonly foldable: { readonly index: number; readonly bytes: number } | undefined;
  encode(code: Output, operands: readonly Operand[]): void;
  print(operands: readonly Operand[]): string;
}

export interface Instruction {
  readonly kind: "instruction";
  readonly form: Form;
  readonly operands: readonly Operand[];
}

/** A test of the flags, in the instruction set's own numbering. In all of them the lowest bit negates it. */
export type Condition = number;

export const opposite = (condition: Condition): Condition => condition ^ 1;

/** Runs `body`, and then again while `again` holds. */
export interface Loop {
  readonly kind: "loop";
  readonly body: Item[];
  readonly again: Condition;
}

export interface Branch {
  readonly kind: "branch";
  readonly condition: Condition;
  readonly body: Item[];
  readonly otherwise: Item[];
}

export interface Copy {
  readonly kind: "copy";
  readonly to: Virtual;
  readonly from: Virtual;
}

/** Code on virtual registers. A value is used only within the block that first writes it. `clobber` comes before a call. */
export type Item = Instruction | Copy | Loop | Branch | { readonly kind: "clobber" };

/** Code on physical registers. */
export type Line = Instruction | Label;

export const instruction = (form: Form, ...operands: Operand[]): Instruction => ({
  kind: "instruction",
  form,
  operands,
});
export const physical = (bank: Bank, number: number): Physical => ({ kind: "physical", bank, number });
export const label = (name: string): Label => ({ kind: "label", name, position: undefined });

export function memory(base: Register, offset = 0, index?: Register): Memory {
  return { kind: "memory", base, index, offset };
}

export const isVirtual = (operand: Operand | undefined): operand is Virtual =>
  typeof operand === "object" && operand.kind === "virtual";
export const isMemory = (operand: Operand): operand is Memory =>
  typeof operand === "object" && operand.kind === "memory";

/** The value that an instruction or a copy gives or changes. */
export function writtenBy(item: Instruction | Copy): Virtual | undefined {
  if (item.kind === "copy") return item.to;
  const first = item.operands[0];
  return item.form.first !== "reads" && isVirtual(first) ? first : undefined;
}

export function forEachRead(item: Instruction | Copy, visit: (value: Virtual) => void): void {
  if (item.kind === "copy") {
    visit(item.from);
    return;
  }
  const { operands, form } = item;
  for (let i = 0; i < operands.length; i++) {
    const operand = operands[i];
    if (isMemory(operand)) {
      if (isVirtual(operand.base)) visit(operand.base);
      if (isVirtual(operand.index)) visit(operand.index);
    } else if (isVirtual(operand) && (i > 0 || form.first !== "writes")) visit(operand);
  }
}
