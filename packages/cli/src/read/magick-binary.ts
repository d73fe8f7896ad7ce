// The build replaces this module with one that reads the package's own compressed copy.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

export function readMagickBinary(): Uint8Array {
  return readFileSync(createRequire(import.meta.url).resolve("@imagemagick/magick-wasm/magick.wasm"));
}
