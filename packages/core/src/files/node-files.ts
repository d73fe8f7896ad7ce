// Importing this gives core the disk: models by path, weights beside them, and saving.
import { open, stat } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { checkLimit, fail, type Limits, quote, throwIfAborted } from "../errors/index.ts";
import { provideFileSystem } from "./file-system.ts";
import { DiskFile, fileError } from "./node-disk-file.ts";
import { saveModelFile } from "./node-save.ts";
import type { LoadOptions } from "./options.ts";

const PIECE_BYTES = 2 ** 24;
/** Most of a read goes on touching fresh pages, which several threads can do at once. */
const READERS = 3;

function pathOf(source: string | URL): string | undefined {
  const text = String(source);
  try {
    if (/^file:/i.test(text)) return fileURLToPath(text);
  } catch (error) {
    throw fileError(`The file ${quote(text)}`, error);
  }
  return typeof source === "string" && !/^([a-z][\w+.-]+:\/\/|data:|blob:)/i.test(text) ? text : undefined;
}

async function readModel(path: string, limits: Limits, { signal, onProgress }: LoadOptions): Promise<Uint8Array> {
  const stats = await stat(path);
  if (!stats.isFile()) {
    fail(
      "InvalidFilename",
      `${quote(path)} is ${stats.isDirectory() ? "a folder" : "a device or a pipe"}, expected an ONNX file.`,
    );
  }
  checkLimit(limits, "fileBytes", stats.size, `The size in bytes of ${quote(path)}`);
  const bytes = new Uint8Array(stats.size);
  const handle = await open(path);
  let [claimed, loaded, end] = [0, 0, bytes.length];
  async function readPieces(): Promise<void> {
    while (claimed < end) {
      let at = claimed;
      claimed = Math.min(at + PIECE_BYTES, end);
      for (const pieceEnd = claimed; at < Math.min(pieceEnd, end); ) {
        throwIfAborted(signal, `Reading ${quote(path)}`);
        const { bytesRead } = await handle.read(bytes, at, pieceEnd - at, at);
        if (bytesRead === 0) end = Math.min(end, at);
        at += bytesRead;
        loaded += bytesRead;
        if (bytesRead > 0) onProgress?.({ file: path, loaded, total: bytes.length });
      }
    }
  }
  try {
    await Promise.all(Array.from({ length: READERS }, readPieces));
    return bytes.subarray(0, end);
  } finally {
    // One reader's error stops the others.
    end = 0;
    await handle.close();
  }
}

provideFileSystem({
  pathOf,
  readModel: (path, limits, options) =>
    readModel(path, limits, options).catch((error) => {
      throw fileError(`The model file ${quote(path)}`, error);
    }),
  open: (path) => new DiskFile(path),
  openBeside: DiskFile.beside,
  save(target, file, options) {
    const path = typeof target === "string" || target instanceof URL ? pathOf(target) : undefined;
    if (!path) fail("InvalidFilename", `A model is saved to a path or a file: URL, but got ${quote(String(target))}.`);
    return saveModelFile(path, file, options);
  },
});
