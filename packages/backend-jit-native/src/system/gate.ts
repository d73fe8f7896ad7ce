// The calls from JavaScript to machine code, and back.
import type { LibraryFunction } from "@sardonyx/compiler/ir";
import type { Callbacks } from "@sardonyx/host";
import { HOST_CALLS } from "../code/routines.ts";
import { ffi, once } from "./ffi.ts";
import { cLibrary } from "./pages.ts";

export type Gate = (heap: number, image: number, routine: number, a: number, b: number, c: number, d: number) => number;

export const GATE_OPERANDS: readonly string[] = [
  "uintptr_t",
  "uintptr_t",
  "uintptr_t",
  "int32_t",
  "int32_t",
  "int32_t",
  "int32_t",
];
const gateType = once(() => ffi().proto("int32_t", [...GATE_OPERANDS]));

/** The function with which an image starts. */
export const gateAt = (image: number): Gate => ffi().decode(BigInt(image), gateType());

/** A program, as its code sees it when it calls the host. */
export interface Caller {
  readonly callbacks: Callbacks;
  heapAddress(): number;
}

let running: Caller | undefined;
/** What a callback threw. It cannot pass through machine code, so that returns first. */
let thrown: { readonly error: unknown } | undefined;

/** Calls a routine that may call the host, and throws what the host threw. */
export function enter(caller: Caller, gate: Gate, image: number, routine: number, ports: number): number {
  const outer = running;
  running = caller;
  const result = gate(caller.heapAddress(), image, routine, ports, 0, 0, 0);
  running = outer;
  if (thrown === undefined) return result;
  const { error } = thrown;
  thrown = undefined;
  throw error;
}

function answer(call: number, count: number, ports: number, round: number): number {
  const caller = running as Caller;
  try {
    const reason = HOST_CALLS[call % HOST_CALLS.length];
    caller.callbacks[reason]?.(Math.floor(call / HOST_CALLS.length), count, ports, round);
    return caller.heapAddress();
  } catch (error) {
    thrown = { error };
    return 0;
  }
}

/** One for all the programs of a thread, since `koffi` has a limited number. */
const hostFunction = once(() => {
  const koffi = ffi();
  return koffi.register(answer, koffi.pointer(koffi.proto("uintptr_t", new Array(4).fill("int32_t"))));
});

export function functionAt(name: LibraryFunction | "host"): bigint {
  return name === "host" ? hostFunction() : ffi().address(cLibrary().symbol(name));
}
