// Helpers run the functions of this file from their source text, so that there is no file to serve. So each must
// stand alone: no imports, no constants from outside, and no inner function with a name, which bundlers may wrap.

/** Where the threads of a crew keep their shared words. Those that change often have a cache line each. */
export interface Words {
  /** The claims that are left: `end << 12 | next`. */
  readonly ticket: number;
  /** How many of the bands are done. */
  readonly done: number;
  /** 1 during a run. */
  readonly running: number;
  /** Counts the times that helpers were called. They sleep on it. */
  readonly bell: number;
  /** How many messages have been sent to each helper. */
  readonly mail: number;
  /** 1 if a band threw. */
  readonly failed: number;
  /** The first of: slot, routine, ports, round, band count, bands to a claim, and into how many parts a thread cuts the claims that are left. */
  readonly job: number;
}

export type BandFunction = (ports: number, round: number, thread: number, band: number) => void;
type Slots = readonly (readonly BandFunction[] | undefined)[];

/**
 * Works until no band is left, and tells whether it found any. The caller takes bands from the front and helpers from
 * the back, so that each tends to meet the data that it wrote in the step before.
 */
export function takeBands(board: Int32Array, at: Words, slots: Slots, thread: number): boolean {
  for (let found = false; ; ) {
    const ticket = Atomics.load(board, at.ticket);
    const next = ticket & 0xfff;
    const end = ticket >> 12;
    if (next === end) return found;
    // Long stretches first, since they stream from memory best, and short ones last, so that all threads end together.
    const taken = Math.ceil((end - next) / board[at.job + 6]);
    if (
      Atomics.compareExchange(board, at.ticket, ticket, thread === 0 ? ticket + taken : ticket - (taken << 12)) !==
      ticket
    )
      continue;
    found = true;
    // The job cannot change while a claim is out, so it is read after claiming.
    const run = (slots[board[at.job]] as BandFunction[])[board[at.job + 1]];
    const first = (thread === 0 ? next : end - taken) * board[at.job + 5];
    const last = Math.min(first + taken * board[at.job + 5], board[at.job + 4]);
    try {
      for (let band = first; band < last; band++) run(board[at.job + 2], board[at.job + 3], thread, band);
    } catch {
      Atomics.store(board, at.failed, 1);
    }
    Atomics.add(board, at.done, taken);
  }
}

export interface Letter {
  readonly board: Int32Array;
  readonly at: Words;
  readonly thread: number;
  readonly memory: WebAssembly.Memory;
  readonly slot: number;
  /** Left out, the slot is emptied. */
  readonly code: unknown;
}

export interface Mailbox {
  onmessage: ((event: { data: Letter }) => void) | null;
  postMessage(slot: number): void;
}

/** A helper's life. It goes back to its event loop only to fetch a letter. */
export function serve(
  mailbox: Mailbox,
  take: typeof takeBands,
  load: (code: unknown, memory: WebAssembly.Memory) => readonly BandFunction[],
): void {
  const slots: Slots[number][] = [];
  let letters = 0;
  mailbox.onmessage = ({ data: { board, at, thread, memory, slot, code } }) => {
    slots[slot] = code ? load(code, memory) : undefined;
    mailbox.postMessage(slot);
    letters++;
    // It stays awake for a moment after a run, since the next often follows at once.
    for (let idle = 0; ; idle++) {
      const bell = Atomics.load(board, at.bell);
      if (Atomics.load(board, at.mail) !== letters) return;
      if (take(board, at, slots, thread) || Atomics.load(board, at.running) === 1) idle = 0;
      else if (idle > 2000) Atomics.wait(board, at.bell, bell);
    }
  };
}
