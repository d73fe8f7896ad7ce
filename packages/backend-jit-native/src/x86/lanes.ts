// Single lanes can be reached only within the first 16 bytes of a register, so a vector is handled in parts of that size.
import { elementOf, isWide, type VectorType } from "@sardonyx/compiler/ir";
import { range } from "@sardonyx/core/kit";
import type { Virtual } from "../code/instructions.ts";
import { isFloatType, laneBytesOf, type Selector } from "../code/selector.ts";
import { hasMasks, onPart, onVectors, vectorForm } from "./writer.ts";

export const PART_BYTES = 16;
/** Picks for four items: each with its neighbour, and each pair with the other. */
const [SWAP_NEIGHBOURS, SWAP_PAIRS] = [0xb1, 0x4e];

export function partOf(out: Selector, vector: Virtual, part: number): Virtual {
  return part === 0 ? vector : onVectors(out, hasMasks(out) ? "vextractf32x4" : "vextractf128", vector, part);
}

/** Makes `bytes` from the lower halves of as many in each of two registers. */
export function joinHalves(out: Selector, bytes: number, lower: Virtual, upper: Virtual): Virtual {
  const name = bytes === 64 ? "vinsertf64x4" : hasMasks(out) ? "vinsertf32x4" : "vinsertf128";
  return onPart(out, bytes, name, lower, upper, 1);
}

/** Puts items of `width` bytes side by side. `first` starts a part, and `insert` adds to one. */
export function assemble<Item>(
  out: Selector,
  items: readonly Item[],
  width: number,
  first: (item: Item) => Virtual,
  insert: (part: Virtual, item: Item, place: number) => Virtual,
): Virtual {
  const inAPart = PART_BYTES / width;
  let parts = range(Math.ceil(items.length / inAPart)).map((part) => {
    const [head, ...rest] = items.slice(part * inAPart, (part + 1) * inAPart);
    return rest.reduce((partial, item, i) => insert(partial, item, i + 1), first(head));
  });
  for (let bytes = 2 * PART_BYTES; parts.length > 1; bytes *= 2) {
    const pairs = range(Math.ceil(parts.length / 2)).map((i) => parts.slice(2 * i, 2 * i + 2));
    parts = pairs.map(([lower, upper]) => (upper === undefined ? lower : joinHalves(out, bytes, lower, upper)));
  }
  return parts[0];
}

export function fromLanes(out: Selector, type: VectorType, scalars: readonly Virtual[]): Virtual {
  const width = laneBytesOf(type);
  if (isFloatType(type)) {
    const insert = (part: Virtual, x: Virtual, place: number): Virtual =>
      isWide(type) ? onPart(out, PART_BYTES, "vunpcklpd", part, x) : onVectors(out, "vinsertps", part, x, place << 4);
    return assemble(out, scalars, width, (x) => x, insert);
  }
  const [move, insert] = isWide(type) ? (["vmovq", "vpinsrq"] as const) : (["vmovd", "vpinsrd"] as const);
  return assemble(
    out,
    scalars,
    width,
    (x) => onVectors(out, move, x),
    (part, x, place) => onVectors(out, insert, part, x, place),
  );
}

export function lane(out: Selector, type: VectorType, vector: Virtual, index: number): Virtual {
  const start = index * laneBytesOf(type);
  const [part, within] = [partOf(out, vector, Math.floor(start / PART_BYTES)), start % PART_BYTES];
  if (isFloatType(type))
    return within === 0 ? part : onPart(out, PART_BYTES, "vpermilps", part, isWide(type) ? SWAP_PAIRS : within / 4);
  const form = vectorForm(out.vectorBytes, isWide(type) ? "vpextrq" : "vpextrd");
  return out.compute(elementOf(type), form, part, within / laneBytesOf(type));
}

export function swapRuns(out: Selector, vector: Virtual, bytes: number): Virtual {
  if (bytes < PART_BYTES) return onVectors(out, "vpermilps", vector, bytes === 4 ? SWAP_NEIGHBOURS : SWAP_PAIRS);
  if (!hasMasks(out)) return onVectors(out, "vperm2f128", vector, vector, 1);
  return onVectors(out, "vshuff32x4", vector, vector, bytes === PART_BYTES ? SWAP_NEIGHBOURS : SWAP_PAIRS);
}
