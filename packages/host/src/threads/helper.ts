import type { Letter } from "./protocol.ts";

/** One thread of a crew, as its owner sees it. */
export interface Helper {
  /** Settles once the helper has acted on the letter. */
  ask(letter: Letter): Promise<void>;
  stop(): void;
}

/** Gives a helper's script, given the expression by which it reaches its mailbox. */
export type Script = (mailbox: string) => string;

/** Pairs a helper's replies with the letters that it was sent. Once it has failed, it fails every letter. */
export class Replies {
  readonly #waiting: { resolve(): void; reject(error: unknown): void }[] = [];
  #failure: Promise<never> | undefined;

  get isWaiting(): boolean {
    return this.#waiting.length > 0;
  }

  next(): Promise<void> {
    return this.#failure ?? new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  receive(): void {
    this.#waiting.shift()?.resolve();
  }

  fail(error: unknown): void {
    this.#failure = Promise.reject(error);
    this.#failure.catch(() => undefined);
    for (const { reject } of this.#waiting.splice(0)) reject(error);
  }
}
