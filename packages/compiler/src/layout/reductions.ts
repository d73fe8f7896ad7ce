import { elementCount, isFloat, type Node, range, resolveAxes, resolveAxis } from "@sardonyx/core/kit";
import {
  apply,
  cast,
  type Expression,
  type Fold,
  gather,
  identityOf,
  literal,
  load,
  reduce,
  rewrite,
  sortKey,
} from "../program/expression.ts";
import { axisOrder, broadcast, slice, type View } from "../program/view.ts";
import { dimsOf, knownNumbers, type Layout, type Translation, type Translations } from "./layout.ts";

const keptDims = (dims: readonly number[], axes: readonly number[]): number[] =>
  dims.map((size, axis) => (axes.includes(axis) ? 1 : size));

/** Writes `value`, which reduces `dims` over `axes`, to an output that has a 1 for each of those. */
function writeReduced(
  layout: Layout,
  output: View,
  dims: readonly number[],
  axes: readonly number[],
  value: Expression,
): View {
  if (elementCount(dims) > 0) layout.add({ kind: "map", output: broadcast(output, dims), value, reduced: axes });
  else
    layout.write(
      output,
      rewrite(value, (node) =>
        node.kind === "reduce" ? literal(node.dtype, identityOf(node.fold, node.dtype)) : node,
      ),
    );
  return output;
}

function reduced(layout: Layout, input: View, axes: readonly number[], value: Expression): View {
  return writeReduced(
    layout,
    layout.allocate(value.dtype, keptDims(input.dims, axes), axisOrder(input)),
    input.dims,
    axes,
    value,
  );
}

function reduction(formula: (x: Expression, count: number) => Expression): Translation {
  return (layout, node) => {
    const input = layout.view(node.inputs[0]);
    const listed = knownNumbers(node, 1) ?? [];
    if (listed.length === 0 && node.attributes.flag("noop_with_empty_axes")) return input;
    const axes =
      listed.length === 0 ? range(input.dims.length) : resolveAxes(listed, input.dims.length).sort((a, b) => a - b);
    const value = formula(load(input), elementCount(axes.map((axis) => input.dims[axis])));
    return layout.reshape(reduced(layout, input, axes, value), dimsOf(node.outputs[0]));
  };
}

const folding = (fold: Fold): Translation => reduction((x) => reduce(fold, x));

function mean(x: Expression, count: number): Expression {
  return cast(
    apply("Div", reduce("Add", isFloat(x.dtype) ? x : cast(x, x.dtype === "uint64" ? "uint64" : "int64")), count),
    x.dtype,
  );
}

const axisOf = ({ attributes, inputs }: Node): number => resolveAxis(attributes.int("axis"), dimsOf(inputs[0]).length);

/** The first or last position that `isBest` marks. */
function positionOf(
  layout: Layout,
  dims: readonly number[],
  axis: number,
  isBest: Expression,
  isLast = false,
): Expression {
  return reduce(isLast ? "Max" : "Min", apply("Where", isBest, layout.positions(dims, axis), isLast ? -1 : dims[axis]));
}

function extremePosition(fold: "Min" | "Max"): Translation {
  return (layout, node) => {
    const input = layout.view(node.inputs[0]);
    const axis = axisOf(node);
    const x = load(input);
    const isExtreme = apply("Equal", x, reduce(fold, x));
    const isBest = isFloat(x.dtype) ? apply("Or", isExtreme, apply("IsNaN", x)) : isExtreme;
    const found = reduced(
      layout,
      input,
      [axis],
      positionOf(layout, input.dims, axis, isBest, node.attributes.flag("select_last_index")),
    );
    return layout.reshape(layout.compute(found.dims, cast(load(found), "int64")), dimsOf(node.outputs[0]));
  };
}

/** One position of an axis, which moves on with each round of a repeated step. */
function advancing(view: View, axis: number, start: number): View {
  return { ...slice(view, axis, start, 1), advance: view.strides[axis] };
}

/** Each round finds the best element that comes after the last one found, in the order of keys and then of positions. */
function topK(layout: Layout, node: Node): View[] {
  const input = layout.view(node.inputs[0]);
  const { dims } = input;
  const axis = axisOf(node);
  const outputDims = dimsOf(node.outputs[0]);
  const count = outputDims[axis];
  const fold = node.attributes.flag("largest") ? "Max" : "Min";
  const key = load(layout.compute(dims, sortKey(load(input))));
  const history = (dtype: Expression["dtype"]): View =>
    layout.allocate(dtype, dims.with(axis, count + 1), undefined, { isRewritten: true });
  const [keys, positions] = [history(key.dtype), history("int32")];
  layout.write(slice(keys, axis, 0, 1), literal(key.dtype, identityOf(fold === "Max" ? "Min" : "Max", key.dtype)));
  layout.write(slice(positions, axis, 0, 1), literal("int32", -1));
  layout.repeat({ count }, () => {
    const at = (view: View, start: number): Expression => load(broadcast(advancing(view, axis, start), dims));
    const isWorse = fold === "Max" ? apply("Less", key, at(keys, 0)) : apply("Less", at(keys, 0), key);
    const isLeft = apply(
      "Or",
      isWorse,
      apply("And", apply("Equal", key, at(keys, 0)), apply("Less", at(positions, 0), layout.positions(dims, axis))),
    );
    writeReduced(
      layout,
      advancing(keys, axis, 1),
      dims,
      [axis],
      reduce(fold, apply("Where", isLeft, key, literal(key.dtype, identityOf(fold, key.dtype)))),
    );
    writeReduced(
      layout,
      advancing(positions, axis, 1),
      dims,
      [axis],
      positionOf(layout, dims, axis, apply("And", isLeft, apply("Equal", key, at(keys, 1)))),
    );
  });
  const found = load(slice(positions, axis, 1, count));
  const offsets = layout.compute(outputDims, apply("Mul", found, input.strides[axis]));
  return [
    layout.compute(outputDims, gather(broadcast(slice(input, axis, 0, 1), outputDims), offsets)),
    layout.compute(outputDims, cast(found, "int64")),
  ];
}

function cumulativeSum(layout: Layout, node: Node): View {
  const given = layout.view(node.inputs[0]);
  const axis = resolveAxis(knownNumbers(node, 1)?.[0] ?? 0, given.dims.length);
  const size = given.dims[axis];
  const directed = (view: View): View =>
    node.attributes.flag("reverse") ? slice(view, axis, size - 1, size, -1) : view;
  const { dtype } = given.region;
  // Each sum is a term of the next, so in float32 the errors would add up.
  const sums = layout.allocate(isFloat(dtype) ? "float64" : dtype, given.dims.with(axis, size + 1), axisOrder(given), {
    isRewritten: true,
  });
  layout.write(slice(sums, axis, 0, 1), literal(sums.region.dtype, 0));
  layout.repeat({ count: size }, () =>
    layout.write(
      advancing(sums, axis, 1),
      apply("Add", load(advancing(sums, axis, 0)), cast(load(advancing(directed(given), axis, 0)), sums.region.dtype)),
    ),
  );
  return layout.compute(
    given.dims,
    cast(load(directed(slice(sums, axis, node.attributes.flag("exclusive") ? 0 : 1, size))), dtype),
  );
}

export const reductions: Translations = {
  ReduceSum: folding("Add"),
  ReduceProd: folding("Mul"),
  ReduceMax: folding("Max"),
  ReduceMin: folding("Min"),
  ReduceMean: reduction(mean),
  ArgMax: extremePosition("Max"),
  ArgMin: extremePosition("Min"),
  TopK: topK,
  CumSum: cumulativeSum,
  Softmax(layout, node) {
    const input = layout.view(node.inputs[0]);
    const x = load(input);
    const raised = apply("Exp", apply("Sub", x, reduce("QuickMax", x)));
    const output = layout.allocate(x.dtype, input.dims, axisOrder(input));
    layout.add({
      kind: "map",
      output,
      value: apply("Mul", raised, apply("Div", 1, reduce("Add", raised))),
      reduced: [axisOf(node)],
    });
    return output;
  },
};
