// The operators that go along an axis one position after another.

import { isFloat, type Node, resolveAxis } from "@sardonyx/core/kit";
import {
  apply,
  cast,
  type Expression,
  gather,
  identityOf,
  literal,
  load,
  reduce,
  sortKey,
} from "../program/expression.ts";
import { axisOrder, broadcast, reversed, slice, type View } from "../program/view.ts";
import { larger, minus, plus } from "../sizes/size.ts";
import type { Layout, Translations } from "./layout.ts";
import { axisOf, positionOf, writeReduced } from "./reductions.ts";

/** One position of an axis, which moves on with each round of a repeated step. */
function advancing(view: View, axis: number, start: number): View {
  return { ...slice(view, axis, start, 1), advance: view.strides[axis] };
}

/** Each round finds the best element that comes after the last one found, in the order of keys and then of positions. */
function topK(layout: Layout, node: Node): View[] {
  const input = layout.view(node.inputs[0]);
  const { dims } = input;
  const axis = axisOf(node, input);
  const [k] = layout.sizesOf(node.inputs[1]);
  for (const room of [k, minus(dims[axis], k)])
    layout.require(room, ["its k is ", k, ", but its input has ", dims[axis], ` elements along axis ${axis}.`]);
  const count = larger(k, 0);
  const outputDims = dims.with(axis, count);
  const fold = node.attributes.flag("largest") ? "Max" : "Min";
  const key = load(layout.compute(dims, sortKey(load(input))));
  const history = (dtype: Expression["dtype"]): View =>
    layout.allocate(dtype, dims.with(axis, plus(count, 1)), undefined, { isRewritten: true });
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
  const offsets = layout.compute(
    outputDims,
    apply("Mul", found, layout.sizeTerm(input.strides[axis], "int32", outputDims)),
  );
  return [
    layout.compute(outputDims, gather(broadcast(slice(input, axis, 0, 1), outputDims), offsets)),
    layout.compute(outputDims, cast(found, "int64")),
  ];
}

function cumulativeSum(layout: Layout, node: Node): View {
  const given = layout.view(node.inputs[0]);
  const axis = resolveAxis(layout.numbersOf(node.inputs[1])[0] ?? 0, given.dims.length);
  const size = given.dims[axis];
  const directed = (view: View): View => (node.attributes.flag("reverse") ? reversed(view, axis) : view);
  const { dtype } = given.region;
  // Each sum is a term of the next, so in float32 the errors would add up.
  const sums = layout.allocate(
    isFloat(dtype) ? "float64" : dtype,
    given.dims.with(axis, plus(size, 1)),
    axisOrder(given),
    {
      isRewritten: true,
    },
  );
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

export const translations: Translations = { TopK: topK, CumSum: cumulativeSum };
