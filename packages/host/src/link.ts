import { type Compiled, controlRegion, fixedBytes, type Port, type Region, sizesRegion } from "@sardonyx/compiler";
import type { DType } from "@sardonyx/core";
import type { Heap, Lease } from "./heap.ts";
import type { Addresses, Arranger } from "./loader.ts";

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
  readonly arranger?: Arranger | undefined;
}

/** A program's place on a heap. It holds nothing of the graph. */
export interface Linked {
  readonly inputs: readonly PortPlace[];
  readonly outputs: readonly PortPlace[];
  /** The address of each set of ports. */
  readonly portSets: readonly number[];
  /** Given for a program that has variables. */
  readonly addressOf?: Addresses["of"];
  /** Gives its memory back to the heap. */
  release(): void;
}

/** The arena is idle while constants are written, so an arranger works there. */
function arenaBytesOf({ arenaBytes, constants }: Compiled["memory"], arranger: Arranger | undefined): number {
  return constants.reduce((most, region) => Math.max(most, arranger?.roomFor(region) ?? 0), arenaBytes);
}

/** The size of each block that `link` takes from an empty heap. */
export function blocksOf({ memory }: Compiled, { portSets, poolBytes, arranger }: LinkOptions): number[] {
  const ports = new Array<number>(portSets).fill(memory.portBytes);
  return [...memory.constants.map(fixedBytes), ...ports, poolBytes, arenaBytesOf(memory, arranger)];
}

const WORD_BYTES = 4;

/** After the words for sizes comes one for the address of each berth, and of each cache. */
function addWords(
  addresses: Map<Region, number>,
  { program, memory }: Pick<Compiled, "program" | "memory">,
  lease: Lease,
  sizeWords: number,
): void {
  const caches = program.caches.map(({ input }) => program.inputs[input].region);
  const owners = [...new Set(memory.berths.values()), ...caches];
  const start = lease.block(WORD_BYTES * (sizeWords + owners.length));
  const words = new Map(owners.map((owner, i) => [owner, start + WORD_BYTES * (sizeWords + i)]));
  addresses.set(sizesRegion, start);
  for (const [region, owner] of [...memory.berths, ...caches.map((each) => [each, each] as const)])
    addresses.set(region, words.get(owner) ?? 0);
}

/** Gives each region an address, and puts the weights on `heap`, lowest in memory. */
export function link(
  { program, memory }: Compiled,
  heap: Heap,
  options: LinkOptions,
): { linked: Linked; addresses: Addresses } {
  const lease = heap.lease();
  try {
    const { arranger } = options;
    const place = (region: Region): number =>
      lease.constant(
        region,
        arranger?.roomFor(region) ? (at) => arranger.write(region, heap.memory, at, arena) : undefined,
      );
    const fixed = new Map(memory.constants.map((region) => [region, place(region)])).set(controlRegion, 0);
    const portSets = Array.from({ length: options.portSets }, (_, i) => lease.scratch(`ports ${i}`, memory.portBytes));
    const pool = lease.block(options.poolBytes);
    if (program.sizes !== undefined) addWords(fixed, { program, memory }, lease, program.sizes.algebra.words.length);
    const arena = lease.scratch("arena", arenaBytesOf(memory, arranger));
    lease.commit();
    const of = (region: Region): number =>
      fixed.get(region) ?? (memory.offsets.get(region) ?? 0) + (region.role === "port" ? 0 : arena);
    const placeOf = ({ name, dims, region }: Port): PortPlace => ({
      name,
      dims: dims as readonly number[],
      dtype: region.dtype,
      offset: of(region),
    });
    const [inputs, outputs] = [program.inputs.map(placeOf), program.outputs.map(placeOf)];
    return {
      linked: { inputs, outputs, portSets, ...(program.sizes && { addressOf: of }), release: lease.release },
      addresses: { of, pool },
    };
  } catch (error) {
    lease.release();
    throw error;
  }
}
