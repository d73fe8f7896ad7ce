// Importing this gives core the disk: models by path, weights beside them, and saving.
import { open, stat } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { checkLimit, fail, type Limits, quote, throwIfAborted } from "../errors/index.ts";
import { provideFileSystem } from "./file-system.ts";
import { DiskFile, fileError } from "./node-disk-file.ts";
import { saveModelFile } from "./node-save.ts";
import type { LoadOptions } from "./options.ts";

const BYTES_BETWEEN_REPORTS = 2 ** 24;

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
  try {
    let loaded = 0;
    while (loaded < bytes.length) {
      throwIfAborted(signal, `Reading ${quote(path)}`);
      const { bytesRead } = await handle.read(bytes, loaded, Math.min(BYTES_BETWEEN_REPORTS, bytes.length - loaded));
      if (bytesRead === 0) break;
      loaded += bytesRead;
      onProgress?.({ file: path, loaded, total: bytes.length });
    }
    return bytes.subarray(0, loaded);
  } finally {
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
