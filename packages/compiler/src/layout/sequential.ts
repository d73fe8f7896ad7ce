// The operators that go along an axis one position after another.

import { isFloat, type Node, resolveAxis } from "@sardonyx/core/kit";
import { apply, cast, literal, load } from "../program/expression.ts";
import { axisOrder, reversed, slice, type View } from "../program/view.ts";
import { plus } from "../sizes/size.ts";
import { advancing } from "./advancing.ts";
import type { Layout, Translations } from "./layout.ts";
import { topK } from "./top-k.ts";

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
