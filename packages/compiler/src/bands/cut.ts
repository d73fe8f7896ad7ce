import { range } from "@sardonyx/core/kit";
import type { BandStep } from "../program/steps.ts";
import { type KernelStep, kernelWithViews } from "../program/steps.ts";
import { slice, strideOf, type View } from "../program/view.ts";
import type { Size } from "../sizes/size.ts";
import { ceilDivide, divideExactly, isVariable, minus, times } from "../sizes/size.ts";

export const isColumnAxis = ({ kind, output }: KernelStep, axis: number): boolean =>
  kind === "product" && axis === output.dims.length - 1;

/** How many elements of an axis must stay together. A product's columns go by whole panels. */
export function unitAlong(step: KernelStep, axis: number): number {
  return step.kind === "product" && isColumnAxis(step, axis) ? step.panelColumns : 1;
}

/** The positions at which an axis can be cut. */
export function positionsAlong(step: KernelStep, axis: number): Size {
  return ceilDivide(step.output.dims[axis], unitAlong(step, axis));
}

/** Whether the last band may be narrower than the others. Its last panel of columns may be what is not full. */
export function endsShort(step: KernelStep, axis: number, width: number): boolean {
  return divideExactly(step.output.dims[axis], width * unitAlong(step, axis)) === undefined;
}

/** A tile's rows and columns, and the columns of a panel of blocks, stay together. */
const WHOLE_AXES: Partial<Record<KernelStep["kind"], number>> = { tile: 2, blocks: 1 };

/** The axes along which the parts of a step do not depend on one another. */
export function cuttableAxes(step: KernelStep): number[] {
  if (step.kind === "scatter") return [];
  return range(step.output.dims.length - (WHOLE_AXES[step.kind] ?? 0)).filter(
    (axis) =>
      positionsAlong(step, axis) !== 1 &&
      step.output.strides[axis] !== 0 &&
      !(step.kind === "map" && step.reduced.includes(axis)),
  );
}

function withBandStride(view: View, stride: Size): View {
  return { ...view, bandStrides: [...(view.bandStrides ?? []), stride] };
}

/** The step for one band of `width` positions: any whole one, or the last, which may be narrower. */
export function cut(step: KernelStep, axis: number, width: number, isLast = false): KernelStep {
  const before = minus(ceilDivide(positionsAlong(step, axis), width), 1);
  const band = (view: View, length: number): View => {
    const size = view.dims[axis];
    const whole = isVariable(size) ? length : Math.min(length, size);
    const part = slice(view, axis, 0, isLast ? minus(size, times(before, length)) : whole);
    return withBandStride(part, times(strideOf(view, axis), length));
  };
  if (step.kind !== "product" || !isColumnAxis(step, axis)) return kernelWithViews(step, (view) => band(view, width));
  const { output, value } = kernelWithViews(step, (view) => band(view, width * step.panelColumns));
  return { ...step, output, value, left: withBandStride(step.left, 0), right: band(step.right, width) };
}

/** How far a view moves from one band of the latest cut to the next. */
export const bandStrideOf = ({ bandStrides }: View): Size => bandStrides?.at(-1) ?? 0;

export type BandBodies = Pick<BandStep, "counts" | "body" | "lastBody">;
