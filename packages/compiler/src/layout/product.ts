import type { DType } from "@sardonyx/core/kit";
import { type Node, range } from "@sardonyx/core/kit";
import { apply, type Expression, literal, load, reduce, result } from "../program/expression.ts";
import { termsInALane } from "../program/steps.ts";
import {
  axisOrder,
  distanceAlong,
  insertAxes,
  permute,
  slice,
  splitAxis,
  strideOf,
  type View,
} from "../program/view.ts";
import { ceilDivide, countOf, floorDivide, isVariable, minus, oneIfAtLeast, roundUp } from "../sizes/size.ts";
import { isPlainConstant } from "./arrange.ts";
import { broadcastSizes, stretch } from "./broadcasting.ts";
import type { Layout, Translations } from "./layout.ts";
import { packPanels } from "./panels.ts";

/** `output[...outer, column] = finish(Σ left[...outer, ...depth] * right[...outer, column, ...depth])` */
export interface Product {
  readonly output: View;
  /** For int16 and uint8, the fastest axis of the depth has a stride of 1, and fills whole lanes. */
  readonly left: View;
  readonly right: View;
  readonly finish?: ((sum: Expression) => Expression) | undefined;
}

/** With this many rows, copying a computed right operand into panels pays for itself. */
const LEAST_ROWS_TO_PACK = 12;
/** With so few rows, a computed right operand whose columns lie apart is best read where it is, along the depth. */
const MOST_ROWS_TO_SUM = 2;
/** For dtypes that have no product kernel, and for shapes where packing would cost more than the product. */
function sumProducts(layout: Layout, { output, left, right }: Product): void {
  const rank = output.dims.length;
  const terms = apply("Mul", load(insertAxes(left, rank - 1, output.dims.slice(-1))), load(right));
  layout.add({
    kind: "map",
    output: insertAxes(output, rank, right.dims.slice(rank)),
    value: reduce("Add", terms),
    reduced: range(right.dims.length - rank, rank),
  });
}

const sumTypeOf = (left: View): DType => (termsInALane(left) > 1 ? "int32" : left.region.dtype);

/** A variable number of columns is computed in whole panels, for which the output must have room. */
function multiplyInTiles(layout: Layout, product: Product, packs: boolean): void {
  const { finish = (sum) => sum } = product;
  const { panelColumns } = layout;
  const columnAxis = product.output.dims.length - 1;
  const columns = product.output.dims[columnAxis];
  const group = termsInALane(product.left);
  // The depth is walked in the order in which the left operand lies.
  const speed = (axis: number): number => distanceAlong(product.left, axis) || Number.MAX_VALUE;
  const depth = range(product.left.dims.length - columnAxis, columnAxis).sort((a, b) => speed(b) - speed(a));
  let left = permute(product.left, [...range(columnAxis), ...depth]);
  let right = permute(product.right, [...range(columnAxis + 1), ...depth.map((axis) => axis + 1)]);
  if (!packs) right = slice(right, columnAxis, 0, ceilDivide(columns, panelColumns), panelColumns);
  else if (group === 1) right = packPanels(layout, insertAxes(right, right.dims.length, [1]), columnAxis);
  else {
    const last = left.dims.length - 1;
    const lanes = floorDivide(left.dims[last], group);
    right = packPanels(layout, splitAxis(right, last + 1, [lanes, group]), columnAxis);
    left = slice(left, last, 0, lanes, group);
  }
  const output = slice(product.output, columnAxis, 0, isVariable(columns) ? roundUp(columns, panelColumns) : columns);
  layout.add({ kind: "product", output, left, right, panelColumns, value: finish(result(sumTypeOf(left))) });
}

export function multiply(layout: Layout, product: Product): void {
  const { output, left, right, finish = (sum) => sum } = product;
  if (right.dims.includes(0)) {
    layout.write(output, finish(literal(sumTypeOf(left), 0)));
    return;
  }
  const columnAxis = output.dims.length - 1;
  const columns = output.dims[columnAxis];
  const isGrouped = termsInALane(left) > 1;
  const isComputed = !isGrouped && !isPlainConstant(right);
  const isSideBySide = strideOf(right, columnAxis) === 1;
  const rows = countOf(right.dims.filter((_, axis) => right.strides[axis] === 0));
  // Rows that vary by themselves may be a decoder's one token, against a long cache.
  const mayBeFew = isVariable(rows) && !right.dims.slice(columnAxis).some((size) => size === rows);
  const hasAtMost = (most: number): boolean => !isVariable(rows) && rows <= most;
  const packs = !(isComputed && isSideBySide && (mayBeFew || hasAtMost(LEAST_ROWS_TO_PACK - 1)));
  const isApart = isComputed && !isSideBySide;
  const isSummed =
    !isGrouped && (left.region.dtype !== "float32" || columns === 1 || (isApart && hasAtMost(MOST_ROWS_TO_SUM)));
  // A view advances with the innermost repeated step only.
  const choosesInRun = isApart && mayBeFew && !isSummed && !left.advance && !right.advance;
  if (!isSummed && !choosesInRun && !isVariable(columns)) {
    multiplyInTiles(layout, product, packs);
    return;
  }
  const room = isVariable(columns) && !isSummed ? roundUp(columns, layout.panelColumns) : columns;
  const whole = layout.allocate(sumTypeOf(left), output.dims.with(-1, room), axisOrder(output));
  const sums = { output: slice(whole, columnAxis, 0, columns), left, right };
  if (choosesInRun) {
    const areMany = oneIfAtLeast(rows, LEAST_ROWS_TO_PACK);
    layout.repeat({ count: areMany }, () => multiplyInTiles(layout, sums, true));
    layout.repeat({ count: minus(1, areMany) }, () => sumProducts(layout, sums));
  } else if (isSummed) sumProducts(layout, sums);
  else multiplyInTiles(layout, sums, packs);
  layout.write(output, finish(load(sums.output)));
}

function swapLastAxes(view: View): View {
  const rank = view.dims.length;
  return permute(view, [...range(rank - 2), rank - 1, rank - 2]);
}

/** NumPy's matrix product, on operands that may be vectors. */
export function matrixProduct(layout: Layout, a: View, b: View): View {
  const left = a.dims.length === 1 ? insertAxes(a, 0, [1]) : a;
  const right = swapLastAxes(b.dims.length === 1 ? insertAxes(b, 1, [1]) : b);
  const batch = broadcastSizes(layout, [left.dims.slice(0, -2), right.dims.slice(0, -2)]);
  const [[rows, leftDepth], [columns, rightDepth]] = [left.dims.slice(-2), right.dims.slice(-2)];
  layout.requireEqual(leftDepth, rightDepth, ["the dims ", a.dims, " and ", b.dims, " cannot be multiplied."]);
  const depth = isVariable(rightDepth) ? leftDepth : rightDepth;
  // Weights go on the right, where they are packed once. The product is then computed transposed.
  const isGrouped = termsInALane(a) > 1;
  const isSwapped = isPlainConstant(left) && !isPlainConstant(right) && rows !== 1 && !isGrouped;
  const [first, second] = (isSwapped ? [right, left] : [left, right]).map((view) => ({
    ...view,
    dims: view.dims.with(-1, depth),
  }));
  const outer = [...batch, isSwapped ? columns : rows];
  const output = layout.allocate(sumTypeOf(a), [...outer, isSwapped ? rows : columns]);
  multiply(layout, {
    output,
    left: stretch(layout, first, [...outer, depth]),
    right: stretch(layout, insertAxes(second, second.dims.length - 2, [1]), [...output.dims, depth]),
  });
  const kept = [a, b].flatMap(({ dims }, side) => (dims.length === 1 ? [] : batch.length + side));
  return permute(isSwapped ? swapLastAxes(output) : output, [...range(batch.length), ...kept]);
}

function gemm(layout: Layout, { inputs: [a, b, c], attributes }: Node): View {
  const oriented = (view: View, flag: string): View => (attributes.flag(flag) ? swapLastAxes(view) : view);
  const scaled = (term: Expression, name: string): Expression =>
    attributes.float(name) === 1 ? term : apply("Mul", term, attributes.float(name));
  const sums = matrixProduct(layout, oriented(layout.view(a), "transA"), oriented(layout.view(b), "transB"));
  const { dims } = sums;
  const product = scaled(load(sums), "alpha");
  return layout.compute(
    dims,
    c === undefined || attributes.float("beta") === 0
      ? product
      : apply("Add", product, scaled(layout.term(c, dims), "beta")),
  );
}

export const products: Translations = {
  MatMul: (layout, { inputs: [a, b] }) => matrixProduct(layout, layout.view(a), layout.view(b)),
  Gemm: gemm,
};
