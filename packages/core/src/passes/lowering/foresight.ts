import type { GraphValue } from "../../graph/index.ts";

const foldsByValue = new WeakMap<GraphValue, boolean>();

/** Whether a value is worked out from dims alone, and so is a constant by the time of a compilation. */
export function foldsWithFixedDims(value: GraphValue): boolean {
  const pending = [value];
  while (pending.length > 0) {
    const next = pending[pending.length - 1];
    const { producer, constant } = next;
    const isKnown = constant !== undefined || (producer?.is("Shape", "Size") ?? false);
    const reads = isKnown ? [] : (producer?.reads() ?? []);
    const unseen = reads.filter((read) => !foldsByValue.has(read));
    pending.push(...unseen);
    if (unseen.length > 0) continue;
    const isWaiting = reads.some((read) => read.constant === undefined);
    foldsByValue.set(next, isKnown || (isWaiting && reads.every((read) => foldsByValue.get(read))));
    pending.pop();
  }
  return foldsByValue.get(value) ?? false;
}
