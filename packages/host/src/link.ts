import { type Compiled, controlRegion, type Port, type Region, regionBytes } from "@sardonyx/compiler";
import type { DType } from "@sardonyx/core";
import type { Heap } from "./heap.ts";
import type { Addresses } from "./loader.ts";

/** Where an input or an output lies, counted from the start of a set of ports. */
export interface PortPlace {
  readonly name: string;
  readonly dtype: DType;
  readonly dims: readonly number[];
  readonly offset: number;
}

export interface LinkOptions {
  /** How many sets of inputs and outputs to leave room for. */
  readonly portSets: number;
  readonly poolBytes: number;
}

/** A program's place on a heap. It holds nothing of the graph. */
export interface Linked {
  readonly inputs: readonly PortPlace[];
  readonly outputs: readonly PortPlace[];
  /** The address of each set of ports. */
  readonly portSets: readonly number[];
  /** Gives its memory back to the heap. */
  release(): void;
}

/** The size of each block that `link` takes from an empty heap. */
export function blocksOf({ memory }: Compiled, { portSets, poolBytes }: LinkOptions): number[] {
  const ports = new Array<number>(portSets).fill(memory.portBytes);
  return [...memory.constants.map(regionBytes), ...ports, poolBytes, memory.arenaBytes];
}

/** Gives each region an address, and puts the weights on `heap`, lowest in memory. */
export function link(
  { program, memory }: Compiled,
  heap: Heap,
  options: LinkOptions,
): { linked: Linked; addresses: Addresses } {
  const lease = heap.lease();
  try {
    const fixed = new Map(memory.constants.map((region) => [region, lease.constant(region)])).set(controlRegion, 0);
    const portSets = Array.from({ length: options.portSets }, (_, i) => lease.scratch(`ports ${i}`, memory.portBytes));
    const pool = lease.block(options.poolBytes);
    const arena = lease.scratch("arena", memory.arenaBytes);
    lease.commit();
    const of = (region: Region): number =>
      fixed.get(region) ?? (memory.offsets.get(region) ?? 0) + (region.role === "port" ? 0 : arena);
    const placeOf = ({ name, dims, region }: Port): PortPlace => ({
      name,
      dims,
      dtype: region.dtype,
      offset: of(region),
    });
    const [inputs, outputs] = [program.inputs.map(placeOf), program.outputs.map(placeOf)];
    return { linked: { inputs, outputs, portSets, release: lease.release }, addresses: { of, pool } };
  } catch (error) {
    lease.release();
    throw error;
  }
}
