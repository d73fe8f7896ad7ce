import { fail, quote } from "../errors/index.ts";
import type { ExternalRange } from "../onnx/index.ts";
import type { DeferredBytes } from "../tensor/index.ts";

/** A file of weights. Nothing is read from it until a tensor's bytes are asked for. */
export interface ExternalFile {
  range(range: ExternalRange, tensorName: string): DeferredBytes;
}

/** The segments of a location, once it is known to stay inside the model's folder. */
export function segmentsOf(location: string): string[] {
  const segments = location.split(/[\\/]/);
  if (/^([\\/]|[a-z]:)|:\/\/|\0/i.test(location) || segments.includes("..")) {
    fail("InvalidFilename", `its data is said to be in ${quote(location)}, which is outside the model's folder.`);
  }
  return segments.filter((segment) => segment !== "" && segment !== ".");
}

export function checkRange(file: string, size: number, { offset, length }: ExternalRange, tensorName: string): void {
  if (offset + length <= size) return;
  const needs = `the tensor ${quote(tensorName)} needs bytes ${offset} to ${offset + length}`;
  fail("InvalidFilename", `The weights file ${quote(file)} is too short: it has ${size} bytes, but ${needs}.`);
}

/** Gives a file's bytes, or at least the first `needed` of them. */
type FetchBytes = (needed: number, signal: AbortSignal | undefined) => Promise<Uint8Array>;

/** A file that is in memory, or is brought there whole. */
export class MemoryFile implements ExternalFile {
  readonly #name: string;
  #content: Uint8Array | FetchBytes;
  #needed = 0;
  // By signal, so that aborting one build does not fail another.
  readonly #fetches = new Map<AbortSignal | undefined, Promise<Uint8Array>>();

  constructor(name: string, content: Uint8Array | FetchBytes) {
    this.#name = name;
    this.#content = content;
  }

  range(range: ExternalRange, tensorName: string): DeferredBytes {
    const end = range.offset + range.length;
    this.#needed = Math.max(this.#needed, end);
    const read = (): Uint8Array => {
      if (typeof this.#content === "function") {
        fail(
          "InvalidFilename",
          `The weights file ${quote(this.#name)} is not loaded yet. Await data.loadWeights() first.`,
        );
      }
      checkRange(this.#name, this.#content.length, range, tensorName);
      return this.#content.subarray(range.offset, end);
    };
    return {
      isReadable: () => typeof this.#content !== "function" && end <= this.#content.length,
      read,
      load: async (signal) => {
        await this.#load(signal);
        read();
      },
    };
  }

  async #load(signal: AbortSignal | undefined): Promise<void> {
    if (typeof this.#content !== "function") return;
    const pending =
      this.#fetches.get(signal) ?? this.#content(this.#needed, signal).finally(() => this.#fetches.delete(signal));
    this.#fetches.set(signal, pending);
    this.#content = await pending;
  }
}

/** Stands for a file that a model given as bytes names, and that the caller did not supply. */
export function missingFile(location: string): ExternalFile {
  const read = (): never =>
    fail(
      "InvalidFilename",
      `The model's weights are in ${quote(location)}, which was not supplied. Give it in the option externalData, or load the model by its path or URL.`,
    );
  return { range: () => ({ isReadable: () => false, read, load: async () => read() }) };
}
