import type { Model } from "sardonyx";

export class QueueFull extends Error {}

/** Lends each model to one task at a time. A bounded number of tasks may wait, first come first served. */
export class Pool {
  readonly #idle: Model[];
  readonly #waiting: ((model: Model) => void)[] = [];
  readonly #mostWaiting: number;

  constructor(models: readonly Model[], mostWaiting: number) {
    this.#idle = [...models];
    this.#mostWaiting = mostWaiting;
  }

  get load(): { idle: number; waiting: number } {
    return { idle: this.#idle.length, waiting: this.#waiting.length };
  }

  async use<Result>(task: (model: Model) => Promise<Result>): Promise<Result> {
    const model = this.#idle.pop() ?? (await this.#wait());
    try {
      return await task(model);
    } finally {
      const next = this.#waiting.shift();
      if (next === undefined) this.#idle.push(model);
      else next(model);
    }
  }

  #wait(): Promise<Model> {
    if (this.#waiting.length >= this.#mostWaiting) throw new QueueFull("Every worker is busy, and the queue is full.");
    return new Promise((resolve) => this.#waiting.push(resolve));
  }
}
