import type { Region } from "@sardonyx/compiler";
import type { Routine } from "@sardonyx/compiler/ir";
import type { BandFunction } from "./threads/protocol.ts";

/** Where a program's data lies on its heap. */
export interface Addresses {
  /** A port's address counts from the start of a set of ports. For a region of variable length, it is that of a word which holds its own. */
  of(region: Region): number;
  /** The block that the loader asked for. */
  readonly pool: number;
}

/** What the statements of these names call. Each is given only if the program has that statement. */
export interface Callbacks {
  readonly host?: ((step: number) => void) | undefined;
  readonly mark?: ((step: number) => void) | undefined;
  /** `job` is the routine's place in `LoadedCode.bands`. */
  readonly share?: ((job: number, count: number, ports: number, round: number) => void) | undefined;
}

export interface LoadedCode {
  /** The entry routine. */
  readonly run: (ports: number) => number;
  /** The routines that threads share. */
  readonly bands: readonly BandFunction[];
  /** What another thread needs to get those. It is sent as a message. */
  readonly forHelpers: unknown;
  /** Frees what the garbage collector would not. */
  release?(): void;
}

/** Writes large constants with kernels, which is quicker than their own `write`. */
export interface Arranger {
  /** How much room it needs for the source of a constant, or 0 if it leaves that one alone. */
  roomFor(region: Region): number;
  write(region: Region, memory: WebAssembly.Memory, address: number, room: number): void;
}

/** All that a compiled backend adds to the compiler and the host: the step from routines to code that runs. */
export interface Loader {
  /** The size of a block of the heap that the code has to itself, as for its constants. */
  readonly poolBytes: number;
  load(
    entry: Routine,
    addresses: Addresses,
    heap: { readonly memory: WebAssembly.Memory; readonly isShared: boolean },
    callbacks: Callbacks,
  ): Promise<LoadedCode>;
  readonly arranger?: Arranger;
  /** Told when the heap has grown, before the new part is touched. */
  readonly onGrowth?: (memory: WebAssembly.Memory) => void;
  /** Gives `bands` in a helper thread. It is sent there as source text, so it must stand alone. */
  readonly loadInHelper: (forHelpers: unknown, memory: WebAssembly.Memory) => readonly BandFunction[];
}
