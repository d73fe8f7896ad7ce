import { fail } from "@sardonyx/core/internal";
import { coreCount, spawn } from "#threads";
import { fmod } from "../wasm/module.ts";
import type { Helper } from "./helper.ts";
import { type BandFunction, serve, takeBands, type Words } from "./protocol.ts";

export { coreCount };

const at: Words = { ticket: 0, done: 32, running: 64, bell: 65, mail: 66, failed: 67, job: 96 };
const MOST_CLAIMS = 0xfff;

function stopAll(helpers: Helper[]): void {
  for (const helper of helpers.splice(0)) helper.stop();
}

/** Stops the helpers of a model that was dropped without being disposed. */
const forgotten = new FinalizationRegistry(stopAll);

/** A module's hold on a crew. */
export interface Member {
  /** Calls `main` with the helpers awake. */
  run(main: (ports: number) => number, ports: number): number;
  /** Runs every band of one step, and returns when all are done. */
  share(job: number, count: number, ports: number, round: number): void;
  leave(): void;
}

/**
 * The threads that help with the runs on one memory, for as long as any module is there. The caller of a run works
 * too, and never sleeps, so it may be a page's main thread.
 */
export class Crew {
  readonly #threads: number;
  readonly #helpers: Helper[] = [];
  readonly #modules: BandFunction[][] = [];
  #board: Int32Array = new Int32Array(0);

  constructor(threads: number) {
    this.#threads = threads;
    forgotten.register(this, this.#helpers);
  }

  /** Starts the helpers, unless they are there. It may be called ahead of `add`, so that they start meanwhile. */
  start(): void {
    if (this.#helpers.length > 0) return;
    this.#board = new Int32Array(new SharedArrayBuffer(512));
    // Helpers never call `share` or `mark`, but must have something to import.
    const host = `{ fmod: ${fmod}, share: Number, mark: Number }`;
    while (this.#helpers.length < this.#threads - 1)
      this.#helpers.push(spawn((mailbox) => `(${serve})(${mailbox}, ${takeBands}, ${host})`));
  }

  stopIfIdle(): void {
    if (this.#modules.every(({ length }) => length === 0)) stopAll(this.#helpers);
  }

  /** Hands a module to every helper. */
  async add(module: WebAssembly.Module, instance: WebAssembly.Instance, memory: WebAssembly.Memory): Promise<Member> {
    this.start();
    const free = this.#modules.findIndex(({ length }) => length === 0);
    const slot = free < 0 ? this.#modules.length : free;
    const leave = (): void => {
      this.#modules[slot] = [];
      this.stopIfIdle();
      this.#tell(slot, undefined, memory).catch(() => undefined);
    };
    this.#modules[slot] = Object.values(instance.exports) as BandFunction[];
    await this.#tell(slot, module, memory).catch((error) => {
      leave();
      throw error;
    });
    return {
      run: (main, ports) => this.#run(main, ports),
      share: (job, count, ports, round) => this.#share(slot, job, count, ports, round),
      leave,
    };
  }

  #run(main: (ports: number) => number, ports: number): number {
    const board = this.#board;
    Atomics.store(board, at.running, 1);
    this.#ring();
    try {
      const fault = main(ports);
      return Atomics.exchange(board, at.failed, 0) === 0 ? fault : fail("BackendError", "A kernel of jit failed.");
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
    takeBands(board, at, this.#modules, 0);
    while (Atomics.load(board, at.done) < claims);
  }

  async #tell(slot: number, module: WebAssembly.Module | undefined, memory: WebAssembly.Memory): Promise<void> {
    const board = this.#board;
    Atomics.add(board, at.mail, 1);
    this.#ring();
    await Promise.all(this.#helpers.map((helper, i) => helper.ask({ board, at, thread: i + 1, memory, slot, module })));
  }

  #ring(): void {
    Atomics.add(this.#board, at.bell, 1);
    Atomics.notify(this.#board, at.bell);
  }
}
