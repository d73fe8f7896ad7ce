import { type ResizeAxis, resizeOrder, resizeTables } from "@sardonyx/core/kit";
import type { Planner, Translations } from "../plan/planner.ts";
import { filled, folded, folds, type Term } from "../plan/term.ts";
import { taken } from "./movement.ts";

function resizeAxis(
  planner: Planner,
  source: Term,
  axis: number,
  { output, taps, indices, weights }: ResizeAxis,
): Term {
  if (taps === 1) return taken(source, axis, planner.table([output], indices));
  const neighbours = taken(source, axis, planner.table([output, taps], indices));
  return folded(
    { dims: source.dims.with(axis, output), packedAxis: source.packedAxis },
    folds.sum,
    [taps],
    [
      [neighbours, (position, [tap]) => position.toSpliced(axis + 1, 0, tap)],
      [planner.table([output, taps], weights), (position, [tap]) => [position[axis], tap]],
    ],
  );
}

export const resize: Translations = {
  Resize(planner, node) {
    const { axes, extrapolationValue } = resizeTables(node);
    const changed = resizeOrder(axes);
    let term = planner.term(node.inputs[0]);
    for (const axis of changed) term = resizeAxis(planner, planner.readable(term), axis, axes[axis]);
    for (const [axis, { outside, output }] of axes.entries()) {
      if (outside === undefined) continue;
      const mask = planner.table([output, ...term.dims.slice(axis + 1).fill(1)], outside);
      term = planner.map(term.dims, [mask, filled([], extrapolationValue), term], (all) => `choose(${all.join(", ")})`);
    }
    return term;
  },
};
