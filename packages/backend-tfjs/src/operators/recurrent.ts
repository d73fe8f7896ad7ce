import type { Node } from "@sardonyx/core";
import { fail, recurrenceOf } from "@sardonyx/core/kit";
import { concat, reverse, slice, split } from "../layout/arrange.ts";
import { checkRange } from "../layout/host.ts";
import { add, binary, select, subtract } from "../layout/math.ts";
import { arranged, reshape } from "../layout/order.ts";
import { matMul } from "../layout/product.ts";
import { itemAt, repeat } from "../layout/repeat.ts";
import { moveAxis, permute, table, type View, withRank } from "../layout/view.ts";
import { cells } from "./cells.ts";
import type { Translations } from "./translation.ts";

/** One direction's Y as [steps, 1, batch, size], then its last states as [1, batch, size]. */
function runPass(
  [x, w, r, b, lengths, firstHidden, firstCell, p]: readonly View[],
  node: Node,
  direction: number,
): View[] {
  const recurrence = recurrenceOf(node);
  const { activations, reverse: isReversed } = recurrence.passes[direction];
  const { trace } = x;
  const [steps, batch] = x.dims;
  const [, rows, size] = r.dims;
  const own = (view: View): View => slice(view, 0, direction, 1);
  const matrix = (view: View): View => reshape(own(view), view.dims.slice(1));
  const inTime = (view: View): View => (isReversed ? reverse(view, 0) : view);

  const [fedBias, bias] = split(b ? own(b) : table(trace, "float32", [1, 2 * rows], [0]), 1, 2);
  const parameters = { recurrence, activations, bias, weights: permute(matrix(r), [1, 0]), peepholes: p && own(p) };
  const fed = arranged(inTime(add(matMul(x, permute(matrix(w), [1, 0])), fedBias)));
  const states = [firstHidden, firstCell]
    .slice(0, node.is("LSTM") ? 2 : 1)
    .map((state) => (state ? matrix(state) : table(trace, "float32", [batch, size], [0])));
  const ends = lengths && reshape(lengths, [batch, 1]);

  const results = repeat(trace, { count: steps, states }, (current, trip) => {
    const next = cells[node.op](parameters, itemAt(fed, trip), current);
    if (ends === undefined) return [...next, next[0]];
    const isOver = binary("GreaterEqual", isReversed ? subtract(steps - 1, trip) : trip, ends);
    return [...next.map((state, i) => select(isOver, current[i], state)), select(isOver, 0, next[0])];
  });
  const lasts = results.slice(0, -1).map((state) => (ends ? select(binary("Equal", ends, 0), 0, state) : state));
  return [
    reshape(inTime(results[states.length]), [steps, 1, batch, size]),
    ...lasts.map((state) => withRank(state, 3)),
  ];
}

function recur(given: readonly View[], node: Node): View[] {
  const { passes, batchFirst } = recurrenceOf(node);
  const inputs = given.map((input, i) =>
    input && batchFirst && [0, 5, 6].includes(i) ? moveAxis(input, 0, 1) : input,
  );
  const [steps] = inputs[0].dims;
  if (inputs[4]) {
    checkRange(inputs[4], 0, steps, (length) =>
      fail("IndexOutOfRange", `a sequence has length ${length}, expected 0 to ${steps}.`),
    );
  }
  const results = passes.map((_, direction) => runPass(inputs, node, direction));
  return results[0].map((_, i) => {
    const directionAxis = i === 0 ? 1 : 0;
    const whole = concat(
      results.map((each) => each[i]),
      directionAxis,
    );
    return batchFirst ? moveAxis(whole, directionAxis + 1, 0) : whole;
  });
}

export const recurrent: Translations = { GRU: recur, LSTM: recur, RNN: recur };
