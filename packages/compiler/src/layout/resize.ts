import {
  type DType,
  elementCount,
  integerRange,
  isFloat,
  type Node,
  type ResizeAxis,
  range,
  resizeOrder,
  resizeTables,
} from "@sardonyx/core/kit";
import { apply, cast, type Expression, literal, load } from "../program/expression.ts";
import { axisOrder, broadcast, insertAxes, splitAxis, type View } from "../program/view.ts";
import { takeKnown, termAt } from "./indexing.ts";
import { dimsOf, dtypeOf, type Layout, type Translations } from "./layout.ts";

/** The taps of a wide filter are summed this many to a step. */
const MOST_TAPS_IN_A_STEP = 8;

function alongAxis(table: View, dims: readonly number[], axis: number): Expression {
  return load(broadcast(insertAxes(table, 1, dims.slice(axis + 1)), dims));
}

function resizeAxis(
  layout: Layout,
  view: View,
  axis: number,
  { input, output, taps, indices, weights }: ResizeAxis,
): View {
  const dims = view.dims.with(axis, output);
  const order = axisOrder(view);
  const factor = output / input;
  if (taps === 1 && Number.isInteger(factor) && indices.every((index, at) => index === Math.floor(at / factor))) {
    const repeated = layout.allocate(view.region.dtype, dims, order);
    layout.write(splitAxis(repeated, axis, [input, factor]), load(insertAxes(view, axis + 1, [factor])));
    return repeated;
  }
  if (taps === 1) return takeKnown(layout, view, axis, [...indices]);
  let sum: Expression | undefined;
  for (let tap = 0; tap < taps; tap++) {
    const column = (table: ArrayLike<number>): number[] => range(output).map((at) => table[at * taps + tap]);
    const weight = alongAxis(layout.table(view.region.dtype, [output], column(weights)), dims, axis);
    const share = apply("Mul", termAt(layout, view, axis, column(indices)), weight);
    // An infinite neighbour that has no share must not turn the sum into NaN.
    const term = column(weights).includes(0) ? apply("Where", apply("Equal", weight, 0), 0, share) : share;
    sum =
      sum === undefined
        ? term
        : apply("Add", tap % MOST_TAPS_IN_A_STEP === 0 ? load(layout.compute(dims, sum, order)) : sum, term);
  }
  return sum === undefined ? view : layout.compute(dims, sum, order);
}

/** An interpolated value as an element. Integers are rounded, and saturate where a filter overshoots. */
function asElement(sample: Expression, dtype: DType): Expression {
  if (isFloat(dtype) || sample.dtype === dtype) return cast(sample, dtype);
  const [least, most] = integerRange(dtype).map(Number);
  return cast(apply("QuickMin", apply("QuickMax", apply("Round", sample), least), most), dtype);
}

function resizeOf(layout: Layout, node: Node): View {
  const [dims, dtype] = [dimsOf(node.outputs[0]), dtypeOf(node.outputs[0])];
  if (elementCount(dims) === 0) return layout.allocate(dtype, dims);
  const { axes, extrapolationValue } = resizeTables(node);
  const input = layout.view(node.inputs[0]);
  const asSample = isFloat(dtype) || axes.every(({ taps }) => taps === 1) ? dtype : "float64";
  const samples = asSample === dtype ? input : layout.compute(input.dims, cast(load(input), asSample));
  const resized = resizeOrder(axes).reduce((view, axis) => resizeAxis(layout, view, axis, axes[axis]), samples);
  const beyond = asElement(literal(isFloat(dtype) ? dtype : "float64", extrapolationValue), dtype);
  const value = axes.reduce(
    (inside, { outside }, axis) =>
      outside
        ? apply("Where", alongAxis(layout.table("bool", [dims[axis]], outside), dims, axis), beyond, inside)
        : inside,
    asElement(load(resized), dtype),
  );
  return value.kind === "load" ? resized : layout.compute(dims, value, axisOrder(resized));
}

export const translations: Translations = { Resize: resizeOf };
