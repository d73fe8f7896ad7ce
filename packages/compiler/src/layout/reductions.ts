import type { DType } from "@sardonyx/core/kit";
import { isFloat, type Node, range, resolveAxes, resolveAxis } from "@sardonyx/core/kit";
import {
  apply,
  cast,
  type Expression,
  type Fold,
  identityOf,
  literal,
  load,
  reduce,
  rewrite,
} from "../program/expression.ts";
import { axisOrder, broadcast, permute, type View } from "../program/view.ts";
import type { Sizes } from "../sizes/size.ts";
import { countOf, minus } from "../sizes/size.ts";
import type { Layout, Translation, Translations } from "./layout.ts";

const keptDims = (dims: Sizes, axes: readonly number[]): Sizes =>
  dims.map((size, axis) => (axes.includes(axis) ? 1 : size));

/** Writes `value`, which reduces `dims` over `axes`, to an output that has a 1 for each of those. */
export function writeReduced(
  layout: Layout,
  output: View,
  dims: Sizes,
  axes: readonly number[],
  value: Expression,
): View {
  if (!dims.includes(0)) layout.add({ kind: "map", output: broadcast(output, dims), value, reduced: axes });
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

function asAsked({ attributes }: Node, kept: View, axes: readonly number[]): View {
  return attributes.flag("keepdims")
    ? kept
    : permute(
        kept,
        range(kept.dims.length).filter((axis) => !axes.includes(axis)),
      );
}

function reduction(formula: (x: Expression, count: (dtype: DType) => Expression) => Expression): Translation {
  return (layout, node) => {
    const input = layout.view(node.inputs[0]);
    const listed = layout.numbersOf(node.inputs[1]);
    if (listed.length === 0 && node.attributes.flag("noop_with_empty_axes")) return input;
    const axes =
      listed.length === 0 ? range(input.dims.length) : resolveAxes(listed, input.dims.length).sort((a, b) => a - b);
    const count = input.dims.includes(0) ? 0 : countOf(axes.map((axis) => input.dims[axis]));
    const value = formula(load(input), (dtype) => layout.sizeTerm(count, dtype, input.dims));
    return asAsked(node, reduced(layout, input, axes, value), axes);
  };
}

const folding = (fold: Fold): Translation => reduction((x) => reduce(fold, x));

function mean(x: Expression, count: (dtype: DType) => Expression): Expression {
  const sum = reduce("Add", isFloat(x.dtype) ? x : cast(x, x.dtype === "uint64" ? "uint64" : "int64"));
  return cast(apply("Div", sum, count(sum.dtype)), x.dtype);
}

export const axisOf = ({ attributes }: Node, { dims }: View): number =>
  resolveAxis(attributes.int("axis"), dims.length);

/** The first or last position that `isBest` marks. */
function positionOf(layout: Layout, dims: Sizes, axis: number, isBest: Expression, isLast: boolean): Expression {
  const none = layout.sizeTerm(isLast ? -1 : dims[axis], "int32", dims);
  return reduce(isLast ? "Max" : "Min", apply("Where", isBest, layout.positions(dims, axis), none));
}

function extremePosition(fold: "Min" | "Max"): Translation {
  return (layout, node) => {
    const input = layout.view(node.inputs[0]);
    const axis = axisOf(node, input);
    layout.require(minus(input.dims[axis], 1), [`its axis ${axis} has no element to choose.`]);
    const x = load(input);
    const isExtreme = apply("Equal", x, reduce(fold, x));
    const isBest = isFloat(x.dtype) ? apply("Or", isExtreme, apply("IsNaN", x)) : isExtreme;
    const found = reduced(
      layout,
      input,
      [axis],
      positionOf(layout, input.dims, axis, isBest, node.attributes.flag("select_last_index")),
    );
    return asAsked(node, layout.compute(found.dims, cast(load(found), "int64")), [axis]);
  };
}

export const reductions: Translations = {
  ReduceSum: folding("Add"),
  ReduceProd: folding("Mul"),
  ReduceMax: folding("Max"),
  ReduceMin: folding("Min"),
  ReduceMean: reduction(mean),
  ArgMax: extremePosition("Max"),
  ArgMin: extremePosition("Min"),
  Softmax(layout, node) {
    const input = layout.view(node.inputs[0]);
    const x = load(input);
    const raised = apply("Exp", apply("Sub", x, reduce("QuickMax", x)));
    const output = layout.allocate(x.dtype, input.dims, axisOrder(input));
    layout.add({
      kind: "map",
      output,
      value: apply("Mul", raised, apply("Div", 1, reduce("Add", raised))),
      reduced: [axisOf(node, input)],
    });
    return output;
  },
};
