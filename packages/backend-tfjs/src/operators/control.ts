import type { Node } from "@sardonyx/core";
import { fail, resolveAxis } from "@sardonyx/core/kit";
import { reverse } from "../layout/arrange.ts";
import { binary } from "../layout/math.ts";
import { arranged, denseSlot, reshape } from "../layout/order.ts";
import { checkSameDims, itemAt, repeat } from "../layout/repeat.ts";
import { moveAxis, table, type View, viewOf } from "../layout/view.ts";
import { Slot } from "../program/slot.ts";
import { dimsOf, knownNumbers, type Scope, type Translations } from "./translation.ts";

function branch([condition]: readonly View[], node: Node, scope: Scope): View[] {
  const { trace } = scope;
  const dims = node.outputs.map(dimsOf);
  const blocks = ["else_branch", "then_branch"].map((name) =>
    trace.block([], () =>
      scope.call(node.attributes.graph(name), []).map((view, i) => denseSlot(checkSameDims(view, dims[i]))),
    ),
  );
  const results = blocks[0].outputs.map(({ type, shape }) => new Slot(type, shape));
  trace.add({
    reads: [condition.slot, ...blocks.flatMap(({ captures }) => captures)],
    writes: results,
    innerBytes: Math.max(...blocks.map(({ peakBytes }) => peakBytes)),
    run: (run) => blocks[condition.slot.tensor.dataSync()[0] ? 1 : 0].run(run, []),
  });
  return results.map((slot) => viewOf(trace, slot));
}

function loop([limit, condition, ...carried]: readonly View[], node: Node, scope: Scope): View[] {
  const { trace } = scope;
  const body = node.attributes.graph("body");
  const [counterDims, conditionDims] = body.inputs.slice(0, 2).map(({ dims }) => (dims?.length === 1 ? [1] : []));
  const isCounted = node.inputs[0]?.constant !== undefined;
  const stacked = node.outputs.at(carried.length);
  const count = stacked ? dimsOf(stacked)[0] : isCounted ? Math.max(knownNumbers(node, 0)[0], 0) : Infinity;
  const goesOn = (wish: View, trips: View): View =>
    limit && !isCounted
      ? binary("LogicalAnd", reshape(wish, []), binary("Less", trips, reshape(limit, [])))
      : reshape(wish, []);
  const yes = table(trace, "bool", conditionDims, [1]);
  const states = [goesOn(condition ?? yes, table(trace, "int32", [], [0])), ...carried];
  return repeat(trace, { count, states, isConditional: true, isLimited: true }, ([, ...current], trip) => {
    const [wish, ...results] = scope.call(body, [reshape(trip, counterDims), yes, ...current]);
    return [goesOn(wish, binary("Add", trip, 1)), ...results];
  }).slice(1);
}

function scan(inputs: readonly View[], node: Node, scope: Scope): View[] {
  const { attributes } = node;
  if (node.opset < 9) fail("UnsupportedOperator", "tfjs has no Scan over a batch.");
  const states = inputs.slice(0, inputs.length - attributes.int("num_scan_inputs"));
  const axisOf = (side: string, i: number, { dims }: View): number =>
    resolveAxis(attributes.ints(`scan_${side}_axes`, [])[i] ?? 0, dims.length);
  const directed = (side: string, i: number, view: View): View =>
    attributes.ints(`scan_${side}_directions`, [])[i] ? reverse(view, 0) : view;
  const sequences = inputs
    .slice(states.length)
    .map((view, i) => arranged(directed("input", i, moveAxis(view, axisOf("input", i, view), 0))));
  const results = repeat(scope.trace, { count: sequences[0].dims[0], states, isLimited: true }, (current, trip) =>
    scope.call(attributes.graph("body"), [...current, ...sequences.map((sequence) => itemAt(sequence, trip))]),
  );
  const stacks = results.splice(states.length);
  return [
    ...results,
    ...stacks.map((stack, i) => moveAxis(directed("output", i, stack), 0, axisOf("output", i, stack))),
  ];
}

export const control: Translations = { If: branch, Loop: loop, Scan: scan };
