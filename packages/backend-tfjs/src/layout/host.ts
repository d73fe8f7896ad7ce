import { fail } from "@sardonyx/core/kit";
import { LARGEST_EXACT_FLOAT } from "../engine/engine.ts";
import { Slot } from "../program/slot.ts";
import { convert } from "./math.ts";
import { sizeOf, type View, viewOf } from "./view.ts";

/** Adds a step that reads a tensor back, and makes another of its type from the elements in the order that they lie. */
export function mapOnHost(
  view: View,
  dims: readonly number[],
  map: (values: ArrayLike<number>) => Int32Array | Float32Array,
): View {
  const { trace, slot } = view;
  const result = new Slot(slot.type, dims);
  trace.add({
    reads: [slot],
    writes: [result],
    run: ({ engine }) => [engine.tensor(map(slot.tensor.dataSync()), dims, slot.type)],
  });
  return viewOf(trace, result);
}

/** Adds a step that calls `refuse` with the first element that is NaN or outside the bounds. */
export function checkRange(view: View, least: number, most: number, refuse: (value: number) => never): void {
  const { trace, slot } = view;
  if (sizeOf(view) === 0) return;
  const run = (): [] => {
    for (const value of slot.tensor.dataSync()) if (!(value >= least && value <= most)) refuse(value);
    return [];
  };
  trace.add({ reads: [slot], writes: [], run });
}

/** Fails a run in which an integer, computed as `view`, is not one that the engine has exactly. */
export function checkIntegers(view: View, least: number, most: number): void {
  checkRange(view, least, most, (value) =>
    fail(
      "BackendError",
      `it meets an integer of about ${value}, but here tfjs is exact only from ${least} to ${most}.`,
    ),
  );
}

/** The bound is open, since the first integer past it rounds onto it. */
export function checkExact(view: View): View {
  checkIntegers(view, 1 - LARGEST_EXACT_FLOAT, LARGEST_EXACT_FLOAT - 1);
  return view;
}

/** Integers as floats, for the kernels that some engine has for floats alone. */
export function exactFloats(view: View): View {
  return convert(view.slot.type === "int32" ? checkExact(view) : view, "float32");
}
