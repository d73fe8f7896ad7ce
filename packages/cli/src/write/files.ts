import { statSync } from "node:fs";
import { dirname } from "node:path";
import { fail, messageOf, quote } from "@sardonyx/core/kit";
import writeFileAtomic from "write-file-atomic";

function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev} ${ino}`;
  } catch {
    return undefined;
  }
}

/** Refuses to write over a file that was read, by whatever path or link, or into a folder that is not there. */
export function checkDestination(path: string, sources: Iterable<string>): void {
  if (identityOf(dirname(path)) === undefined)
    fail("InvalidFilename", `The folder ${quote(dirname(path))} does not exist.`);
  const identity = identityOf(path);
  if (identity === undefined) return;
  if (!statSync(path).isFile())
    fail("InvalidFilename", `${quote(path)} is not a regular file, so it cannot be replaced.`);
  const source = [...sources].find((candidate) => identityOf(candidate) === identity);
  if (source !== undefined)
    fail("InvalidFilename", `Writing ${quote(path)} would replace the input ${quote(source)}. Choose another name.`);
}

/** Each file is written in full or not at all. */
export function writeFiles(files: ReadonlyMap<string, string | Uint8Array>, sources: readonly string[]): void {
  for (const path of files.keys()) checkDestination(path, sources);
  for (const [path, content] of files) {
    try {
      writeFileAtomic.sync(
        path,
        typeof content === "string" ? content : Buffer.from(content.buffer, content.byteOffset, content.length),
      );
    } catch (error) {
      fail("InvalidFilename", `The file ${quote(path)} cannot be written: ${messageOf(error)}.`, error);
    }
  }
}
