// Frames, and the calls between our code and C's.
import type { IrValue } from "@sardonyx/compiler/ir";
import { range } from "@sardonyx/core/kit";
import { FRAME_ALIGNMENT, GATE_OPERANDS, SLOT_BYTES } from "../code/architecture.ts";
import {
  type Instruction,
  instruction,
  type Memory,
  memory,
  type Physical,
  physical,
  type Virtual,
} from "../code/instructions.ts";
import { laneBytesOf, type Selector } from "../code/selector.ts";
import { scalar, vex } from "./forms.ts";
import { storeScalar } from "./memory.ts";
import { HEAP, IMAGE, immediateOf, onVectors, RAX, STACK, vectorForm } from "./writer.ts";

const integers = (...numbers: number[]): Physical[] => numbers.map((number) => physical("integer", number));

interface Convention {
  /** Where the first integer operands go. */
  readonly operands: readonly Physical[];
  /** How many of those have a slot above the return address too, before the slots of the later ones. */
  readonly shadows: number;
  /** What a function must leave as it found it. */
  readonly keptIntegers: readonly Physical[];
  readonly keptVectors: readonly Physical[];
}

const [RBP] = integers(5);

const systemV: Convention = {
  operands: integers(7, 6, 2, 1, 8, 9),
  shadows: 0,
  keptIntegers: integers(3, 5, 12, 13, 14, 15),
  keptVectors: [],
};

const windows: Convention = {
  operands: integers(1, 2, 8, 9),
  shadows: 4,
  keptIntegers: integers(3, 5, 6, 7, 12, 13, 14, 15),
  keptVectors: range(10, 6).map((number) => physical("vector", number)),
};

export const conventionOf = (isWindows: boolean): Convention => (isWindows ? windows : systemV);

export function pass(out: Selector, value: IrValue, slot: Memory): void {
  const [immediate, bytes] = [immediateOf(value), laneBytesOf(value.type)];
  if (immediate === undefined) storeScalar(out, out.value(value), slot, bytes);
  else out.emit(scalar("mov.constant", bytes), slot, immediate);
}

/** Code that does not know of wide registers runs slowly while their upper parts hold anything. */
function callC(out: Selector, entry: Memory): void {
  out.emit(scalar("vzeroupper"));
  out.emit(scalar("call.indirect"), entry);
}

export function callLibrary(out: Selector, entry: Memory, slots: readonly Memory[]): Virtual {
  for (const [i, slot] of slots.entries()) out.emit(vectorForm(out.vectorBytes, "vmovsd"), physical("vector", i), slot);
  callC(out, entry);
  return onVectors(out, "vmovups", physical("vector", 0));
}

export function callHost(out: Selector, entry: Memory, slots: readonly Memory[], { operands }: Convention): void {
  for (const [i, slot] of slots.entries()) out.emit(scalar("mov"), operands[i], slot);
  callC(out, entry);
  out.emit(scalar("mov", 8), HEAP, RAX);
}

export function gate({ operands, shadows, keptIntegers, keptVectors }: Convention): Instruction[] {
  // The frame holds the operands, the stack pointer from before it was aligned, and the vectors to keep.
  const oldStack = memory(STACK, GATE_OPERANDS * SLOT_BYTES);
  const vectorSlots = keptVectors.map((_, i) => memory(STACK, FRAME_ALIGNMENT + 16 * i));
  const given = (i: number): Physical | Memory =>
    operands[i] ?? memory(RBP, SLOT_BYTES * (keptIntegers.length + 1 + shadows + i - operands.length));
  const wide = (name: Parameters<typeof scalar>[0], ...all: Instruction["operands"]): Instruction =>
    instruction(scalar(name, 8), ...all);
  return [
    ...keptIntegers.map((register) => instruction(scalar("push"), register)),
    wide("mov", RBP, STACK),
    wide("sub.constant", STACK, FRAME_ALIGNMENT + 16 * keptVectors.length),
    wide("and.constant", STACK, -FRAME_ALIGNMENT),
    wide("mov.store", oldStack, RBP),
    ...keptVectors.map((register, i) => instruction(vex("vmovups.store", 16), vectorSlots[i], register)),
    ...range(GATE_OPERANDS).flatMap((i) => [
      instruction(scalar("mov"), RAX, given(i + 3)),
      instruction(scalar("mov.store"), memory(STACK, SLOT_BYTES * i), RAX),
    ]),
    wide("mov", HEAP, given(0)),
    wide("mov", IMAGE, given(1)),
    instruction(scalar("call.indirect"), given(2)),
    instruction(scalar("vzeroupper")),
    ...keptVectors.map((register, i) => instruction(vex("vmovups", 16), register, vectorSlots[i])),
    wide("mov", STACK, oldStack),
    ...keptIntegers.toReversed().map((register) => instruction(scalar("pop"), register)),
    instruction(scalar("ret")),
  ];
}
