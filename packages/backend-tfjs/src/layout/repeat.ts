import { checkLimit, elementCount, fail, formatDims, sameDims } from "@sardonyx/core/kit";
import type { TfTensor } from "../engine/engine.ts";
import { bytesIn, type Run } from "../program/block.ts";
import { Slot } from "../program/slot.ts";
import type { Trace } from "../program/trace.ts";
import { gather } from "./arrange.ts";
import { denseSlot, reshape } from "./order.ts";
import { table, type View, viewOf, withRank } from "./view.ts";

export interface Repetition {
  /** The most trips. A loop that stacks values must take them all. */
  readonly count: number;
  readonly states: readonly View[];
  /** The first state is a bool, and the loop ends when it is false. */
  readonly isConditional?: boolean;
  /** Whether its trips count toward `limits.loopTrips`. */
  readonly isLimited?: boolean;
}

/** Gives the next states, then the values to stack. `trip` is a scalar. */
export type Body = (states: View[], trip: View) => View[];

export function checkSameDims(view: View, dims: readonly number[]): View {
  if (sameDims(view.dims, dims)) return view;
  const sizes = `${formatDims(dims)} and ${formatDims(view.dims)}`;
  return fail("UnsupportedOperator", `tfjs needs one size for a value in every branch and trip, but has ${sizes}.`);
}

/** The item of a sequence, along its first axis, that a trip takes. */
export function itemAt(sequence: View, trip: View): View {
  const [length, ...dims] = sequence.dims;
  if (length === 0) return table(sequence.trace, sequence.slot.type, dims, [0]);
  return length === 1 ? reshape(sequence, dims) : gather(sequence, 0, trip);
}

function joined({ engine }: Run, rows: TfTensor[], { shape, type }: Slot): TfTensor {
  if (elementCount(shape) === 0) return engine.tf.zeros([...shape], type);
  return rows.length === 1
    ? engine.kernel("Reshape", { x: rows[0] }, { shape })
    : engine.kernel("Concat", rows, { axis: 0 });
}

/** A loop. It gives the last states, then each stacked value with the trips as its first axis. */
export function repeat(trace: Trace, { count, states, isConditional, isLimited }: Repetition, body: Body): View[] {
  if (count === 1 && !isConditional && !isLimited) {
    const results = body([...states], table(trace, "int32", [], [0]));
    return results.map((view, i) => (i < states.length ? view : withRank(view, view.dims.length + 1)));
  }
  const firsts = states.map((state) => denseSlot(state));
  const [counter, ...carried] = [new Slot("int32", []), ...firsts.map(({ type, shape }) => new Slot(type, shape))];
  let items: View[] = [];
  const block = trace.block([counter, ...carried], () => {
    const results = body(
      carried.map((slot) => viewOf(trace, slot)),
      viewOf(trace, counter),
    );
    items = results.slice(states.length);
    const next = states.map(({ dims }, i) => denseSlot(checkSameDims(results[i], dims)));
    return [...next, ...items.map((item) => denseSlot(item, [1, elementCount(item.dims)]))];
  });
  const lasts = firsts.map(({ type, shape }) => new Slot(type, shape));
  const stacks = items.map(({ slot, dims }) => new Slot(slot.type, [count, elementCount(dims)]));

  function run(context: Run): TfTensor[] {
    const { engine } = context;
    const rows = stacks.map((): TfTensor[] => []);
    let current = firsts.map(({ tensor, shape }) => engine.kernel("Reshape", { x: tensor }, { shape }));
    let trip = 0;
    for (; trip < count && (!isConditional || current[0].dataSync()[0]); trip++) {
      if (isLimited) checkLimit(trace.limits, "loopTrips", ++context.trips, "the number of loop trips in this run");
      const given = [engine.tensor(Int32Array.of(trip), [], "int32"), ...current];
      current = block.run(context, given);
      engine.tf.dispose(given);
      for (const [i, row] of current.splice(states.length).entries()) rows[i].push(row);
    }
    if (stacks.length > 0 && trip < count) fail("DimensionMismatch", `it ends after ${trip} trips, expected ${count}.`);
    const stacked = stacks.map((stack, i) => joined(context, rows[i], stack));
    engine.tf.dispose(rows);
    return [...current, ...stacked];
  }

  trace.add({
    reads: [...firsts, ...block.captures],
    writes: [...lasts, ...stacks],
    innerBytes: block.peakBytes + bytesIn(stacks),
    run,
  });
  return [
    ...lasts.map((slot) => viewOf(trace, slot)),
    ...stacks.map((slot, i) => viewOf(trace, slot, [count, ...items[i].dims])),
  ];
}
