import type {
  Access,
  Address,
  Flag,
  Int,
  IrType,
  IrValue,
  MatrixOperation,
  Stored,
  VectorType,
} from "@sardonyx/compiler/ir";
import type { Bank, Condition, Instruction, Label, Memory, Physical, Virtual } from "./instructions.ts";
import type { Selector } from "./selector.ts";

export type Application = IrValue & { readonly kind: "apply" };

/** Chooses the instructions for each node of the IR. */
export interface Selection {
  integer(out: Selector, type: IrType, value: number | bigint): Virtual;
  /** Gives nothing, and adds nothing, where the primitive is to be made of others. */
  apply(out: Selector, node: Application): Virtual | undefined;
  /** Sets the flags. Copies and constants must leave them as they are. */
  test(out: Selector, flag: Flag): Condition;
  /** Takes 1 from a counter. The condition holds unless that leaves 0. */
  countDown(out: Selector, counter: Virtual): Condition;

  loadScalar(out: Selector, type: IrType, address: Address, stored: Stored): Virtual;
  loadWhole(out: Selector, address: Address, stored: Stored): Virtual;
  broadcast(out: Selector, address: Address, stored: Stored): Virtual;
  gather(out: Selector, addresses: readonly Address[], stored: Stored): Virtual;
  store(out: Selector, value: IrValue, access: Access): void;
  prefetch(out: Selector, address: Address): void;
  /** Where the instruction set has a matrix unit. */
  readonly matrix?: {
    operate(out: Selector, operation: MatrixOperation): void;
    sums(out: Selector, row: Int, vector: number): Virtual;
  };

  lane(out: Selector, type: VectorType, vector: Virtual, lane: number): Virtual;
  fromLanes(out: Selector, type: VectorType, scalars: readonly Virtual[]): Virtual;
  /** Exchanges each run of so many bytes with its neighbour. */
  swapRuns(out: Selector, vector: Virtual, bytes: number): Virtual;

  /** Stores an operand of the next call. */
  pass(out: Selector, value: IrValue, slot: Memory): void;
  call(out: Selector, routine: Label): void;
  /** Calls the C function whose address lies at `entry`, on the float64 in `slots`. */
  callLibrary(out: Selector, entry: Memory, slots: readonly Memory[]): Virtual;
  /** Likewise on four int32. The result is the heap's address, which may have changed, or 0 to end the run. */
  callHost(out: Selector, entry: Memory, slots: readonly Memory[]): void;
  /** Goes to `exit` if the host has ended the run. */
  leaveIfEnded(out: Selector, exit: Label): void;
  giveResult(out: Selector, result: Virtual): void;
}

/**
 * An instruction set, and how routines call each other on it. A caller keeps nothing in registers, and leaves operands
 * at the bottom of its frame. A pointer of the IR is 32 bits, counted from the heap's address as in WebAssembly.
 */
export interface Architecture {
  readonly vectorBytes: number;
  /** Those that the allocator may use. */
  readonly registers: Readonly<Record<Bank, readonly Physical[]>>;
  readonly stackPointer: Physical;
  /** Holds the address of the image, whose constants lie near its start. */
  readonly imagePointer: Physical;
  readonly selection: Selection;
  /** At most one of the two is in memory. It leaves the flags as they are. */
  move(to: Physical | Memory, from: Physical | Memory, bytes: number): Instruction[];
  jump(target: Label, condition?: Condition): Instruction;
  /** The last 8 bytes of a frame hold the return address. */
  enter(frameBytes: number): Instruction[];
  leave(frameBytes: number): Instruction[];
  /** The C function `int32 gate(heap, image, routine, a, b, c, d)`, which takes three addresses and the routine's operands. */
  readonly gate: readonly Instruction[];
}

export const SLOT_BYTES = 8;
/** Frames keep the stack aligned for any vector. */
export const FRAME_ALIGNMENT = 64;
export const GATE_OPERANDS = 4;
