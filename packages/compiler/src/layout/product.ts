import { elementCount, type Node, range, type Slots, type TypedArray } from "@sardonyx/core/kit";
import { apply, type Expression, literal, load, reduce, result } from "../program/expression.ts";
import { termsInALane } from "../program/steps.ts";
import {
  axisOrder,
  broadcast,
  footprint,
  insertAxes,
  permute,
  pick,
  slice,
  splitAxis,
  strideOf,
  type View,
} from "../program/view.ts";
import { isPlainConstant, plainSource, recipeOf, storedElements, withoutBroadcast } from "./arrange.ts";
import { dimsOf, type Layout, type Translations } from "./layout.ts";
import { offsetsOf } from "./orders.ts";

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
/** Packing goes across this much of the depth at a time, so that what it reads stays in the cache for the next panel. */
const PACKED_AT_ONCE = 32;

/** `right` is `[...outer, columns, ...depth, group]`, where a group fills a lane. */
function writePanels(target: Slots, source: Slots, right: View, columnAxis: number, panelColumns: number): void {
  const part = (from: number, to: number): Int32Array => offsetsOf(permute(right, range(to - from, from)));
  const last = right.dims.length - 1;
  const [outer, depth] = [part(0, columnAxis), part(columnAxis + 1, last)];
  const [columns, group] = [right.dims[columnAxis], right.dims[last]];
  const width = panelColumns * group;
  const across = offsetsOf({ dims: [panelColumns, group], strides: [right.strides[columnAxis], right.strides[last]] });
  const panels = Math.ceil(columns / panelColumns);
  const lastAcross = across.subarray(0, (columns - (panels - 1) * panelColumns) * group);
  let at = 0;
  for (const start of outer) {
    for (let from = 0; from < depth.length; from += PACKED_AT_ONCE) {
      const some = depth.subarray(from, from + PACKED_AT_ONCE);
      for (let panel = 0; panel < panels; panel++) {
        const first = right.offset + start + panel * panelColumns * right.strides[columnAxis];
        const to = at + (panel * depth.length + from) * width;
        copyPanel(target, to, source, first, some, panel === panels - 1 ? lastAcross : across, width);
      }
    }
    at += panels * depth.length * width;
  }
}

function copyPanel(
  target: Slots,
  at: number,
  source: Slots,
  first: number,
  depth: Int32Array,
  across: Int32Array,
  width: number,
): void {
  for (let k = 0; k < depth.length; k++) {
    const from = first + depth[k];
    const to = at + k * width;
    for (let i = 0; i < across.length; i++) target[to + i] = source[from + across[i]];
  }
}

/** Gives `[...outer, panels, ...depth]`, with the columns of a panel side by side at each position. */
function packPanels(layout: Layout, given: View, columnAxis: number): View {
  const { panelColumns } = layout;
  // What is repeated along an outer axis or along the depth is packed once.
  const isKept = (axis: number): boolean => axis === columnAxis || axis === given.dims.length - 1;
  const right = {
    ...given,
    dims: withoutBroadcast(given).dims.map((size, axis) => (isKept(axis) ? given.dims[axis] : size)),
  };
  const { dtype } = right.region;
  const columns = right.dims[columnAxis];
  const rank = right.dims.length;
  const dims = right.dims.toSpliced(columnAxis, 1, Math.ceil(columns / panelColumns), panelColumns);
  const order = range(rank + 1)
    .toSpliced(columnAxis + 1, 1)
    .toSpliced(-1, 0, columnAxis + 1);
  const source = plainSource(right);
  const write = (target: TypedArray): void =>
    source && writePanels(target, storedElements(source), right, columnAxis, panelColumns);
  const packed = source
    ? layout.derive(
        dtype,
        dims,
        { source, recipe: `panels of ${panelColumns} ${columnAxis} ${recipeOf(right)}`, write },
        order,
      )
    : layout.allocate(dtype, dims, order);
  if (source === undefined) {
    const [whole, rest] = [Math.floor(columns / panelColumns), columns % panelColumns];
    layout.write(slice(packed, columnAxis, 0, whole), load(splitAxis(right, columnAxis, [whole, panelColumns])));
    if (rest > 0) {
      const last = pick(packed, columnAxis, whole);
      layout.write(slice(last, columnAxis, 0, rest), load(slice(right, columnAxis, whole * panelColumns, rest)));
      // Stale bytes could be subnormal floats, which are slow on some processors.
      layout.write(slice(last, columnAxis, rest, panelColumns - rest), literal(dtype, 0));
    }
  }
  const panels = pick(pick(packed, rank, 0), columnAxis + 1, 0);
  return broadcast(panels, given.dims.slice(0, -1).with(columnAxis, panels.dims[columnAxis]));
}

/** For dtypes that have no product kernel, and for shapes where packing would cost more than the product. */
function sumProducts(layout: Layout, { output, left, right, finish = (sum) => sum }: Product): void {
  const rank = output.dims.length;
  const terms = apply("Mul", load(insertAxes(left, rank - 1, output.dims.slice(-1))), load(right));
  const sums = layout.allocate(terms.dtype, output.dims, axisOrder(output));
  layout.add({
    kind: "map",
    output: insertAxes(sums, rank, right.dims.slice(rank)),
    value: reduce("Add", terms),
    reduced: range(right.dims.length - rank, rank),
  });
  layout.write(output, finish(load(sums)));
}

export function multiply(layout: Layout, product: Product): void {
  const { output, finish = (sum) => sum } = product;
  const { panelColumns } = layout;
  const columnAxis = output.dims.length - 1;
  const group = termsInALane(product.left);
  const isGrouped = group > 1;
  const sumType = isGrouped ? "int32" : product.left.region.dtype;
  if (elementCount(product.right.dims) === 0) {
    layout.write(output, finish(literal(sumType, 0)));
    return;
  }
  // The depth is walked in the order in which the left operand lies.
  const speed = (axis: number): number => Math.abs(strideOf(product.left, axis)) || Number.MAX_VALUE;
  const depth = range(product.left.dims.length - columnAxis, columnAxis).sort((a, b) => speed(b) - speed(a));
  let left = permute(product.left, [...range(columnAxis), ...depth]);
  let right = permute(product.right, [...range(columnAxis + 1), ...depth.map((axis) => axis + 1)]);
  const rows = elementCount(right.dims) / footprint(right);
  const columns = output.dims[columnAxis];
  const isComputed = !isGrouped && !isPlainConstant(right);
  const isSideBySide = strideOf(right, columnAxis) === 1;
  if (
    !isGrouped &&
    (sumType !== "float32" || columns === 1 || (isComputed && !isSideBySide && rows <= MOST_ROWS_TO_SUM))
  ) {
    sumProducts(layout, { output, left: product.left, right: product.right, finish });
    return;
  }
  if (isComputed && isSideBySide && rows < LEAST_ROWS_TO_PACK)
    right = slice(right, columnAxis, 0, Math.ceil(columns / panelColumns), panelColumns);
  else if (!isGrouped) right = packPanels(layout, insertAxes(right, right.dims.length, [1]), columnAxis);
  else {
    const last = left.dims.length - 1;
    right = packPanels(layout, splitAxis(right, last + 1, [left.dims[last] / group, group]), columnAxis);
    left = slice(left, last, 0, left.dims[last] / group, group);
  }
  layout.add({ kind: "product", output, left, right, panelColumns, value: finish(result(sumType)) });
}

function swapLastAxes(view: View): View {
  const rank = view.dims.length;
  return permute(view, [...range(rank - 2), rank - 1, rank - 2]);
}

/** NumPy's matrix product, on operands that may be vectors. */
export function matrixProduct(layout: Layout, a: View, b: View, dims: readonly number[]): View {
  const left = a.dims.length === 1 ? insertAxes(a, 0, [1]) : a;
  const right = swapLastAxes(b.dims.length === 1 ? insertAxes(b, 1, [1]) : b);
  const batch = dims.slice(0, Math.max(left.dims.length, right.dims.length) - 2);
  const [[rows, depth], [columns]] = [left.dims.slice(-2), right.dims.slice(-2)];
  // Weights go on the right, where they are packed once. The product is then computed transposed.
  const isGrouped = termsInALane(a) > 1;
  const isSwapped = isPlainConstant(left) && !isPlainConstant(right) && rows > 1 && !isGrouped;
  const [first, second] = isSwapped ? [right, left] : [left, right];
  const outer = [...batch, isSwapped ? columns : rows];
  const output = layout.allocate(isGrouped ? "int32" : a.region.dtype, [...outer, isSwapped ? rows : columns]);
  multiply(layout, {
    output,
    left: broadcast(first, [...outer, depth]),
    right: broadcast(insertAxes(second, second.dims.length - 2, [1]), [...output.dims, depth]),
  });
  return layout.reshape(isSwapped ? swapLastAxes(output) : output, dims);
}

function gemm(layout: Layout, { inputs: [a, b, c], outputs, attributes }: Node): View {
  const dims = dimsOf(outputs[0]);
  const oriented = (view: View, flag: string): View => (attributes.flag(flag) ? swapLastAxes(view) : view);
  const scaled = (term: Expression, name: string): Expression =>
    attributes.float(name) === 1 ? term : apply("Mul", term, attributes.float(name));
  const product = scaled(
    load(matrixProduct(layout, oriented(layout.view(a), "transA"), oriented(layout.view(b), "transB"), dims)),
    "alpha",
  );
  return layout.compute(
    dims,
    c === undefined || attributes.float("beta") === 0
      ? product
      : apply("Add", product, scaled(layout.term(c, dims), "beta")),
  );
}

export const products: Translations = {
  MatMul: (layout, { inputs: [a, b], outputs }) =>
    matrixProduct(layout, layout.view(a), layout.view(b), dimsOf(outputs[0])),
  Gemm: gemm,
};
