import { broadcastDims, elementCount, range } from "@sardonyx/core/kit";
import type { TfType } from "../engine/engine.ts";
import { expand } from "./arrange.ts";
import { arranged, leadingOrder } from "./order.ts";
import { inOrder, MOST_AXES, sizeOf, slotOf, table, type View, withRank } from "./view.ts";

/** A number stands for a scalar of the other operand's type. */
export type Operand = View | number;

const COMPARISON = /^(Equal|NotEqual|Less|Greater)/;

export function unary(
  kernel: string,
  view: View,
  attributes: Record<string, unknown> = {},
  type: TfType = view.slot.type,
): View {
  const x = view.slot.shape.length <= MOST_AXES ? view.slot : slotOf(view, [sizeOf(view)]);
  return { ...view, slot: view.trace.call(kernel, { x }, attributes, type, x.shape) };
}

/** A float is truncated, and must be one that an int32 holds. */
export function convert(view: View, type: TfType): View {
  if (view.slot.type === type) return view;
  return type === "bool" ? binary("NotEqual", view, 0) : unary("Cast", view, { dtype: type }, type);
}

/** Gives operands one rank and one order, and tells the dims of their broadcast. */
function aligned(operands: readonly Operand[], like: View): [views: View[], dims: readonly number[]] {
  const given = operands.map((each) =>
    typeof each === "number" ? table(like.trace, like.slot.type, [], [each]) : each,
  );
  const dims = given.reduce<readonly number[]>((all, view) => broadcastDims(all, view.dims) as number[], []);
  const views = given.map((view) => withRank(view, dims.length));
  const order = leadingOrder(views);
  return [views.map((view) => arranged(view, order)), dims];
}

/** Merges neighbouring axes along which the same operands are broadcast. */
function mergedShapes(shapes: readonly number[][]): number[][] {
  const merged = shapes.map((): number[] => []);
  let previous: string | undefined;
  for (const axis of shapes[0].keys()) {
    if (shapes.every((shape) => shape[axis] === 1)) continue;
    const pattern = shapes.map((shape) => shape[axis] === 1).join();
    for (const [i, shape] of merged.entries())
      shape.push(shapes[i][axis] * (pattern === previous ? (shape.pop() ?? 1) : 1));
    previous = pattern;
  }
  return merged;
}

export function binary(kernel: string, left: Operand, right: Operand): View {
  const like = (typeof left === "number" ? right : left) as View;
  const [views, dims] = aligned([left, right], like);
  const { trace, order } = views[0];
  const lying = views.map((view) => inOrder(view.dims, order));
  const shapes = dims.length <= MOST_AXES ? lying : mergedShapes(lying);
  const [a, b] = views.map((view, i) =>
    shapes[0].length <= MOST_AXES ? slotOf(view, shapes[i]) : slotOf(expand(view, dims), [elementCount(dims)]),
  );
  const type = COMPARISON.test(kernel) ? "bool" : a.type;
  return {
    trace,
    dims,
    order,
    slot: trace.call(kernel, { a, b }, {}, type, broadcastDims(a.shape, b.shape) as number[]),
  };
}

export const add = (a: Operand, b: Operand): View => binary("Add", a, b);
export const subtract = (a: Operand, b: Operand): View => binary("Sub", a, b);
export const multiply = (a: Operand, b: Operand): View => binary("Multiply", a, b);
export const divide = (a: Operand, b: Operand): View => binary("RealDiv", a, b);
export const abs = (x: View): View => unary("Abs", x);
export const floor = (x: View): View => unary("Floor", x);

/** 1 where the comparison holds and 0 elsewhere, as floats. */
export const indicator = (kernel: string, a: Operand, b: Operand): View => convert(binary(kernel, a, b), "float32");

export function clamp(x: View, least: number, most: number): View {
  return binary("Minimum", binary("Maximum", x, least), most);
}

export function select(mask: View, chosen: Operand, other: View): View {
  if (other.slot.type === "bool") {
    const widen = (each: View): View => convert(each, "float32");
    return convert(select(mask, typeof chosen === "number" ? chosen : widen(chosen), widen(other)), "bool");
  }
  const [views, dims] = aligned([chosen, other, mask], other);
  const { trace, order } = views[0];
  const shape = dims.length <= MOST_AXES ? inOrder(dims, order) : [elementCount(dims)];
  const [t, e, condition] = views.map((view) => slotOf(expand(view, dims), shape));
  return { trace, dims, order, slot: trace.call("Select", { condition, t, e }, {}, t.type, shape) };
}

export type Reduction = "Sum" | "Prod" | "Max" | "Min";
const IDENTITIES: Readonly<Record<Reduction, number>> = { Sum: 0, Prod: 1, Max: -Infinity, Min: Infinity };

/** Reduces floats. The axes stay, with size 1. */
export function reduce(kernel: Reduction, view: View, axes: readonly number[]): View {
  const { trace } = view;
  const dims = view.dims.map((size, axis) => (axes.includes(axis) ? 1 : size));
  if (sizeOf(view) === 0) return table(trace, "float32", dims, [IDENTITIES[kernel]]);
  if (elementCount(dims) === sizeOf(view)) return view;
  const call = (lying: View, shape: readonly number[], positions: number[]): View => {
    const attributes = { [kernel === "Max" ? "reductionIndices" : "axis"]: positions, keepDims: false };
    const kept = shape.filter((_, position) => !positions.includes(position));
    return { ...lying, dims, slot: trace.call(kernel, { x: slotOf(lying, shape) }, attributes, "float32", kept) };
  };
  const [reduced, others] = [true, false].map((wanted) => view.order.filter((axis) => axes.includes(axis) === wanted));
  if (dims.length <= MOST_AXES) {
    const positions = range(dims.length).filter((position) => reduced.includes(view.order[position]));
    return call(view, inOrder(view.dims, view.order), positions);
  }
  return call(arranged(view, [...others, ...reduced]), [elementCount(dims), sizeOf(view) / elementCount(dims)], [1]);
}
