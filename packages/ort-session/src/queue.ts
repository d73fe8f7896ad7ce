/** Runs asynchronous tasks one at a time, in the order given. A task starts at once when none is ahead of it. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();
  #unfinished = 0;

  readonly #finish = (): void => {
    this.#unfinished--;
  };

  /** `task` must report a failure by rejecting. */
  add<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#unfinished++ === 0 ? task() : this.#last.then(task);
    this.#last = result.then(this.#finish, this.#finish);
    return result;
  }
}
