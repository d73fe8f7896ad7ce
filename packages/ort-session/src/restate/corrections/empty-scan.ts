// The engines fail on a Scan over no items.
import {
  type Dim,
  type Draft,
  dimsOf,
  dtypeOf,
  type Expansion,
  type Expansions,
  fromStart,
  type GraphValue,
  type Node,
  need,
  rankOf,
  tensorOf,
} from "@sardonyx/core/kit";
import { choose } from "../../boundary/glue.ts";
import { redo } from "../redo.ts";

function sizeAlong(draft: Draft, value: GraphValue, axis: number): GraphValue {
  return draft.op("Gather", [draft.op("Shape", [value]), draft.ints([axis])]);
}

/** A named dim has its size in something that the node reads. One that only a trip could tell is 0. */
function sizeOf(draft: Draft, node: Node, dim: Dim): GraphValue {
  const source = typeof dim === "string" ? node.reads().find(({ dims }) => dims?.includes(dim)) : undefined;
  if (source === undefined) return draft.ints([typeof dim === "number" ? dim : 0]);
  return sizeAlong(draft, source, dimsOf(source).indexOf(dim));
}

/** The states as they came, and empty stacks. */
function withoutTrips(draft: Draft, node: Node, states: readonly GraphValue[]): GraphValue[] {
  const stacks = node.outputs.slice(states.length).map((output) => {
    const sizes = dimsOf(output).map((dim) => sizeOf(draft, node, dim));
    const value = tensorOf(dtypeOf(output), [1], [0]);
    return draft.op("ConstantOfShape", [draft.op("Concat", sizes, { axis: 0 })], { value });
  });
  return [...states, ...stacks];
}

const skipEmptyScan: Expansion = (g, inputs, node) => {
  need(node.opset >= 9 && node.outputs.every(({ name, dtype }) => name !== "" && dtype !== "string"));
  const states = inputs.slice(0, -node.attributes.int("num_scan_inputs"));
  const scanned = inputs[states.length];
  const axis = fromStart(node.attributes.ints("scan_input_axes", [0])[0], rankOf(scanned));
  const length = dimsOf(scanned)[axis];
  if (length === 0) return withoutTrips(g, node, states);
  need(typeof length !== "number");
  return choose(
    g,
    g.op("Equal", [sizeAlong(g, scanned, axis), g.ints([0])]),
    (empty) => withoutTrips(empty, node, states),
    (full) => [...redo(full, node, inputs)],
  );
};

export const emptyScanCorrections: Expansions = { Scan: skipEmptyScan };
