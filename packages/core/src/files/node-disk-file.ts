import { closeSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fail, messageOf, quote, SardonyxError } from "../errors/index.ts";
import type { ExternalRange } from "../onnx/index.ts";
import type { DeferredBytes } from "../tensor/index.ts";
import { checkRange, type ExternalFile, segmentsOf } from "./external-file.ts";

/** Node reads and writes less than 2 GB in one call. */
export const LARGEST_TRANSFER: number = 2 ** 30;

/** `what` starts the sentence, as in `The model "a.onnx"`. */
export function fileError(what: string, error: unknown): SardonyxError {
  if (error instanceof SardonyxError) return error;
  const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
  const problem = isMissing ? "does not exist" : `cannot be read: ${quote(messageOf(error))}`;
  return new SardonyxError("InvalidFilename", `${what} ${problem}.`, { cause: error });
}

function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return !isAbsolute(route) && route.split(sep)[0] !== "..";
}

/**
 * Where a model's weights may really lie: in its folder, in that of its target if it is a link, and in the stores of
 * a hub's cache. There `<repository>/snapshots/<revision>/<file>` links to `<repository>/blobs/<hash>`, which may link
 * on to `blobs/<2 hex>/<hash>` beside the repository. The stores are not resolved, so one that is a link admits nothing.
 */
function foldersOf(modelPath: string): string[] {
  const folder = realpathSync.native(dirname(modelPath));
  const target = dirname(realpathSync.native(modelPath));
  const [, repository] = /^(.*[\\/]\w+--[^\\/]+)[\\/]snapshots[\\/]/.exec(folder) ?? [];
  const stores = repository === undefined ? [] : [join(repository, "blobs"), join(repository, "..", "blobs")];
  return [folder, target.replace(/(?<=[\\/]blobs)[\\/][\da-f]{2}$/, ""), ...stores];
}

/** A file of weights on disk. It is checked again at each use, as it is not held open. */
export class DiskFile implements ExternalFile {
  readonly #path: string;
  readonly #folders: readonly string[] | undefined;
  #version: string | undefined;

  /** With `folders`, no link may lead out of all of them. */
  constructor(path: string, folders?: readonly string[]) {
    this.#path = resolve(path);
    this.#folders = folders;
  }

  static beside(modelPath: string, location: string): DiskFile {
    return new DiskFile(join(dirname(modelPath), ...segmentsOf(location)), foldersOf(modelPath));
  }

  range(range: ExternalRange, tensorName: string): DeferredBytes {
    return new DiskBytes(this, range, tensorName);
  }

  /** The real path, once the file is known to hold `range`. */
  check(range: ExternalRange, tensorName: string): string {
    const what = `The weights file ${quote(this.#path)}`;
    try {
      const real = realpathSync.native(this.#path);
      if (this.#folders?.every((folder) => !isInside(folder, real))) {
        fail("InvalidFilename", `${what} is a link that leads outside the model's folder.`);
      }
      const stats = statSync(real);
      if (!stats.isFile()) fail("InvalidFilename", `${what} is not a regular file.`);
      checkRange(this.#path, stats.size, range, tensorName);
      const version = `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
      this.#version ??= version;
      if (version !== this.#version) fail("InvalidFilename", `${what} has changed. Read the model again.`);
      return real;
    } catch (error) {
      throw fileError(what, error);
    }
  }
}

export class DiskBytes implements DeferredBytes {
  readonly #source: DiskFile;
  readonly #range: ExternalRange;
  readonly #tensorName: string;
  #kept: Uint8Array | undefined;

  constructor(source: DiskFile, range: ExternalRange, tensorName: string) {
    this.#source = source;
    this.#range = range;
    this.#tensorName = tensorName;
  }

  get file(): DeferredBytes["file"] {
    if (this.#kept !== undefined) return undefined;
    const path = this.#check();
    return { directory: dirname(path), location: basename(path), offset: this.#range.offset };
  }

  isReadable(): boolean {
    try {
      return this.#kept !== undefined || Boolean(this.#check());
    } catch {
      return false;
    }
  }

  async load(): Promise<void> {
    if (this.#kept === undefined) this.#check();
  }

  read(): Uint8Array {
    if (this.#kept !== undefined) return this.#kept;
    const path = this.#check();
    const { offset, length } = this.#range;
    let descriptor: number | undefined;
    try {
      descriptor = openSync(path, "r");
      const bytes = new Uint8Array(length);
      for (let done = 0; done < length; ) {
        const count = readSync(descriptor, bytes.subarray(done, done + LARGEST_TRANSFER), { position: offset + done });
        if (count === 0) checkRange(path, offset + done, this.#range, this.#tensorName);
        done += count;
      }
      return bytes;
    } catch (error) {
      throw fileError(`The weights file ${quote(path)}`, error);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  /** Moves the bytes into memory if they lie in `path`, which is about to be replaced. */
  rescueFrom(path: string): void {
    if (this.#kept === undefined && this.#check() === path) this.#kept = this.read();
  }

  #check(): string {
    return this.#source.check(this.#range, this.#tensorName);
  }
}
