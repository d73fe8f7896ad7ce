import { fail, messageOf } from "@sardonyx/core/kit";
import { coreCount, spawn } from "#threads";
import type { LoadedCode, Loader } from "../loader.ts";
import { NoThreads } from "../no-threads.ts";
import type { Helper, Script } from "./helper.ts";
import { type BandFunction, serve, takeBands, type Words } from "./protocol.ts";

export { coreCount };

const at: Words = { ticket: 0, done: 32, running: 64, bell: 65, mail: 66, failed: 67, job: 96 };
const MOST_CLAIMS = 0xfff;
/** With two, no thread takes over half of its fair share at once. */
const PARTS_FOR_A_THREAD = 2;

function noThreads(cause: unknown): never {
  throw new NoThreads(messageOf(cause));
}

function stopAll(helpers: Helper[]): void {
  for (const helper of helpers.splice(0)) helper.stop();
}

/** Stops the helpers of a model that was dropped without being disposed. */
const forgotten = new FinalizationRegistry(stopAll);

/** A program's hold on a crew. */
export interface Member {
  /** Hands the program's code to every helper. */
  take(code: LoadedCode): Promise<void>;
  /** Calls `main`. The helpers stay awake from its first shared step to its end. */
  run(main: (ports: number) => number, ports: number): number;
  /** Runs every band of one step, and returns when all are done. */
  share(job: number, count: number, ports: number, round: number): void;
  leave(): void;
}

/**
 * The threads that help with the runs on one memory, for as long as any program is there. The caller of a run works
 * too, and never sleeps, so it may be a page's main thread.
 */
export class Crew {
  readonly #threads: number;
  readonly #memory: WebAssembly.Memory;
  readonly #script: Script;
  readonly #helpers: Helper[] = [];
  /** The routines of each member, by its slot. */
  readonly #slots: (readonly BandFunction[] | undefined)[] = [];
  #board: Int32Array = new Int32Array(0);

  constructor(threads: number, memory: WebAssembly.Memory, load: Loader["loadInHelper"]) {
    this.#threads = threads;
    this.#memory = memory;
    this.#script = (mailbox) => `(${serve})(${mailbox}, ${takeBands}, ${load})`;
    forgotten.register(this, this.#helpers);
  }

  /** Starts the helpers, unless they are there, so that they get ready while the member's code is made. */
  join(): Member {
    if (this.#helpers.length === 0) this.#start();
    const free = this.#slots.indexOf(undefined);
    const slot = free < 0 ? this.#slots.length : free;
    this.#slots[slot] = [];
    return {
      take: ({ bands, forHelpers }) => {
        this.#slots[slot] = bands;
        return this.#tell(slot, forHelpers).catch(noThreads);
      },
      run: (main, ports) => this.#run(main, ports),
      share: (job, count, ports, round) => this.#share(slot, job, count, ports, round),
      leave: () => {
        this.#slots[slot] = undefined;
        if (this.#slots.every((each) => each === undefined)) stopAll(this.#helpers);
        this.#tell(slot, undefined).catch(() => undefined);
      },
    };
  }

  #start(): void {
    try {
      this.#board = new Int32Array(new SharedArrayBuffer(512));
      this.#board[at.job + 6] = PARTS_FOR_A_THREAD * this.#threads;
      while (this.#helpers.length < this.#threads - 1) this.#helpers.push(spawn(this.#script));
    } catch (error) {
      stopAll(this.#helpers);
      noThreads(error);
    }
  }

  #run(main: (ports: number) => number, ports: number): number {
    const board = this.#board;
    try {
      const fault = main(ports);
      return Atomics.exchange(board, at.failed, 0) === 0 ? fault : fail("BackendError", "A kernel failed on a thread.");
    } finally {
      Atomics.store(board, at.running, 0);
    }
  }

  #share(slot: number, job: number, count: number, ports: number, round: number): void {
    const board = this.#board;
    const bandsToAClaim = Math.ceil(count / MOST_CLAIMS);
    const claims = Math.ceil(count / bandsToAClaim);
    board[at.job] = slot;
    board[at.job + 1] = job;
    board[at.job + 2] = ports;
    board[at.job + 3] = round;
    board[at.job + 4] = count;
    board[at.job + 5] = bandsToAClaim;
    board[at.done] = 0;
    Atomics.store(board, at.ticket, claims << 12);
    // A run that turns out to be small shares nothing, and wakes no one.
    if (Atomics.exchange(board, at.running, 1) === 0) this.#ring();
    takeBands(board, at, this.#slots, 0);
    while (Atomics.load(board, at.done) < claims);
  }

  async #tell(slot: number, code: unknown): Promise<void> {
    const [board, memory] = [this.#board, this.#memory];
    Atomics.add(board, at.mail, 1);
    this.#ring();
    await Promise.all(this.#helpers.map((helper, i) => helper.ask({ board, at, thread: i + 1, memory, slot, code })));
  }

  #ring(): void {
    Atomics.add(this.#board, at.bell, 1);
    Atomics.notify(this.#board, at.bell);
  }
}
