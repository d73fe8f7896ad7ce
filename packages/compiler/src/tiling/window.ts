import { range } from "@sardonyx/core/kit";
import { viewsIn } from "../program/expression.ts";
import { operandViews, type WindowStep } from "../program/steps.ts";
import { axisOrder, type View } from "../program/view.ts";
import { estimateOf } from "../sizes/size.ts";
import type { Target } from "../target.ts";
import { cheapestVectorRun, type Run, runsOf, strideAlong, unrollable } from "./runs.ts";
import { type Strip, stripsOf, tallestRun } from "./strips.ts";

/** A window of up to this many taps, as one of 3×3, is written out whole. */
const MOST_UNROLLED_TAPS = 9;
/** Enough sums that no multiply-add waits for the one before it. */
const MOST_PIXELS = 8;
/** Beside the sums and one line of weights: a vector of the source, and two for whatever compiles the IR. */
const SPARE_REGISTERS = 3;
/** Stands for the arithmetic of a window, beside its loads, when the axis of its vectors is chosen. */
const ARITHMETIC_COST = 4;

/** How a window step is cut into loops, and into tiles of one vector for each of some neighbouring pixels. */
export interface WindowPlan {
  /** Every view that the kernel moves through. */
  readonly views: readonly View[];
  readonly outer: readonly Run[];
  readonly pixels: Run;
  readonly strips: readonly Strip[];
  readonly vector: Run | undefined;
  readonly loopedTaps: readonly Run[];
  readonly unrolledTaps: readonly Run[];
}

export function planWindow({ vectorRegisters }: Target, step: WindowStep, lanes: number): WindowPlan {
  const { output, source, weights } = step;
  const operands = operandViews(step);
  const views = [output, ...operands, ...viewsIn(step.value)];
  const runs = runsOf(output.dims, axisOrder(output), views);
  const taps = runsOf(source.dims, range(source.dims.length).slice(output.dims.length), operands);
  // The source is read for every tap, so it weighs more than the output.
  const vector = cheapestVectorRun(runs, [output, ...operands, source, source], lanes, ARITHMETIC_COST);
  const pixels = tallestRun(
    runs.filter((run) => run !== vector && (weights === undefined || strideAlong(weights, run.axis) === 0)),
    MOST_PIXELS,
  );
  const lineLength = weights === undefined ? 0 : estimateOf(taps.at(-1)?.size ?? 1);
  const heldWeights = lineLength > MOST_UNROLLED_TAPS ? 0 : lineLength;
  const looped = taps.length - unrollable(taps, MOST_UNROLLED_TAPS);
  return {
    views,
    outer: runs.filter((run) => run !== vector && run !== pixels),
    pixels,
    strips: stripsOf(pixels.size, Math.min(MOST_PIXELS, vectorRegisters - SPARE_REGISTERS - heldWeights)),
    vector,
    loopedTaps: taps.slice(0, looped),
    unrolledTaps: taps.slice(looped),
  };
}
