import { fail } from "@sardonyx/core/kit";
import { type Architecture, SLOT_BYTES } from "./architecture.ts";
import { type Bank, type Line, type Memory, memory, type Physical, type Virtual } from "./instructions.ts";

/** Which values are in registers at some point of the code. All other live ones are in memory. */
export type Holdings = ReadonlyMap<Virtual, { readonly register: Physical; readonly isSaved: boolean }>;

/** Knows where each value is, and writes the moves between registers and the frame. */
export class RegisterFile {
  readonly lines: Line[] = [];
  /** The end of the highest slot. */
  frameBytes: number;
  readonly #architecture: Architecture;
  readonly #owners: Record<Bank, (Virtual | undefined)[]> = { integer: [], vector: [] };
  // These are by a value's id.
  readonly #registers: (Physical | undefined)[] = [];
  readonly #formerRegisters: (Physical | undefined)[] = [];
  readonly #isSaved: boolean[] = [];
  readonly #slots: (Memory | undefined)[] = [];
  readonly #freeSlots: Record<Bank, Memory[]> = { integer: [], vector: [] };

  constructor(architecture: Architecture, outgoingBytes: number) {
    this.#architecture = architecture;
    this.frameBytes = outgoingBytes;
  }

  registerOf({ id }: Virtual): Physical | undefined {
    return this.#registers[id];
  }

  placeOf(value: Virtual): Physical | Memory {
    return this.#registers[value.id] ?? this.#slotOf(value);
  }

  residents(bank: Bank): Virtual[] {
    return this.#owners[bank].filter((value) => value !== undefined);
  }

  /** By preference the one that the value had last, which is where the start of a loop expects it. */
  vacancyFor({ id, bank }: Virtual): Physical | undefined {
    const [owners, former] = [this.#owners[bank], this.#formerRegisters[id]];
    if (former !== undefined && owners[former.number] === undefined) return former;
    for (const register of this.#architecture.registers[bank])
      if (owners[register.number] === undefined) return register;
    return undefined;
  }

  /** Says that a register holds a value, which memory holds too if it `isSaved`. */
  assign(value: Virtual, register: Physical, isSaved: boolean): void {
    this.#vacate(value);
    this.#owners[value.bank][register.number] = value;
    this.#registers[value.id] = register;
    this.#formerRegisters[value.id] = register;
    this.#isSaved[value.id] = isSaved;
  }

  moveTo(value: Virtual, register: Physical): void {
    const from = this.placeOf(value);
    this.move(register, from, value.bytes);
    this.assign(value, register, from.kind === "memory" || this.#isSaved[value.id]);
  }

  move(to: Physical | Memory, from: Physical | Memory, bytes: number): void {
    if (to !== from) this.lines.push(...this.#architecture.move(to, from, bytes));
  }

  evict(value: Virtual): void {
    this.#save(value);
    this.#vacate(value);
  }

  /** For a value that is never used again. */
  release(value: Virtual): void {
    this.#vacate(value);
    const slot = this.#slots[value.id];
    if (slot !== undefined) this.#freeSlots[value.bank].push(slot);
    this.#slots[value.id] = undefined;
  }

  /** What is held now. Memory's copies of the values in `changing` are not to be trusted. */
  holdings(changing?: ReadonlySet<Virtual>): Holdings {
    return new Map(
      this.#held().map((value) => [
        value,
        { register: this.#registers[value.id] as Physical, isSaved: this.#isSaved[value.id] && !changing?.has(value) },
      ]),
    );
  }

  /** Goes on at a point that is reached with these holdings. It writes nothing. */
  assume(holdings: Holdings): void {
    for (const value of this.#held()) this.#vacate(value);
    for (const [value, { register, isSaved }] of holdings) this.assign(value, register, isSaved);
  }

  /** Writes the moves that bring about these holdings. */
  arrange(holdings: Holdings): void {
    for (const value of this.#held()) if (!holdings.has(value)) this.evict(value);
    let misplaced = [...holdings].filter(([value, { register }]) => this.#registers[value.id] !== register);
    while (misplaced.length > 0) {
      const ready = misplaced.find(([, { register }]) => this.#owners[register.bank][register.number] === undefined);
      if (ready === undefined) {
        // They wait for each other in a circle, which memory breaks.
        const { bank, number } = misplaced[0][1].register;
        this.evict(this.#owners[bank][number] ?? fail("UnknownError", "A taken register has no owner."));
      } else this.moveTo(ready[0], ready[1].register);
      misplaced = misplaced.filter((each) => each !== ready);
    }
    this.assume(holdings);
  }

  #held(): Virtual[] {
    return this.residents("integer").concat(this.residents("vector"));
  }

  #save(value: Virtual): void {
    const register = this.#registers[value.id];
    if (register !== undefined && !this.#isSaved[value.id]) this.move(this.#slotOf(value), register, value.bytes);
    this.#isSaved[value.id] = true;
  }

  #vacate({ id, bank }: Virtual): void {
    const register = this.#registers[id];
    if (register !== undefined) this.#owners[bank][register.number] = undefined;
    this.#registers[id] = undefined;
  }

  #slotOf({ id, bank, home }: Virtual): Memory {
    if (home !== undefined) return home;
    this.#slots[id] ??= this.#freeSlots[bank].pop() ?? this.#newSlot(bank);
    return this.#slots[id];
  }

  #newSlot(bank: Bank): Memory {
    const { stackPointer, vectorBytes } = this.#architecture;
    const bytes = bank === "vector" ? vectorBytes : SLOT_BYTES;
    const offset = Math.ceil(this.frameBytes / bytes) * bytes;
    this.frameBytes = offset + bytes;
    return memory(stackPointer, offset);
  }
}
