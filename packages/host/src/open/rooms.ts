import type { Heap } from "../heap.ts";

/** Room to grow costs only addresses until it is touched, while a block that moves is touched anew all over. */
const MOST_SPARE_BYTES = 2 ** 27;

interface Room {
  readonly address: number;
  readonly bytes: number;
}

/** A block for each phase, which the programs on a heap take turns to use. */
export class Rooms {
  /** The program whose first phase was placed last, and may so still be in place. */
  tenant: object | undefined;
  readonly #heap: Heap;
  readonly #byPhase: (Room | undefined)[] = [];

  constructor(heap: Heap) {
    this.#heap = heap;
  }

  /** The address of a phase's block, which has moved if it was too small. */
  take(phase: number, needed: number): number {
    const room = this.#byPhase[phase];
    if (room !== undefined && room.bytes >= needed) return room.address;
    if (room !== undefined) this.#heap.free(room.address, room.bytes);
    this.#byPhase[phase] = undefined;
    const bytes = needed + Math.min(needed, MOST_SPARE_BYTES);
    const address = this.#heap.allocate(bytes);
    this.#byPhase[phase] = { address, bytes };
    return address;
  }
}

const roomsByHeap = new WeakMap<Heap, Rooms>();

export function roomsOn(heap: Heap): Rooms {
  const rooms = roomsByHeap.get(heap) ?? new Rooms(heap);
  roomsByHeap.set(heap, rooms);
  return rooms;
}
