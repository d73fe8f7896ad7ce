import { elementCount } from "@sardonyx/core/kit";
import type { BandStep, KernelStep } from "../program/steps.ts";
import { effortOf, standingBytes } from "./cost.ts";
import { cut, cuttableAxes, endsShort, isColumnAxis, positionsAlong, unitAlong } from "./cut.ts";

/** What taking a band costs, in the unit of `effortOf`. */
const EFFORT_FOR_A_BAND = 10_000;
/** A tile of rows that is not full wastes about this many of them. */
const WASTED_ROWS = 1.5;
/** The share of a band that other threads are expected to spend waiting for the last one. */
const WAITING = 0.15;
const CACHE_LINE_ELEMENTS = 16;
/** An axis with over this share of a product's rows is the one that its tiles go along. */
const MAIN_ROWS_SHARE = 1 / 8;
/** More bands even out the threads' work, and each costs a claim and a second reading of the weights. */
const BANDS_FOR_A_THREAD = [1, 2, 4, 8];

/** Cuts one step into the bands that threads are expected to finish soonest. */
export function bandForThreads(
  step: KernelStep,
  threads: number,
): Pick<BandStep, "counts" | "body" | "lastBody"> | undefined {
  const effort = effortOf(step);
  const choices = cuttableAxes(step).flatMap((axis) => {
    const positions = positionsAlong(step, axis);
    const standing = standingBytes(cut(step, axis, 1));
    const isColumns = isColumnAxis(step, axis);
    // Two threads should not write to one cache line.
    const multiple = Math.ceil(CACHE_LINE_ELEMENTS / Math.abs(step.output.strides[axis]) / unitAlong(step, axis));
    const isOnlyRows =
      step.kind === "product" &&
      !isColumns &&
      positions > elementCount(step.output.dims.slice(0, -1)) * MAIN_ROWS_SHARE;
    return BANDS_FOR_A_THREAD.map((bandsEach) => {
      const width = Math.ceil(positions / (threads * bandsEach) / multiple) * multiple;
      const count = Math.ceil(positions / width);
      const band = (effort * (width + (isOnlyRows ? WASTED_ROWS : 0))) / positions + standing + EFFORT_FOR_A_BAND;
      return { axis, width, count, time: band * (Math.ceil(count / threads) + WAITING) };
    });
  });
  const [best] = choices.filter(({ count }) => count > 1).sort((a, b) => a.time - b.time);
  if (best === undefined) return undefined;
  const { axis, width, count } = best;
  return {
    counts: [count],
    body: [cut(step, axis, width)],
    lastBody: endsShort(step, axis, width) ? [cut(step, axis, width, true)] : undefined,
  };
}
