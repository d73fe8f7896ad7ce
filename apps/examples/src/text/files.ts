// The files of a text model, laid out as on the Hugging Face Hub.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Tokenizer } from "@huggingface/tokenizers";

const DOWNLOADS = process.env.DOWNLOADS ?? fileURLToPath(new URL("../../.cache", import.meta.url));

async function download(url: string, path: string): Promise<void> {
  console.error(`Downloading ${url}`);
  const response = await fetch(url);
  if (!response.ok || response.body === null) throw new Error(`${url} answered ${response.status}.`);
  await mkdir(dirname(path), { recursive: true });
  // Renamed when whole, so that a broken download is never taken for the file.
  const partial = `${path}.${process.pid}.partial`;
  try {
    await writeFile(partial, response.body);
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

/** The path of a file in a folder. The folder may be a URL, whose files are downloaded once. */
export async function fileIn(folder: string, name: string): Promise<string> {
  if (!/^https?:\/\//.test(folder)) return join(folder, name);
  const base = folder.replace(/\/?$/, "/");
  const path = join(DOWNLOADS, createHash("sha256").update(base).digest("hex").slice(0, 16), name);
  if (!existsSync(path)) await download(base + name, path);
  return path;
}

export async function jsonIn<Json extends object>(folder: string, name: string): Promise<Json> {
  return JSON.parse(await readFile(await fileIn(folder, name), "utf8"));
}

export async function tokenizerIn(folder: string): Promise<Tokenizer> {
  return new Tokenizer(await jsonIn(folder, "tokenizer.json"), await jsonIn(folder, "tokenizer_config.json"));
}
