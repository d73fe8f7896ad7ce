// How threads share steps. A page that asks for none does not fetch this.
import { isKernel, type KernelStep, type Step } from "../program/steps.ts";
import { distanceAlong, typicalCount } from "../program/view.ts";
import { ceilDivide, countOf, estimateOf, isVariable, oneIfAtLeast, roundUp, type Size } from "../sizes/size.ts";
import { effortOf, standingBytes } from "./cost.ts";
import type { BandBodies } from "./cut.ts";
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

/** A band of columns takes a short piece of each matrix of weights, which prefetching cannot follow. */
const SCATTERED_SLOWING = 1.5;

function hasSeveralMatrices(step: KernelStep): boolean {
  if (step.kind !== "product" || step.right.region.role !== "constant") return false;
  return step.output.dims.slice(0, -1).some((size, axis) => size !== 1 && step.right.strides[axis] !== 0);
}

/** Cuts one step into the bands that threads are expected to finish soonest. */
export function bandForThreads(step: KernelStep, threads: number): BandBodies | undefined {
  const effort = effortOf(step);
  const choices = cuttableAxes(step).flatMap((axis) => {
    const positions = typicalCount([positionsAlong(step, axis)]);
    const standing = standingBytes(cut(step, axis, 1));
    const isColumns = isColumnAxis(step, axis);
    // Two threads should not write to one cache line.
    const multiple = Math.ceil(CACHE_LINE_ELEMENTS / distanceAlong(step.output, axis) / unitAlong(step, axis));
    const isOnlyRows =
      step.kind === "product" &&
      !isColumns &&
      positions > typicalCount(step.output.dims.slice(0, -1)) * MAIN_ROWS_SHARE;
    const slowing = isColumns && hasSeveralMatrices(step) ? SCATTERED_SLOWING : 1;
    return BANDS_FOR_A_THREAD.map((bandsEach) => {
      const width = Math.ceil(positions / (threads * bandsEach) / multiple) * multiple;
      const count = Math.ceil(positions / width);
      const band = (effort * (width + (isOnlyRows ? WASTED_ROWS : 0))) / positions + standing + EFFORT_FOR_A_BAND;
      return { axis, width, count, time: slowing * band * (Math.ceil(count / threads) + WAITING) };
    });
  });
  // A variable axis may turn out too short to cut, as the tokens of a decoder do.
  const isOpen = ({ axis }: { axis: number }): number => Number(isVariable(step.output.dims[axis]));
  const [best] = choices.filter(({ count }) => count > 1).sort((a, b) => isOpen(a) - isOpen(b) || a.time - b.time);
  return best && bandAlong(step, best.axis, best.width);
}

/** Cuts a step that is typically too small to share, so that it has several bands only in a run where it is large. */
export function bandWhenLarge(step: KernelStep, leastEffort: number): BandBodies | undefined {
  const axis = cuttableAxes(step).find((each) => isVariable(step.output.dims[each]));
  if (axis === undefined) return undefined;
  const positions = typicalCount([positionsAlong(step, axis)]);
  return bandAlong(
    step,
    axis,
    roundUp(Math.ceil((positions * leastEffort) / effortOf(step)), CACHE_LINE_ELEMENTS) as number,
  );
}

function bandAlong(step: KernelStep, axis: number, width: number): BandBodies {
  return {
    counts: [ceilDivide(positionsAlong(step, axis), width)],
    body: [cut(step, axis, width)],
    lastBody: endsShort(step, axis, width) ? [cut(step, axis, width, true)] : undefined,
  };
}

/** 1 in a run where some steps take at least this effort, and 0 in one where they do not. */
export function reachesEffort(steps: readonly KernelStep[], least: number): Size {
  const [heaviest] = steps.toSorted((a, b) => effortOf(b) - effortOf(a));
  const { dims } = heaviest.output;
  const depth = heaviest.kind === "product" ? heaviest.left.dims.slice(dims.length - 1) : [];
  const varying = [...dims, ...depth].filter(isVariable);
  const effortForEach = steps.reduce((sum, step) => sum + effortOf(step), 0) / typicalCount(varying);
  // A power of two, so that like steps share one test.
  const leastCount = 2 ** Math.floor(Math.log2(least / effortForEach));
  return varying.length === 0 || leastCount <= 1 ? 1 : oneIfAtLeast(countOf(varying), leastCount);
}

/** The effort of all the steps that are large enough to share. */
export function sharedEffort(steps: readonly Step[], least: number): number {
  return steps.reduce((sum, step) => {
    if (step.kind === "repeat") return sum + estimateOf(step.count) * sharedEffort(step.body, least);
    if (!isKernel(step)) return sum;
    const effort = effortOf(step);
    return effort >= least ? sum + effort : sum;
  }, 0);
}
