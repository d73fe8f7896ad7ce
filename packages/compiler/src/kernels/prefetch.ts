// Asks for memory before a kernel needs it. A large model's weights come from main memory in every run, and the
// processor's own guesses neither reach far enough nor run during the work on what is already there.
import { range } from "@sardonyx/core/kit";
import { type Address, advance, type Name } from "../ir/index.ts";
import { regionBytes } from "../program/region.ts";
import type { View } from "../program/view.ts";
import { ceilDivide, estimateOf, isVariable, type Size, smaller } from "../sizes/size.ts";
import type { Target } from "../target.ts";
import type { Emitter } from "./emitter.ts";

export const LINE_BYTES = 64;

/** Less than this is likely to be in a cache, or to be over before a prefetch could help. */
const LEAST_BYTES = 32 * 1024;

export const isWorthPrefetching = ({ prefetches }: Target, { region }: View): boolean =>
  prefetches && estimateOf(regionBytes(region)) >= LEAST_BYTES;

/** Whether a value that an earlier kernel touched is too large to be still in the cache. */
export const isFarAway = ({ prefetches, cacheBytes }: Target, { region }: View): boolean =>
  prefetches && estimateOf(regionBytes(region)) > cacheBytes / 2;

/** For a loop that reads each byte once: asks for the `bytes` that lie `distance` past those at an address. */
export function prefetchPast({ code }: Emitter, { pointer, offset }: Address, bytes: number, distance: number): void {
  for (const line of range(Math.ceil(bytes / LINE_BYTES)))
    code.prefetch({ pointer, offset: offset + distance + line * LINE_BYTES });
}

/** For a loop that reads a block in each of several passes: asks for this round's share of the next block. */
export function prefetchShare(emit: Emitter, cursor: Name<"pointer">, bytes: number, passes: Size): void {
  const share = ceilDivide(bytes, passes);
  const asked = isVariable(share) ? smaller(share, LINE_BYTES) : share;
  prefetchPast(emit, { pointer: cursor, offset: 0 }, isVariable(asked) ? 1 : asked, 0);
  emit.code.set(cursor, advance(cursor, emit.walker.size(asked)));
}
