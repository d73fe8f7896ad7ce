import type { Limits } from "../errors/index.ts";
import type { ModelFile } from "../onnx/index.ts";
import type { ExternalFile } from "./external-file.ts";
import type { LoadOptions, SaveOptions } from "./options.ts";

/** What core needs of a disk. Its Node entry provides one, and there is none in a browser. */
export interface FileSystem {
  /** The path that a string or a `file:` URL stands for. Nothing for any other URL. */
  pathOf(source: string | URL): string | undefined;
  readModel(path: string, limits: Limits, options: LoadOptions): Promise<Uint8Array>;
  /** A file that the caller named. */
  open(path: string): ExternalFile;
  /** A file that the model named, which must not lead out of its folder. */
  openBeside(modelPath: string, location: string): ExternalFile;
  save(path: string | URL, file: ModelFile, options: SaveOptions): Promise<void>;
}

export let fileSystem: FileSystem | undefined;

export function provideFileSystem(provided: FileSystem): void {
  fileSystem = provided;
}
