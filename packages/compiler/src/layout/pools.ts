import { elementCount, isFloat, type Node, poolWindow, range, stridesOf, type Window } from "@sardonyx/core/kit";
import {
  apply,
  cast,
  type Expression,
  gather,
  identityOf,
  literal,
  load,
  reduce,
  result,
} from "../program/expression.ts";
import { broadcast, insertAxes, pick, type View } from "../program/view.ts";
import { dimsOf, type Layout, type Translations } from "./layout.ts";
import { channelsLast, offsetsOf } from "./orders.ts";
import { slide } from "./windows.ts";

/** The position, and the index, of a tap that lies in the padding. */
const IN_PADDING = -1;

/** How many taps of each window count toward its average. */
function tapCounts(window: Window, includesPadding: boolean): number[] {
  const { input, kernel, strides, dilations, padsBegin, padsEnd, output } = window;
  return output.reduce(
    (counts, size, i) => {
      const [least, end] = includesPadding ? [-padsBegin[i], input[i] + padsEnd[i]] : [0, input[i]];
      const tapsBefore = (bound: number, at: number): number =>
        Math.min(kernel[i], Math.max(0, Math.ceil((bound + padsBegin[i] - at * strides[i]) / dilations[i])));
      const along = range(size).map((at) => tapsBefore(end, at) - tapsBefore(least, at));
      return counts.flatMap((count) => along.map((taps) => count * taps));
    },
    [1],
  );
}

interface Pooled {
  readonly window: Window;
  /** `[batch, channels, ...output, ...kernel]` */
  readonly source: View;
  readonly output: View;
}

function pool(
  layout: Layout,
  node: Node,
  fold: "Add" | "QuickMax",
  finish: (folded: Expression, pooled: Pooled) => Expression,
): Pooled {
  const input = layout.view(node.inputs[0]);
  const { dtype } = input.region;
  const window = poolWindow(node.attributes, input.dims);
  const order = input.dims[1] >= layout.options.target.lanes ? channelsLast(input.dims.length) : undefined;
  const output = layout.allocate(dtype, dimsOf(node.outputs[0]), order);
  if (elementCount(output.dims) === 0) return { window, source: output, output };
  const source = slide(layout, input, window, literal(dtype, identityOf(fold, dtype)), order);
  const pooled = { window, source, output };
  layout.add({ kind: "window", fold, source, weights: undefined, output, value: finish(result(dtype), pooled) });
  return pooled;
}

/** One element of each window that is not padding, if it has any. */
function tapInside(layout: Layout, { window, source, output }: Pooled): Expression {
  const { input, kernel, strides, padsBegin, dilations } = window;
  const rank = output.dims.length;
  const firstInside = (axis: number, at: number): number =>
    Math.min(Math.max(Math.ceil((padsBegin[axis] - at * strides[axis]) / dilations[axis]), 0), kernel[axis] - 1);
  const atTap = (tap: readonly number[]): View => tap.reduce((view, position) => pick(view, rank, position), source);
  const common = kernel.map((_, axis) => firstInside(axis, 0));
  const servesLast = (tap: number, axis: number): boolean =>
    (window.output[axis] - 1) * strides[axis] + tap * dilations[axis] - padsBegin[axis] < input[axis];
  if (common.every(servesLast)) return load(atTap(common));
  const offsets = window.output.reduce(
    (outer, size, axis) =>
      outer.flatMap((offset) => range(size).map((at) => offset + firstInside(axis, at) * source.strides[rank + axis])),
    [0],
  );
  return gather(atTap(kernel.map(() => 0)), broadcast(layout.table("int32", window.output, offsets), output.dims));
}

/** The fold skips NaN, so a window of nothing else gives -infinity. One of its taps tells that from a true one. */
function keepNaN(layout: Layout, greatest: Expression, pooled: Pooled): Expression {
  if (!isFloat(greatest.dtype)) return greatest;
  return apply("Where", apply("Equal", greatest, -Infinity), tapInside(layout, pooled), greatest);
}

/** Where in its plane each window's first greatest element lies. A window of NaN gives its last. */
function greatestPositions(layout: Layout, { window, source, output }: Pooled): View {
  const plane = layout.table("int32", [1, 1, ...window.input], range(elementCount(window.input)));
  const position = load(broadcast(slide(layout, plane, window, literal("int32", IN_PADDING)), source.dims));
  const rank = output.dims.length;
  const isGreatest = apply("Equal", load(source), load(insertAxes(output, rank, window.kernel)));
  // Without a sign, the padding comes after every position.
  const first = cast(reduce("Min", cast(apply("Where", isGreatest, position, IN_PADDING), "uint32")), "int32");
  const found = layout.allocate("int32", output.dims);
  layout.add({
    kind: "map",
    output: insertAxes(found, rank, window.kernel),
    value: apply("Where", apply("Equal", first, IN_PADDING), reduce("Max", position), first),
    reduced: range(window.kernel.length, rank),
  });
  return found;
}

function inColumnOrder(layout: Layout, positions: View, space: readonly number[]): Expression {
  const places = offsetsOf({ dims: space, strides: stridesOf(space.toReversed()).reverse() });
  const table = layout.table("int32", [places.length + 1], [IN_PADDING, ...places]);
  return gather(broadcast(pick(table, 0, 1), positions.dims), positions);
}

function maxPool(layout: Layout, node: Node): View[] {
  const pooled = pool(layout, node, "QuickMax", (greatest, each) => keepNaN(layout, greatest, each));
  const { window, output } = pooled;
  const { dims } = output;
  if (!node.outputs[1]?.name) return [output];
  if (elementCount(dims) === 0) return [output, layout.allocate("int64", dims)];
  const positions = greatestPositions(layout, pooled);
  const place = node.attributes.flag("storage_order")
    ? inColumnOrder(layout, positions, window.input)
    : load(positions);
  const planeSize = elementCount(window.input);
  const starts = range(dims[0] * dims[1]).map((plane) => plane * planeSize);
  const start = load(insertAxes(layout.table("int32", dims.slice(0, 2), starts), 2, window.output));
  const index = apply("Where", apply("Equal", place, IN_PADDING), IN_PADDING, apply("Add", start, place));
  return [output, layout.compute(dims, cast(index, "int64"))];
}

function averagePool(layout: Layout, node: Node): View {
  return pool(layout, node, "Add", (sum, { window, output }) => {
    const counts = tapCounts(window, node.attributes.flag("count_include_pad")).map((count) => Math.max(count, 1));
    if (counts.every((count) => count === counts[0])) return apply("Div", sum, counts[0]);
    return apply("Div", sum, load(broadcast(layout.table(sum.dtype, window.output, counts), output.dims)));
  }).output;
}

export const pools: Translations = { MaxPool: maxPool, AveragePool: averagePool };
