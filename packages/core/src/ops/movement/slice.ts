import { type Fact, tensorFact } from "../../graph/index.ts";
import { type Dim, type Dims, isFixed, stridesOf, type Tensor } from "../../tensor/index.ts";
import type { KernelContext, RuleContext } from "../definition.ts";
import { mismatch, range, resolveAxes, unknownDims } from "../dims.ts";
import { listOf, trackedElements, trackedFact } from "../lists.ts";
import { copyStrided } from "../strided.ts";

/** Exporters write "to the end" as the largest int32 or int64. */
const UNBOUNDED = 2 ** 31 - 1;

/** What a Slice takes along one axis. */
export interface SliceRange {
  readonly start: number;
  readonly step: number;
  readonly length: number;
}

/** Resolves Slice's bounds, which may be negative or lie outside the axis. */
export function sliceRange(size: number, start: number, end: number, step: number): SliceRange {
  const clamp = (bound: number, least: number, most: number): number =>
    Math.min(Math.max(bound < 0 ? bound + size : bound, least), most);
  const first = clamp(start, 0, step > 0 ? size : size - 1);
  // onnxruntime reads an unbounded end as "to the end" in either direction.
  const last = step > 0 ? clamp(end, 0, size) : end >= UNBOUNDED ? -1 : clamp(end, -1, size - 1);
  const length = Math.max(Math.ceil((last - first) / step), 0);
  return { start: length > 0 ? first : 0, step: length > 1 ? step : 1, length };
}

function slicedDim(size: Dim, start: Dim, end: Dim, step: Dim): Dim {
  if (size === 0) return 0;
  if (typeof start !== "number" || typeof step !== "number" || end === null) return null;
  if (typeof end === "string") return start === 0 && step === 1 && end === size ? size : null;
  if (typeof size === "number") return sliceRange(size, start, end, step).length;
  const isWhole = step === 1 && (start === 0 || start <= -UNBOUNDED) && end >= UNBOUNDED;
  const isReversed = step === -1 && (start === -1 || start >= UNBOUNDED) && Math.abs(end) >= UNBOUNDED;
  return isWhole || isReversed ? size : null;
}

/** The axes that are sliced, when they are known. */
function slicedAxes(axes: Dims | undefined, count: number | undefined, rank: number): number[] | undefined {
  const listed = axes?.length === 0 && count !== undefined ? range(count) : axes;
  return isFixed(listed) && (listed.length > 0 || count === 0) ? resolveAxes(listed, rank) : undefined;
}

export function sliceRule(node: RuleContext): Fact[] {
  const { dtype, dims } = node.input(0);
  if (dims === null) return [tensorFact(dtype, null)];
  const [starts, ends, steps] = [listOf(node, 1, "starts"), listOf(node, 2, "ends"), listOf(node, 4)];
  const axes = slicedAxes(listOf(node, 3, "axes"), (starts ?? ends)?.length, dims.length);
  if (axes === undefined) return [tensorFact(dtype, unknownDims(dims.length))];
  for (const [name, list] of Object.entries({ starts, ends, steps: steps?.length ? steps : undefined })) {
    if (list && list.length !== axes.length) mismatch(`it has ${list.length} ${name} for ${axes.length} axes.`);
  }
  if (steps?.includes(0)) mismatch("one of its steps is 0.");
  const boundsAt = (i: number): [start: Dim, end: Dim, step: Dim] => [
    starts?.[i] ?? null,
    ends?.[i] ?? null,
    steps?.length === 0 ? 1 : (steps?.[i] ?? null),
  ];
  const sliced = [...dims];
  for (const [i, axis] of axes.entries()) sliced[axis] = slicedDim(dims[axis], ...boundsAt(i));
  return [trackedFact(dtype, sliced, slicedElements(trackedElements(node, 0), boundsAt(0)))];
}

function slicedElements(elements: Dims | undefined, bounds: Dims): Dims | undefined {
  if (elements === undefined || !isFixed(bounds)) return undefined;
  const { start, step, length } = sliceRange(elements.length, bounds[0], bounds[1], bounds[2]);
  return range(length).map((i) => elements[start + i * step]);
}

export function sliceKernel(node: KernelContext): Tensor[] {
  const data = node.tensor(0);
  const [starts, ends, axes, steps] = ["starts", "ends", "axes", "steps"].map(
    (name, i) => node.numbers(i + 1) ?? node.attributes.ints(name, []),
  );
  const strides = stridesOf(data.dims);
  let offset = 0;
  slicedAxes(axes, starts.length, data.dims.length)?.forEach((axis, i) => {
    const { start, step } = sliceRange(data.dims[axis], starts[i], ends[i], steps[i] ?? 1);
    offset += start * strides[axis];
    strides[axis] *= step;
  });
  return [copyStrided(data, strides, offset, node.output(0))];
}
