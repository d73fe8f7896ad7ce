import { fail, type Graph, type GraphValue, type Node, resolveAxis } from "@sardonyx/core/kit";
import { apply, literal, load } from "../program/expression.ts";
import { permute, pick, slice, type View } from "../program/view.ts";
import { dimsOf, dtypeOf, type Layout, type Translations } from "./layout.ts";
import { translateGraph } from "./translate.ts";

const rewritable = (layout: Layout, like: View): View =>
  layout.allocate(like.region.dtype, like.dims, undefined, { isRewritten: true });
const carry = (layout: Layout, start: View): View => layout.write(rewritable(layout, start), load(start));

function copyTo(layout: Layout, target: View, source: View): void {
  if (`${target.dims}` !== `${source.dims}`)
    fail(
      "UnsupportedOperator",
      `jit needs one size for a value in every branch and round, but has [${target.dims}] and [${source.dims}].`,
    );
  layout.write(target, load(source));
}

/** By way of copies, since one state's next value may be a view of another state. Fusion removes those it can. */
function updateStates(layout: Layout, states: readonly View[], next: readonly View[]): void {
  const copies = next.map((view) => layout.compute(view.dims, load(view)));
  for (const [i, state] of states.entries()) copyTo(layout, state, copies[i]);
}

/** The position of an axis that each round takes. */
function eachRound(view: View, axis: number, isReversed: boolean): View {
  const size = view.dims[axis];
  const directed = isReversed ? slice(view, axis, size - 1, size, -1) : view;
  return { ...pick(directed, axis, 0), advance: directed.strides[axis] };
}

const allocateFor = (layout: Layout, value: GraphValue): View => layout.allocate(dtypeOf(value), dimsOf(value));
const scalarOf = (view: View): View => permute(view, []);

function overrunFault(layout: Layout): number {
  const { loopTrips } = layout.options.limits;
  return layout.fault("LimitExceeded", [
    `the loops of one run take over the limit of ${loopTrips} trips. Raise limits.loopTrips to allow it.`,
  ]);
}

/** A subgraph with a shape error raises it when it runs, and gives nothing. */
function repeatBody(
  layout: Layout,
  body: Graph,
  header: { count: number; condition?: View | undefined; overrun?: number },
  write: () => void,
): void {
  const error = body.nodes.find(({ fault }) => fault !== undefined)?.fault;
  if (error === undefined) layout.repeat(header, write);
  else
    layout.repeat(
      { ...header, count: Math.min(header.count, 1), fault: layout.fault(error.code, [error.message]) },
      () => {},
    );
}

function ifOf(layout: Layout, { inputs, outputs, attributes }: Node): View[] {
  const results = outputs.map((output) => allocateFor(layout, output));
  const condition = scalarOf(layout.view(inputs[0]));
  for (const [name, taken] of [
    ["then_branch", condition],
    ["else_branch", layout.compute([], apply("Not", load(condition)))],
  ] as const) {
    const branch = attributes.graph(name);
    repeatBody(layout, branch, { count: 1, condition: taken }, () => {
      for (const [i, view] of translateGraph(layout, branch, []).entries()) copyTo(layout, results[i], view);
    });
  }
  return results;
}

function loopOf(layout: Layout, { inputs: [limit, start, ...firsts], outputs, attributes }: Node): View[] {
  const body = attributes.graph("body");
  const states = firsts.map((first) => carry(layout, layout.view(first)));
  const stacks = outputs.slice(states.length).map((output) => allocateFor(layout, output));
  const [round, goesOn] = [
    layout.table("int64", [], [0]),
    start ? scalarOf(layout.view(start)) : layout.table("bool", [], [1]),
  ].map((first) => carry(layout, first));
  const condition = rewritable(layout, goesOn);
  const decide = (): void => {
    const isWithinLimit = limit ? apply("Less", load(round), layout.term(limit, [], scalarOf)) : literal("bool", 1);
    layout.write(condition, apply("And", isWithinLimit, load(goesOn)));
  };
  decide();
  repeatBody(layout, body, { count: stacks[0]?.dims[0] ?? Infinity, condition, overrun: overrunFault(layout) }, () => {
    const counters = [round, goesOn].map((view, i) => layout.reshape(view, body.inputs[i].dims?.map(() => 1) ?? []));
    const [wish, ...results] = translateGraph(layout, body, [...counters, ...states]);
    for (const [i, stack] of stacks.entries()) copyTo(layout, eachRound(stack, 0, false), results[states.length + i]);
    updateStates(layout, [goesOn, ...states], [scalarOf(wish), ...results.slice(0, states.length)]);
    layout.write(round, apply("Add", load(round), 1));
    decide();
  });
  return [...states, ...stacks];
}

function scanOf(layout: Layout, { inputs, outputs, attributes }: Node): View[] {
  const body = attributes.graph("body");
  const stateCount = inputs.length - attributes.int("num_scan_inputs");
  const states = inputs.slice(0, stateCount).map((first) => carry(layout, layout.view(first)));
  const sequences = inputs.slice(stateCount).map((input) => layout.view(input));
  const stacks = outputs.slice(stateCount).map((output) => allocateFor(layout, output));
  const axisOf = (side: string, view: View, i: number): number =>
    resolveAxis(attributes.ints(`scan_${side}_axes`, [])[i] ?? 0, view.dims.length);
  const stepping = (side: string, view: View, i: number): View =>
    eachRound(view, axisOf(side, view, i), attributes.ints(`scan_${side}_directions`, [])[i] === 1);
  repeatBody(
    layout,
    body,
    { count: sequences[0].dims[axisOf("input", sequences[0], 0)], overrun: overrunFault(layout) },
    () => {
      // A view advances with the innermost repeated step only, and the body may hold another.
      const items = sequences
        .map((view, i) => stepping("input", view, i))
        .map((item) => layout.compute(item.dims, load(item)));
      const results = translateGraph(layout, body, [...states, ...items]);
      for (const [i, stack] of stacks.entries()) copyTo(layout, stepping("output", stack, i), results[stateCount + i]);
      updateStates(layout, states, results.slice(0, stateCount));
    },
  );
  return [...states, ...stacks];
}

export const translations: Translations = { If: ifOf, Loop: loopOf, Scan: scanOf };
