import { abortedError } from "./abort.ts";

interface Waiter {
  /** `undefined` once its call has been aborted. */
  start: (() => void) | undefined;
  next: Waiter | undefined;
}

/** Lets one call use a model at a time, in the order that they came. A linked list keeps a long queue cheap. */
export class Turns {
  /** True from the start of a call until its promise settles, and for as long as others wait. */
  isTaken: boolean = false;
  #first: Waiter | undefined;
  #last: Waiter | undefined;

  /** Resolves when the turn has become the caller's. To be used only while it is taken. */
  wait(signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const waiter: Waiter = { start: resolve, next: undefined };
      if (signal !== undefined) {
        const abort = (): void => {
          waiter.start = undefined;
          reject(abortedError(signal, "The queued call"));
        };
        signal.addEventListener("abort", abort, { once: true });
        waiter.start = () => {
          signal.removeEventListener("abort", abort);
          resolve();
        };
      }
      if (this.#last === undefined) this.#first = waiter;
      else this.#last.next = waiter;
      this.#last = waiter;
    });
  }

  /** Hands the turn to the call that has waited longest, if any has. */
  readonly pass = (): void => {
    let waiter = this.#first;
    while (waiter !== undefined && waiter.start === undefined) waiter = waiter.next;
    this.#first = waiter?.next;
    if (this.#first === undefined) this.#last = undefined;
    this.isTaken = waiter !== undefined;
    waiter?.start?.();
  };
}
