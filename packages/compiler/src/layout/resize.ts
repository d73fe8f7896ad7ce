import { type DType, integerRange, isFloat, type Node, resizeOrder } from "@sardonyx/core/kit";
import { apply, cast, type Expression, literal, load } from "../program/expression.ts";
import { axisOrder, broadcast, insertAxes, splitAxis, type View } from "../program/view.ts";
import type { Sizes } from "../sizes/size.ts";
import { estimateOf } from "../sizes/size.ts";
import { takeKnown, termAt, termAtTable } from "./indexing.ts";
import { dtypeOf, type Layout, type Translations } from "./layout.ts";
import type { Resampling } from "./resampling.ts";
import { resamplingsOf } from "./resampling.ts";

/** The taps of a wide filter are summed this many to a step. */
const MOST_TAPS_IN_A_STEP = 8;

function alongAxis(table: View, dims: Sizes, axis: number): Expression {
  return load(broadcast(insertAxes(table, 1, dims.slice(axis + 1)), dims));
}

function resizeAxis(
  layout: Layout,
  view: View,
  axis: number,
  { input, output, taps, factor, positions, weights }: Resampling,
): View {
  const dims = view.dims.with(axis, output);
  const order = axisOrder(view);
  if (factor !== undefined) {
    const repeated = layout.allocate(view.region.dtype, dims, order);
    layout.write(splitAxis(repeated, axis, [input, factor]), load(insertAxes(view, axis + 1, [factor])));
    return repeated;
  }
  const tapped = (tap: number): Expression => {
    const at = positions(tap);
    return Array.isArray(at) ? termAt(layout, view, axis, at) : termAtTable(layout, view, axis, at);
  };
  if (taps === 1) {
    const at = positions(0);
    return Array.isArray(at)
      ? takeKnown(layout, view, axis, at)
      : layout.compute(dims, termAtTable(layout, view, axis, at), order);
  }
  let sum: Expression | undefined;
  for (let tap = 0; tap < taps; tap++) {
    const { table, mayBeZero } = weights(tap, view.region.dtype);
    const weight = alongAxis(table, dims, axis);
    const share = apply("Mul", tapped(tap), weight);
    // An infinite neighbour that has no share must not turn the sum into NaN.
    const term = mayBeZero ? apply("Where", apply("Equal", weight, 0), 0, share) : share;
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
  const dtype = dtypeOf(node.outputs[0]);
  const input = layout.view(node.inputs[0]);
  const { dims, axes } = resamplingsOf(layout, node);
  if (dims.includes(0)) return layout.allocate(dtype, dims);
  const extrapolationValue = node.attributes.float("extrapolation_value", 0);
  const asSample = isFloat(dtype) || axes.every(({ taps }) => taps === 1) ? dtype : "float64";
  const samples = asSample === dtype ? input : layout.compute(input.dims, cast(load(input), asSample));
  const typical = axes.map((each) => ({ ...each, input: estimateOf(each.input), output: estimateOf(each.output) }));
  const resized = resizeOrder(typical).reduce((view, axis) => resizeAxis(layout, view, axis, axes[axis]), samples);
  const beyond = asElement(literal(isFloat(dtype) ? dtype : "float64", extrapolationValue), dtype);
  const value = axes.reduce(
    (inside, { outside }, axis) => (outside ? apply("Where", alongAxis(outside, dims, axis), beyond, inside) : inside),
    asElement(load(resized), dtype),
  );
  return value.kind === "load" ? resized : layout.compute(dims, value, axisOrder(resized));
}

export const translations: Translations = { Resize: resizeOf };
