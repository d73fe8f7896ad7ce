import type { GraphValue, Node } from "../../../graph/index.ts";
import { resolveAxis } from "../../../ops/index.ts";
import { dtypeOf, need } from "../../../passes/composer.ts";
import { dimsAt, isVariable, type Length, MOST, type Traced } from "../lengths.ts";
import { type Padder, type Rule, type Rules, sameRule } from "../padder.ts";

/** The axes of the data that indices choose along. With several, the last axis of the indices goes through them. */
function chosenAxes({ op, attributes }: Node, data: Traced, indices: Traced): [first: number, count: number] {
  if (!op.endsWith("ND")) return [resolveAxis(attributes.int("axis"), data.lengths.length), 1];
  const count = indices.lengths.at(-1);
  return [attributes.int("batch_dims", 0), need(typeof count === "number" && count > 0 && count)];
}

/**
 * Counts negative indices from the real end. The backend would let an index into the padding pass, so their extremes
 * become an output, which is checked after the run.
 */
function fromStart(g: Padder, node: Node, indices: Traced, sizes: readonly Length[]): GraphValue {
  const given = g.masked(indices, 0);
  if (dimsAt(MOST, indices.lengths).includes(0)) return given;
  const rows = g.reshape(given, [-1, sizes.length]);
  g.checks.push({ node, sizes, extremes: g.concat([g.reduce("Min", rows, [0]), g.reduce("Max", rows, [0])], 0) });
  const table = g.table("sizes", dtypeOf(given), sizes.length, (run) => dimsAt(run, sizes));
  const size = sizes.length === 1 ? g.reshape(table, []) : table;
  const counted = g.where(g.math("Less", given, 0), g.plus(given, size), given);
  return g.math("Max", g.math("Min", counted, g.minus(size, 1)), 0);
}

const gather: Rule = (g, [data, indices], node) => {
  const [first, count] = chosenAxes(node, data, indices);
  const sizes = data.lengths.slice(first, first + count);
  return g.same([data, sizes.some(isVariable) ? fromStart(g, node, indices, sizes) : g.masked(indices, 0)]);
};

const scatter: Rule = (g, [data, indices, updates], node) => {
  const [axis, count] = chosenAxes(node, data, indices);
  const sizes = data.lengths.slice(axis, axis + count);
  const counted = fromStart(g, node, indices, sizes);
  if (!indices.lengths.some(isVariable)) return g.same([data, counted, updates]);
  // The updates in the padding go to a spare position, which is then cut off.
  const spare = g.capacity[axis];
  const sparePlace = g.tensor(dtypeOf(counted), [count], [spare]);
  const safe = g.masked({ ...indices, value: counted }, sparePlace);
  return g.slice(g.same([g.pad(data.value, axis, 0, 1), safe, updates])[0], axis, 0, spare);
};

export const indexing: Rules = {
  ...sameRule(["Gather", "GatherElements", "GatherND"], gather),
  ...sameRule(["ScatterElements", "ScatterND"], scatter),
};
