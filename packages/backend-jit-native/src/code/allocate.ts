// Register allocation in one pass. Where registers run out, the value that is needed last goes to the frame. The start
// of a loop makes room for the whole loop, so that its rounds move nothing unless one round alone needs too many.

import { fail } from "@sardonyx/core/kit";
import type { Architecture } from "./architecture.ts";
import {
  type Bank,
  type Branch,
  type Copy,
  forEachRead,
  type Instruction,
  type Item,
  isMemory,
  isVirtual,
  type Line,
  type Loop,
  label,
  memory,
  type Operand,
  opposite,
  type Physical,
  type Register,
  type Virtual,
  writtenBy,
} from "./instructions.ts";
import { analyse, dropUnread, type Liveness, type Scope } from "./liveness.ts";
import { type Holdings, RegisterFile } from "./registers.ts";

const BANKS: readonly Bank[] = ["integer", "vector"];
/** A loop that leaves some of its values in memory loads them through these. */
const REGISTERS_FOR_LOADING = 1;

class Allocator {
  readonly file: RegisterFile;
  readonly #architecture: Architecture;
  readonly #liveness: Liveness;
  /** By a value's id: how many of its uses lie behind. */
  readonly #passed: number[] = [];
  /** The values that the present instruction uses. */
  readonly #busy: Virtual[] = [];
  #position = 0;

  constructor(architecture: Architecture, liveness: Liveness, outgoingBytes: number) {
    this.#architecture = architecture;
    this.#liveness = liveness;
    this.file = new RegisterFile(architecture, outgoingBytes);
  }

  block(items: readonly Item[]): void {
    for (const item of items) {
      this.#position++;
      this.#busy.length = 0;
      if (item.kind === "instruction") this.#instruction(item);
      else if (item.kind === "copy") this.#copy(item);
      else if (item.kind === "loop") this.#loop(item);
      else if (item.kind === "branch") this.#branch(item);
      else this.file.arrange(new Map());
    }
  }

  /** The first position after the present one at which a value is needed. */
  #nextUse({ id }: Virtual): number {
    const uses = this.#liveness.uses[id] ?? [];
    let passed = this.#passed[id] ?? 0;
    while (uses[passed] <= this.#position) passed++;
    this.#passed[id] = passed;
    return uses[passed] ?? Infinity;
  }

  #isDead(value: Virtual): boolean {
    return this.#nextUse(value) === Infinity;
  }

  #vacancy(value: Virtual): Physical {
    const { file } = this;
    const free = file.vacancyFor(value);
    if (free !== undefined) return free;
    const idle = file.residents(value.bank).filter((each) => !this.#busy.includes(each));
    file.evict(idle.reduce((latest, each) => (this.#nextUse(each) > this.#nextUse(latest) ? each : latest)));
    return file.vacancyFor(value) ?? fail("UnknownError", "No register came free.");
  }

  #load(value: Virtual): void {
    if (this.file.registerOf(value) === undefined) this.file.moveTo(value, this.#vacancy(value));
  }

  /** The operand to read from memory, if that spares a load or a register. */
  #foldedIn({ form: { foldable }, operands }: Instruction): Virtual | undefined {
    const value = foldable && operands[foldable.index];
    if (!foldable || !isVirtual(value) || value.bytes < foldable.bytes || this.file.registerOf(value)) return undefined;
    if (this.#busy.indexOf(value) !== this.#busy.lastIndexOf(value)) return undefined;
    const isConstant = value.home?.base === this.#architecture.imagePointer;
    return isConstant || this.#isDead(value) || !this.file.vacancyFor(value) ? value : undefined;
  }

  #instruction(item: Instruction): void {
    const { file } = this;
    const reads = this.#busy;
    forEachRead(item, (value) => reads.push(value));
    const folded = this.#foldedIn(item);
    for (const value of reads) if (value !== folded) this.#load(value);
    const written = writtenBy(item);
    const inRegister = (register: Register): Register =>
      isVirtual(register) ? (file.registerOf(register) as Physical) : register;
    const operands = item.operands.map((operand, i): Operand => {
      if (isMemory(operand))
        return memory(inRegister(operand.base), operand.offset, operand.index && inRegister(operand.index));
      return isVirtual(operand) && (i > 0 || operand !== written) ? file.placeOf(operand) : operand;
    });
    for (const value of reads) if (value !== written && value !== folded && this.#isDead(value)) file.release(value);
    // An instruction reads before it writes, so its result may take any operand's register.
    reads.length = 0;
    if (written !== undefined) operands[0] = this.#write(written);
    file.lines.push({ kind: "instruction", form: item.form, operands });
    for (const value of [written, folded]) if (value !== undefined && this.#isDead(value)) file.release(value);
  }

  #write(value: Virtual): Physical {
    const register = this.file.registerOf(value) ?? this.#vacancy(value);
    this.file.assign(value, register, false);
    return register;
  }

  #copy({ to, from }: Copy): void {
    const { file } = this;
    const source = file.placeOf(from);
    const takesOver = source.kind === "physical" && this.#isDead(from) && file.registerOf(to) === undefined;
    if (takesOver) {
      file.release(from);
      file.assign(to, source, false);
    } else {
      this.#busy.push(from);
      file.move(this.#write(to), source, to.bytes);
      if (this.#isDead(from)) file.release(from);
    }
    if (this.#isDead(to)) file.release(to);
  }

  /** Keeps in registers what the loop uses most, and then whatever else fits. */
  #prepare({ weights, pressure }: Scope, bank: Bank): void {
    const { file } = this;
    const room = this.#architecture.registers[bank].length - pressure[bank];
    const used = [...weights].filter(([value]) => value.bank === bank).sort((a, b) => b[1] - a[1]);
    const idle = file.residents(bank).filter((value) => !weights.has(value));
    const wanted = [...used.map(([value]) => value), ...idle.sort((a, b) => this.#nextUse(a) - this.#nextUse(b))];
    const kept = wanted.slice(0, Math.max(used.length > room ? room - REGISTERS_FOR_LOADING : room, 0));
    for (const value of file.residents(bank)) if (!kept.includes(value)) file.evict(value);
    for (const value of kept) this.#load(value);
  }

  #stillLive(holdings: Holdings): Holdings {
    return new Map([...holdings].filter(([value]) => !this.#isDead(value)));
  }

  #loop(loop: Loop): void {
    const { file } = this;
    const scope = this.#liveness.scopes.get(loop) as Scope;
    for (const bank of BANKS) this.#prepare(scope, bank);
    const [atStart, start] = [file.holdings(scope.written), label("loop")];
    file.assume(atStart);
    file.lines.push(start);
    this.block(loop.body);
    file.arrange(atStart);
    file.lines.push(this.#architecture.jump(start, loop.again));
    this.#position++;
    for (const value of scope.weights.keys()) if (this.#isDead(value)) file.release(value);
  }

  /** Both sides end with the holdings that they began with. */
  #branch(branch: Branch): void {
    const { file } = this;
    const { written } = this.#liveness.scopes.get(branch) as Scope;
    const [atStart, atEnd] = [file.holdings(), file.holdings(written)];
    const [otherwise, end] = [label("else"), label("end")];
    const hasOtherwise = branch.otherwise.length > 0;
    file.lines.push(this.#architecture.jump(hasOtherwise ? otherwise : end, opposite(branch.condition)));
    this.block(branch.body);
    file.arrange(this.#stillLive(atEnd));
    if (hasOtherwise) {
      file.lines.push(this.#architecture.jump(end), otherwise);
      file.assume(this.#stillLive(atStart));
      this.block(branch.otherwise);
      file.arrange(this.#stillLive(atEnd));
    }
    file.lines.push(end);
    this.#position++;
  }
}

/** Gives the code on physical registers, and how much of the frame it uses. */
export function allocate(
  architecture: Architecture,
  items: Item[],
  outgoingBytes: number,
): { lines: Line[]; frameBytes: number } {
  dropUnread(items);
  const allocator = new Allocator(architecture, analyse(items), outgoingBytes);
  allocator.block(items);
  return allocator.file;
}
