import { type ResizeAxis, resizeOrder, resizeTables } from "@sardonyx/core/kit";
import { take } from "../layout/arrange.ts";
import { multiply, reduce, select } from "../layout/math.ts";
import { reshape } from "../layout/order.ts";
import { table, tableAlong, type View } from "../layout/view.ts";
import type { Translations } from "./translation.ts";

function resizeAxis(x: View, axis: number, { output, taps, indices, weights }: ResizeAxis): View {
  const neighbours = take(x, axis, [...indices]);
  if (taps === 1) return neighbours;
  const weighted = multiply(neighbours, tableAlong(neighbours, axis, "float32", [...weights]));
  const sums = reduce("Sum", reshape(weighted, x.dims.toSpliced(axis, 1, output, taps)), [axis + 1]);
  return reshape(sums, x.dims.with(axis, output));
}

export const resize: Translations = {
  Resize([x], node) {
    const { axes, extrapolationValue } = resizeTables(node);
    const resized = resizeOrder(axes).reduce((view, axis) => resizeAxis(view, axis, axes[axis]), x);
    const fill = table(x.trace, x.slot.type, [], [extrapolationValue]);
    return axes.reduce(
      (view, { outside }, axis) => (outside ? select(tableAlong(view, axis, "bool", [...outside]), fill, view) : view),
      resized,
    );
  },
};
