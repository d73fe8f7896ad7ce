import { elementCount, isFloat, type Node, range, stridesOf, type Window } from "@sardonyx/core/kit";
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
import type { Size, Sizes } from "../sizes/size.ts";
import { areFixed, countOf, estimateOf, isAtLeast, minus, plus, times } from "../sizes/size.ts";
import type { Layout, Translations } from "./layout.ts";
import { channelsLast, offsetsOf } from "./orders.ts";
import type { Sliding, WindowAt } from "./windows.ts";
import { slide, slidingOf, windowRuleOf } from "./windows.ts";

/** The position, and the index, of a tap that lies in the padding. */
const IN_PADDING = -1;

/** Combines a number for each position of each axis into one for each position of the plane. */
function acrossPlane(
  sizes: readonly number[],
  start: number,
  combine: (outer: number, axis: number, at: number) => number,
): Int32Array {
  return sizes.reduce((outer, size, axis) => {
    const plane = new Int32Array(outer.length * size);
    for (let i = 0; i < plane.length; i++) plane[i] = combine(outer[Math.floor(i / size)], axis, i % size);
    return plane;
  }, Int32Array.of(start));
}

/** How many taps of each window count toward its average, or 1 where none does. */
function tapCounts(window: Window, includesPadding: boolean): Int32Array {
  const { input, kernel, strides, dilations, padsBegin, padsEnd, output } = window;
  const counts = acrossPlane(output, 1, (count, i, at) => {
    const tapsBefore = (bound: number): number =>
      Math.min(kernel[i], Math.max(0, Math.ceil((bound + padsBegin[i] - at * strides[i]) / dilations[i])));
    return count * (includesPadding ? tapsBefore(input[i] + padsEnd[i]) : tapsBefore(input[i]) - tapsBefore(0));
  });
  return counts.map((count) => Math.max(count, 1));
}

interface Pooled {
  readonly window: Sliding;
  /** The input's dims after its channels. */
  readonly space: Sizes;
  readonly windowAt: WindowAt;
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
  const window = slidingOf(layout, node, input.dims);
  const order = estimateOf(input.dims[1]) >= layout.options.target.lanes ? channelsLast(input.dims.length) : undefined;
  const output = layout.allocate(dtype, [...input.dims.slice(0, 2), ...window.output], order);
  const pooled = { window, space: input.dims.slice(2), windowAt: windowRuleOf(node), source: output, output };
  if (output.dims.includes(0)) return pooled;
  const source = slide(layout, input, window, literal(dtype, identityOf(fold, dtype)), order);
  const value = finish(result(dtype), { ...pooled, source });
  layout.add({ kind: "window", fold, source, weights: undefined, output, value });
  return { ...pooled, source };
}

/** Whether a tap of the last window along an axis lies before the input's end. */
function endsInside({ window, space }: Pooled, axis: number, tap: number): boolean {
  const place = plus(times(minus(window.output[axis], 1), window.strides[axis]), tap * window.dilations[axis]);
  return isAtLeast(plus(space[axis], window.padsBegin[axis]), plus(place, 1));
}

/** One element of each window that is not padding, if it has any. */
function tapInside(layout: Layout, pooled: Pooled): Expression {
  const { window, source, output } = pooled;
  const { kernel, strides, padsBegin, dilations } = window;
  const rank = output.dims.length;
  const firstInside = (axis: number, before: number, at: number): number =>
    Math.min(Math.max(Math.ceil((before - at * strides[axis]) / dilations[axis]), 0), kernel[axis] - 1);
  const atTap = (tap: readonly number[]): View => tap.reduce((view, position) => pick(view, rank, position), source);
  const common = areFixed(padsBegin) ? padsBegin.map((before, axis) => firstInside(axis, before, 0)) : undefined;
  if (common?.every((tap, axis) => endsInside(pooled, axis, tap))) return load(atTap(common));
  const offsetsAlong = (size: Size, axis: number): Expression => {
    const table = layout.tabulate(
      "int32",
      [size],
      [size, padsBegin[axis], source.strides[rank + axis]],
      (count, before, step) => new Int32Array(count).map((_, at) => firstInside(axis, before, at) * step),
    );
    return load(broadcast(insertAxes(table, 1, window.output.slice(axis + 1)), window.output));
  };
  const offsets = layout.compute(
    window.output,
    window.output.map(offsetsAlong).reduce((a, b) => apply("Add", a, b)),
  );
  return gather(atTap(kernel.map(() => 0)), broadcast(offsets, output.dims));
}

/** The fold skips NaN, so a window of nothing else gives -infinity. One of its taps tells that from a true one. */
function keepNaN(layout: Layout, greatest: Expression, pooled: Pooled): Expression {
  if (!isFloat(greatest.dtype)) return greatest;
  return apply("Where", apply("Equal", greatest, -Infinity), tapInside(layout, pooled), greatest);
}

/** Where in its plane each window's first greatest element lies. A window of NaN gives its last. */
function greatestPositions(layout: Layout, { window, space, source, output }: Pooled): View {
  const plane = layout.tabulate("int32", [1, 1, ...space], [countOf(space)], range);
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

function inColumnOrder(layout: Layout, positions: View, space: Sizes): Expression {
  const table = layout.tabulate("int32", [plus(countOf(space), 1)], space, (...dims) => [
    IN_PADDING,
    ...offsetsOf({ dims, strides: stridesOf(dims.toReversed()).reverse() }),
  ]);
  return gather(broadcast(pick(table, 0, 1), positions.dims), positions);
}

function maxPool(layout: Layout, node: Node): View[] {
  const pooled = pool(layout, node, "QuickMax", (greatest, each) => keepNaN(layout, greatest, each));
  const { window, space, output } = pooled;
  const { dims } = output;
  if (!node.outputs[1]?.name) return [output];
  if (dims.includes(0)) return [output, layout.allocate("int64", dims)];
  const positions = greatestPositions(layout, pooled);
  const place = node.attributes.flag("storage_order") ? inColumnOrder(layout, positions, space) : load(positions);
  const planes = dims.slice(0, 2);
  const starts = layout.tabulate("int32", planes, [countOf(planes), countOf(space)], (count, size) =>
    range(count).map((plane) => plane * size),
  );
  const start = load(insertAxes(starts, 2, window.output));
  const index = apply("Where", apply("Equal", place, IN_PADDING), IN_PADDING, apply("Add", start, place));
  return [output, layout.compute(dims, cast(index, "int64"))];
}

function averagePool(layout: Layout, node: Node): View {
  return pool(layout, node, "Add", (sum, pooled) => {
    const { window, space, windowAt, output } = pooled;
    const includesPadding = node.attributes.flag("count_include_pad");
    const isWhole = (taps: number, axis: number): boolean =>
      window.padsBegin[axis] === 0 && endsInside(pooled, axis, taps - 1);
    if (window.kernel.every(isWhole)) return apply("Div", sum, elementCount(window.kernel));
    const countsFor = (...sizes: number[]): Int32Array => tapCounts(windowAt([1, 1, ...sizes]), includesPadding);
    const known = areFixed(space) ? countsFor(...space) : undefined;
    if (known?.every((count) => count === known[0])) return apply("Div", sum, known[0]);
    return apply("Div", sum, load(broadcast(layout.tabulate(sum.dtype, window.output, space, countsFor), output.dims)));
  }).output;
}

export const pools: Translations = { MaxPool: maxPool, AveragePool: averagePool };
