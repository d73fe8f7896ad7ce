import { costOf, viewsIn } from "../program/expression.ts";
import { elementBytes, regionBytes } from "../program/region.ts";
import { type KernelStep, operationCount, readsOf } from "../program/steps.ts";
import { footprint, typicalCount, type View } from "../program/view.ts";
import { estimateOf } from "../sizes/size.ts";
import { LANE_BYTES } from "../target.ts";
import { bandStrideOf } from "./cut.ts";

/** What it takes to store an element and to go round the loops, beside computing it. */
const EFFORT_FOR_AN_ELEMENT = 4;

function bytesRead(step: KernelStep, view: View): number {
  const width =
    step.kind === "product" && view === step.right ? step.panelColumns * LANE_BYTES : elementBytes(view.region.dtype);
  // Overlapping windows reach each element many times.
  return Math.min(footprint(view) * width, estimateOf(regionBytes(view.region)));
}

/** The bytes that every band of a step that was just cut reads again. */
export function standingBytes(step: KernelStep): number {
  return readsOf(step).reduce((sum, view) => sum + (bandStrideOf(view) === 0 ? bytesRead(step, view) : 0), 0);
}

/** Roughly a step's time, counted in the floating-point operations that a product would do meanwhile. */
export function effortOf(step: KernelStep): number {
  const elements = typicalCount(step.output.dims);
  const streaming = readsOf(step).reduce((sum, view) => sum + bytesRead(step, view), 0);
  return (
    operationCount(step) +
    elements * (costOf(step.value) + viewsIn(step.value).length + EFFORT_FOR_AN_ELEMENT) +
    streaming
  );
}
