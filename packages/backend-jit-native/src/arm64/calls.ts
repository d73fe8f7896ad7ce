// Frames, and the calls between our code and C's, which are alike on Linux, macOS and Windows.
import type { IrValue } from "@sardonyx/compiler/ir";
import { range } from "@sardonyx/core/kit";
import { GATE_OPERANDS, SLOT_BYTES } from "../code/architecture.ts";
import {
  type Instruction,
  instruction,
  type Memory,
  memory,
  type Physical,
  type Virtual,
} from "../code/instructions.ts";
import { laneBytesOf, type Selector } from "../code/selector.ts";
import { fitsScaled, form } from "./forms.ts";
import { HEAP, IMAGE, integer, RETURN_ADDRESS, SCRATCH, STACK, vector } from "./registers.ts";
import { LOW_RANGE } from "./scalars.ts";

type Width = 4 | 8;

function load(register: Physical, place: Memory, bytes: number): Instruction[] {
  const loading = form(`load.${register.bank}${bytes as Width}`);
  if (fitsScaled(place.offset, bytes)) return [instruction(loading, register, place)];
  // Only a large pool is this far away.
  return [
    instruction(form("addHigh.x"), SCRATCH, place.base, Math.floor(place.offset / LOW_RANGE)),
    instruction(loading, register, memory(SCRATCH, place.offset % LOW_RANGE)),
  ];
}

export function move(to: Physical | Memory, from: Physical | Memory, bytes: number): Instruction[] {
  if (to.kind === "memory") return [instruction(form(`store.${(from as Physical).bank}${bytes as Width}`), from, to)];
  if (from.kind === "memory") return load(to, from, bytes);
  return [to.bank === "vector" ? instruction(form("or"), to, from, from) : instruction(form("mov.x"), to, from)];
}

function moveStack(way: "add" | "sub", bytes: number): Instruction[] {
  const parts = [
    ["High", Math.floor(bytes / LOW_RANGE)],
    ["Low", bytes % LOW_RANGE],
  ] as const;
  return parts.flatMap(([part, amount]) => (amount ? instruction(form(`${way}${part}.x`), STACK, STACK, amount) : []));
}

const returnSlot = (frameBytes: number): Memory => memory(STACK, frameBytes - SLOT_BYTES);

export function enter(frameBytes: number): Instruction[] {
  return [...moveStack("sub", frameBytes), ...move(returnSlot(frameBytes), RETURN_ADDRESS, 8)];
}

export function leave(frameBytes: number): Instruction[] {
  return [
    ...move(RETURN_ADDRESS, returnSlot(frameBytes), 8),
    ...moveStack("add", frameBytes),
    instruction(form("ret")),
  ];
}

export function pass(out: Selector, value: IrValue, slot: Memory): void {
  const source = out.value(value);
  out.emit(form(`store.${source.bank}${laneBytesOf(value.type) as Width}`), source, slot);
}

function callC(out: Selector, entry: Memory, loads: readonly Instruction[][]): void {
  for (const each of [...loads.flat(), ...load(SCRATCH, entry, 8)]) out.emit(each.form, ...each.operands);
  out.emit(form("blr"), SCRATCH);
}

export function callLibrary(out: Selector, entry: Memory, slots: readonly Memory[]): Virtual {
  callC(
    out,
    entry,
    slots.map((slot, i) => load(vector(i), slot, 8)),
  );
  return out.compute("float64", form("or"), vector(0), vector(0));
}

export function callHost(out: Selector, entry: Memory, slots: readonly Memory[]): void {
  callC(
    out,
    entry,
    slots.map((slot, i) => load(integer(i), slot, 4)),
  );
  out.emit(form("mov.x"), HEAP, integer(0));
}

const GATE_FRAME_BYTES = 192;

export function gate(): Instruction[] {
  const kept = [...range(10, 19).map(integer), ...range(8, 8).map(vector)];
  const slotAt = (i: number): Memory => memory(STACK, SLOT_BYTES * i);
  return [
    ...enter(GATE_FRAME_BYTES),
    ...kept.flatMap((register, i) => move(slotAt(GATE_OPERANDS + i), register, 8)),
    ...range(GATE_OPERANDS).flatMap((i) => move(slotAt(i), integer(i + 3), 4)),
    ...move(HEAP, integer(0), 8),
    ...move(IMAGE, integer(1), 8),
    instruction(form("blr"), integer(2)),
    ...kept.flatMap((register, i) => move(register, slotAt(GATE_OPERANDS + i), 8)),
    ...leave(GATE_FRAME_BYTES),
  ];
}
