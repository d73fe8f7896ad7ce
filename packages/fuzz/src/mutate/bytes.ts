import type { Random } from "@sardonyx/conformance";
import { joinChunks } from "@sardonyx/core/tooling";

/** Flips, overwrites, cuts, inserts or repeats a few bytes. */
export function changeBytes(bytes: Uint8Array, random: Random): Uint8Array {
  if (bytes.length === 0) return bytes;
  // Nodes lie at the start of a file and declarations at its end, with the weights between them.
  const near = random.int(0, Math.min(bytes.length, 300) - 1);
  const at = random.pick([near, bytes.length - 1 - near, random.int(0, bytes.length - 1)]);
  const length = random.int(1, 12);
  const spliced = (removed: number, added: Uint8Array): Uint8Array =>
    joinChunks([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);
  const flip = (): Uint8Array => bytes.with(at, bytes[at] ^ (1 << random.int(0, 7)));
  return random.pick([
    flip,
    flip,
    flip,
    () => bytes.with(at, random.pick([0, 1, 0x7f, 0x80, 0xff])),
    () => bytes.with(at, bytes[at] + random.pick([-1, 1])),
    () => bytes.subarray(0, at),
    () => spliced(length, new Uint8Array()),
    () => spliced(length, new Uint8Array(length).fill(0xff)),
    () => spliced(0, bytes.subarray(near, near + length)),
  ])();
}
