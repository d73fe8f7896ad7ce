// Valid ways to write a node that the engines refuse or misread.
import {
  dimsOf,
  dtypeOf,
  type Expansion,
  type Expansions,
  fromStart,
  isFixed,
  isFloat,
  listOf,
  need,
  numbersOf,
  range,
  rankOf,
  zeros,
} from "@sardonyx/core/kit";
import { needOpset, redo } from "../redo.ts";

/** The engines need the count of parts stated, and fail when the last parts come out empty. */
const splitBySizes: Expansion = (g, [x, given], node) => {
  need(node.opset >= 18 && given === undefined);
  const [count, size] = [node.outputs.length, g.size(x, node.attributes.int("axis"))];
  const part = g.combine("Div", g.combine("Add", size, count - 1), count);
  const starts = typeof part === "number" ? g.ints(range(count).map((i) => i * part)) : g.times(part, g.iota(count));
  const sizes =
    typeof size === "number" && typeof part === "number"
      ? g.ints(range(count).map((i) => Math.min(Math.max(size - i * part, 0), part)))
      : g.math("Min", g.math("Max", g.minus(size, starts), 0), part);
  return redo(g, node, [x, sizes], { num_outputs: undefined });
};

/** The optimiser moves a Transpose across a Pad as if it named no axes, and the engines read those only as int64. */
const padEveryAxis: Expansion = (g, [x, pads, fill, given], node) => {
  const [axes, amounts] = [numbersOf(need(given)), numbersOf(pads)];
  if (axes !== undefined && amounts !== undefined && x.dims !== null) {
    const rank = rankOf(x);
    const places = range(rank).map((axis) => axes.findIndex((named) => fromStart(named, rank) === axis));
    const all = [0, axes.length].flatMap((side) => places.map((place) => (place < 0 ? 0 : amounts[side + place])));
    return redo(g, node, [x, g.ints(all), fill]);
  }
  const rank = g.op("Shape", [g.op("Shape", [x])]);
  const starts = g.math("Mod", g.cast(given, "int64"), rank);
  const none = g.op("Expand", [g.scalar("int64", 0), g.times(rank, 2)]);
  return redo(g, node, [x, g.op("ScatterElements", [none, g.concat([starts, g.plus(starts, rank)], 0), pads]), fill]);
};

/** On an empty input the engines overlook a negative axis, and keep its size. */
const plainAxis: Expansion = (g, [x], node) => {
  const axis = node.attributes.int("axis");
  need(axis < 0 && (!isFixed(x.dims) || x.dims.includes(0)));
  return redo(g, node, [x], { axis: { type: "int", value: axis + rankOf(x) } });
};

/** The same for a reduction's axes. A mean along the last axis stays, as the optimiser knows a LayerNormalization by it. */
const plainAxes: Expansion = (g, [x, given], node) => {
  const listed = need(listOf(node, "axes", 1));
  const mayBeEmpty = !isFixed(x.dims) || x.dims.includes(0);
  const mayNormalize = node.op === "ReduceMean" && node.attributes.flag("keepdims") && `${listed}` === "-1";
  need(mayBeEmpty && listed.some((axis) => axis < 0) && (!mayNormalize || dimsOf(x).includes(0)));
  const axes = listed.map((axis) => fromStart(axis, rankOf(x)));
  return given ? redo(g, node, [x, g.ints(axes)]) : redo(g, node, [x], { axes: { type: "ints", value: axes } });
};

/** The optimiser merges Reshapes without their `allowzero`. */
const emptyResult: Expansion = (g, [x], { outputs: [{ dims }] }) =>
  g.constant(zeros(dtypeOf(x), need(isFixed(dims) && dims.includes(0) && dims)));

/** The optimiser folds a Transpose into a MatMul, whose kernel then forgets it if the other operand is a vector. */
const vectorAsColumn: Expansion = (g, [a, b], node) => {
  need(isFloat(b.dtype) && rankOf(b) === 1 && a.dims?.length !== 1);
  needOpset(g, 11);
  const [column] = redo(g, node, [a, g.unsqueeze(b, 1)]);
  return g.opset < 13 ? g.op("Squeeze", [column], { axes: [-1] }) : g.op("Squeeze", [column, g.ints([-1])]);
};

/** The engines broadcast no empty batch, and where there is nothing to sum they may write the first matrix's zeros alone. */
const emptyProduct: Expansion = (g, [a, b]) => {
  needOpset(g, 13);
  return g.times(g.reduce("Sum", a, [rankOf(a) - 1]), g.reduce("Sum", b, [rankOf(b) - 2]));
};

const matMul: Expansion = (g, inputs, node) => {
  const [a, b] = inputs;
  const isEmpty = (a.dims?.includes(0) || b.dims?.includes(0)) && rankOf(a) > 1 && rankOf(b) > 1;
  return (isEmpty ? emptyProduct : vectorAsColumn)(g, inputs, node);
};

const REDUCTIONS = ["Sum", "Mean", "Max", "Min", "Prod", "L1", "L2", "LogSum", "LogSumExp", "SumSquare"];

export const formCorrections: Expansions = {
  ...Object.fromEntries(REDUCTIONS.map((kind) => [`Reduce${kind}`, plainAxes])),
  ArgMax: plainAxis,
  ArgMin: plainAxis,
  MatMul: matMul,
  Pad: padEveryAxis,
  Reshape: emptyResult,
  Split: splitBySizes,
};
