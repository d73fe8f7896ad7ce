import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { fail, inContext, messageOf, quote } from "@sardonyx/core/kit";

export interface TextOptions {
  readonly encoding?: string | undefined;
}

export function extensionOf(path: string): string {
  return extname(path).toLowerCase();
}

/** Reads a file with `parse`, whose errors then name the file. */
export async function readWith<Result>(
  path: string,
  parse: (bytes: Buffer) => Result | Promise<Result>,
): Promise<Result> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    const problem = error.code === "ENOENT" ? "does not exist" : `cannot be read: ${messageOf(error)}`;
    return fail("InvalidFilename", `The file ${quote(path)} ${problem}.`, error);
  });
  if (bytes.length === 0) fail("StdError", `The file ${quote(path)} is empty.`);
  try {
    return await parse(bytes);
  } catch (error) {
    throw inContext(error, `In ${quote(path)}`, "StdError");
  }
}

/** Runs a library's decoder, whose own messages seldom say what it was reading. */
export function decoding<Result>(format: string, decode: () => Result): Result {
  try {
    return decode();
  } catch (error) {
    return fail("StdError", `This is not ${format} that can be read: ${messageOf(error).replace(/\.$/, "")}.`, error);
  }
}

/** A byte-order mark wins over `encoding`. Every line of the result ends in a line feed alone. */
export function decodeText(bytes: Uint8Array, { encoding = "utf-8" }: TextOptions): string {
  const text = legacyHookDecode(bytes, encoding).replace(/\r+\n?/g, (ends) =>
    ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length),
  );
  const fault = text.search(/[\0\ufffd]/);
  if (fault < 0) return text;
  const line = text.slice(0, fault).split("\n").length;
  return fail("StdError", `Line ${line} is not ${encoding} text. Name the encoding, as in --encoding windows-1252.`);
}
