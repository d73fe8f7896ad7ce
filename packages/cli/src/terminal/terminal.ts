import { clearLine, cursorTo } from "node:readline";
import type { WriteStream } from "node:tty";
import { Page } from "./page.ts";
import { inert } from "./text.ts";

export type Stream = NodeJS.WritableStream & Partial<Pick<WriteStream, "isTTY" | "hasColors" | "columns">>;

export interface Streams {
  readonly stdout: Stream;
  readonly stderr: Stream;
}

/** Answers go to standard output. Progress, notes and errors go to standard error. */
export class Terminal {
  readonly #streams: Streams;

  constructor(streams: Streams) {
    this.#streams = streams;
  }

  /** A line that the next output replaces. It has no timer, as most of the work blocks the event loop. */
  progress(text: string): void {
    const { stderr } = this.#streams;
    if (!stderr.isTTY || process.env.TERM === "dumb") return;
    cursorTo(stderr, 0);
    clearLine(stderr, 0);
    stderr.write(inert(text).slice(0, (stderr.columns || 80) - 1));
  }

  /** Tells of a choice that was made for the user. */
  note(text: string): void {
    this.show("stderr", (page) => page.line({ text: `note: ${text}`, tone: "dim" }));
  }

  show(name: keyof Streams, fill: (page: Page) => void): void {
    const stream = this.#streams[name];
    const page = new Page(stream.hasColors?.() ?? false);
    fill(page);
    this.write(name, page.toString());
  }

  write(name: keyof Streams, text: string): void {
    this.progress("");
    this.#streams[name].write(text);
  }
}
