import type { DType } from "@sardonyx/core/kit";
import { apply, cast, type Expression, load } from "../program/expression.ts";
import { insertAxes, slice, type View } from "../program/view.ts";
import { plus } from "../sizes/size.ts";
import type { ByteWeights } from "./byte-weights.ts";
import { termAt } from "./indexing.ts";
import type { Layout } from "./layout.ts";
import { matrixProduct } from "./product.ts";

/** The dtype of a product's left operand. */
export const leftTypeOf = ({ options }: Layout): DType => (options.target.byteProduct === "signed" ? "int8" : "uint8");

/** An int32 that is moved as far as the elements of `input` must be, to fit a left operand. */
export function shifted(layout: Layout, term: Expression, input: View): Expression {
  const { dtype } = input.region;
  const wide = cast(term, "int32");
  return dtype === leftTypeOf(layout) ? wide : apply("Add", wide, dtype === "int8" ? 128 : -128);
}

function leftOperand(layout: Layout, input: View, extras: readonly number[]): View {
  const [axis, dtype] = [input.dims.length - 1, leftTypeOf(layout)];
  if (extras.length === 0 && input.region.dtype === dtype && input.strides[axis] === 1) return input;
  const asLeft = (term: Expression): Expression =>
    term.dtype === dtype ? term : cast(shifted(layout, term, input), dtype);
  const depth = input.dims[axis];
  const whole = layout.allocate(dtype, input.dims.with(axis, plus(depth, extras.length)));
  layout.write(slice(whole, axis, 0, depth), asLeft(load(input)));
  if (extras.length > 0)
    layout.write(slice(whole, axis, depth, extras.length), asLeft(termAt(layout, input, axis, extras)));
  return whole;
}

/** `zeroPoints` has one for each row of the input. */
export function byteProduct(
  layout: Layout,
  input: View,
  zeroPoints: View,
  { rows, extras, columnSums }: ByteWeights,
): View {
  const fitted = layout.fit(input, input.dims.with(-1, rows.dims[0] - extras.length));
  const sums = matrixProduct(layout, leftOperand(layout, fitted, extras), layout.constant(rows));
  const { dims } = sums;
  const zero = shifted(layout, load(insertAxes(zeroPoints, dims.length - 1, dims.slice(-1))), input);
  const excess = apply("Mul", zero, load(insertAxes(layout.constant(columnSums), 0, dims.slice(0, -1))));
  return layout.compute(dims, apply("Sub", load(sums), excess));
}
