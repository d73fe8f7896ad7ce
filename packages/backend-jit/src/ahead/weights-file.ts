import type { Fault } from "@sardonyx/compiler";
import type { DType } from "@sardonyx/core";

/** "SDXW", read as a little-endian word. */
export const MAGIC = 0x57584453;
export const FORMAT_VERSION = 1;

export interface PortEntry {
  readonly name: string;
  readonly dtype: DType;
  readonly dims: readonly number[];
  /** The name of the typed array's class. */
  readonly array: string;
  readonly address: number;
  readonly length: number;
}

/** Addresses, and a size in bytes. Without `initial`, the state starts as zeros. */
export interface StateEntry {
  readonly input: number;
  readonly output: number;
  readonly initial: number | undefined;
  readonly size: number;
}

export interface Manifest {
  /** The module has an export named `stamp <this number>`. */
  readonly stamp: number;
  readonly pages: number;
  readonly imageAddress: number;
  /** The argument of the module's `run`. */
  readonly ports: number;
  readonly inputs: readonly PortEntry[];
  readonly outputs: readonly PortEntry[];
  readonly states: readonly StateEntry[];
  readonly faults: readonly Fault[];
}

/** JSON that any reader takes rightly, with no decoder, and that no line separator breaks. */
export function asciiJson(value: unknown): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escaped);
}

/** Four words (the magic, the version and two lengths), the manifest, and the bytes to copy into memory. */
export function writeWeightsFile(manifest: Manifest, image: Uint8Array): Uint8Array {
  const text = new TextEncoder().encode(asciiJson(manifest));
  const file = new Uint8Array(16 + text.length + image.length);
  const header = new DataView(file.buffer);
  for (const [i, word] of [MAGIC, FORMAT_VERSION, text.length, image.length].entries())
    header.setUint32(4 * i, word, true);
  file.set(text, 16);
  file.set(image, 16 + text.length);
  return file;
}
