import { type Graph, type GraphValue, isFixed, type Node, range, resolveAxis, SardonyxError } from "@sardonyx/core/kit";
import { apply, literal, load } from "../program/expression.ts";
import type { RepeatStep } from "../program/steps.ts";
import { permute, pick, reversed, type View } from "../program/view.ts";
import { isVariable, phaseOf, type Size, type Sizes, sameSizes } from "../sizes/size.ts";
import { type Block, dtypeOf, type Layout, needsFixed, type Translations } from "./layout.ts";
import type { BodyPhases } from "./open/host-steps.ts";
import { translateGraph } from "./translate.ts";

type Header = Pick<RepeatStep, "count" | "condition" | "overrun">;

/** A branch or a loop's body. One that has a shape error raises it when it runs, and gives nothing. */
interface Body extends BodyPhases {
  readonly block: Block;
  readonly results: readonly View[];
  readonly error?: SardonyxError;
}

function translateBody(layout: Layout, graph: Graph, inputs: () => readonly View[]): Body {
  const block: Block = { steps: [], copies: new Map() };
  const failed = (error: SardonyxError): Body => ({
    block: { ...block, steps: [] },
    inner: Infinity,
    changing: Infinity,
    results: [],
    error,
  });
  const fault = graph.nodes.find((node) => node.fault !== undefined)?.fault;
  if (fault !== undefined) return failed(fault);
  const translate = (phase: number): Body => ({
    block,
    inner: phase,
    changing: phase,
    results: translateGraph(layout, graph, inputs()),
  });
  try {
    return layout.within(block, () => layout.sizer?.inScope(translate) ?? translate(Infinity));
  } catch (error) {
    if (error instanceof SardonyxError && error.code === "DimensionMismatch") return failed(error);
    throw error;
  }
}

function repeatBody(layout: Layout, { block, error }: Body, header: Header): void {
  layout.repeat(
    error ? { ...header, fault: layout.fault(error.code, [error.message]), overrun: overrunFault(layout) } : header,
    block,
  );
}

function overrunFault(layout: Layout): number {
  const { loopTrips } = layout.options.limits;
  return layout.fault("LimitExceeded", [
    `the loops of one run take over the limit of ${loopTrips} trips. Raise limits.loopTrips to allow it.`,
  ]);
}

const isOuter = ({ changing }: Body, size: Size): boolean => phaseOf(size) < changing;

function checkRank(a: View, b: View): void {
  if (a.dims.length !== b.dims.length) needsFixed("one rank for a value in every branch and round");
}

/** Stands for what a body that cannot run would give. */
function placeholder(layout: Layout, value: GraphValue): View {
  const dims = value.dims?.map((dim) => (typeof dim === "number" ? dim : 0));
  return layout.allocate(dtypeOf(value), dims ?? needsFixed("the rank of its outputs"));
}

function ifOf(layout: Layout, node: Node): View[] {
  const { inputs, outputs, attributes } = node;
  const condition = layout.scalar(layout.view(inputs[0]));
  const graphs = [attributes.graph("then_branch"), attributes.graph("else_branch")];
  const chosen = layout.sizer?.decide(node, condition);
  if (chosen !== undefined) {
    const graph = graphs[Number(!chosen)];
    const fault = graph.nodes.find((each) => each.fault !== undefined)?.fault;
    if (fault !== undefined) throw fault;
    return translateGraph(layout, graph, []);
  }
  const conditions = [condition, layout.compute([], apply("Not", load(condition)))];
  const branches = graphs.map((graph) => translateBody(layout, graph, () => []));
  const working = branches.filter(({ error }) => error === undefined);
  const [first, second = first] = working;
  const dims = (first?.results ?? []).map((view, i) => {
    checkRank(view, second.results[i]);
    return view.dims.map((size, axis) =>
      size === second.results[i].dims[axis] && isOuter(first, size) ? size : undefined,
    );
  });
  const joined = first && joinOf(layout, first.results, dims);
  for (const { block, results } of working) layout.within(block, () => joined.assign(results));
  for (const [i, branch] of branches.entries()) repeatBody(layout, branch, { count: 1, condition: conditions[i] });
  return joined?.views ?? outputs.map((output) => placeholder(layout, output));
}

/** Values that are given in more than one place. A size that is `undefined` may differ from place to place. */
interface Join {
  readonly views: View[];
  assign(sources: readonly View[]): void;
}

function joinOf(
  layout: Layout,
  likes: readonly View[],
  dims: readonly (readonly (Size | undefined)[])[],
  isRewritten = false,
): Join {
  const varying = range(likes.length).filter((i) => dims[i].includes(undefined));
  const among = <Item>(items: readonly Item[]): Item[] => varying.map((i) => items[i]);
  const rebound = varying.length > 0 ? layout.open.rebindable(among(likes), among(dims)) : undefined;
  const views = likes.map(
    ({ region }, i) =>
      rebound?.views[varying.indexOf(i)] ?? layout.allocate(region.dtype, dims[i] as Sizes, undefined, { isRewritten }),
  );
  const assign = (sources: readonly View[]): void => {
    for (const [i, view] of views.entries()) if (!varying.includes(i)) layout.sizer?.unfollowed(view);
    for (const [i, view] of views.entries()) if (!varying.includes(i)) layout.write(view, load(sources[i]));
    rebound?.assign(among(sources));
  };
  return { views, assign };
}

/** The position of an axis that each round takes. */
function eachRound(view: View, axis: number): View {
  return { ...pick(view, axis, 0), advance: view.strides[axis] };
}

/** Gathers what a body gives in each round. The function that it gives is called after the loop, for `[rounds, ...item]`. */
function stack(
  layout: Layout,
  body: Body,
  item: View | undefined,
  like: GraphValue,
  count: Size | undefined,
): () => View {
  if (item === undefined) return () => placeholder(layout, like);
  if (count === undefined || !item.dims.every((size) => isOuter(body, size)))
    return layout.open.collect(body.block, body, item);
  const all = layout.allocate(item.region.dtype, [count, ...item.dims]);
  layout.within(body.block, () => layout.write(eachRound(all, 0), load(item)));
  return () => all;
}

interface Recurrence {
  readonly body: Body;
  readonly states: Join;
}

/** Translates a body until it is known which sizes of its states change. Those are then bound anew in each round. */
function recurrenceOf(
  layout: Layout,
  graph: Graph,
  firsts: readonly View[],
  firstResult: number,
  inputsFor: (states: readonly View[]) => readonly View[],
): Recurrence {
  const { steps } = layout.block;
  const start = steps.length;
  for (let dims: (Size | undefined)[][] = firsts.map((first) => [...first.dims]); ; steps.length = start) {
    const states = joinOf(layout, firsts, dims, true);
    states.assign(firsts);
    const body = translateBody(layout, graph, () => inputsFor(states.views));
    const nexts = body.results.slice(firstResult, firstResult + firsts.length);
    for (const [i, next] of nexts.entries()) checkRank(next, firsts[i]);
    const stable = dims.map((sizes, i) =>
      sizes.map((size, axis) => (size === (nexts[i]?.dims[axis] ?? size) ? size : undefined)),
    );
    if (stable.every((sizes, i) => sameSizes(sizes as Sizes, dims[i] as Sizes))) {
      const changing = states.views.flatMap((view, i) => view.dims.filter((_, axis) => dims[i][axis] === undefined));
      return { body: { ...body, changing: Math.min(body.inner, ...changing.map(phaseOf)) }, states };
    }
    dims = stable;
  }
}

/** By way of copies, since one state's next value may be a view of another state. Fusion removes those it can. */
const copied = (layout: Layout, views: readonly View[]): View[] =>
  views.map((view) => layout.compute(view.dims, load(view)));

function loopOf(layout: Layout, { inputs: [limit, start, ...firsts], outputs, attributes }: Node): View[] {
  const graph = attributes.graph("body");
  const rewritable = (like: View): View => layout.allocate(like.region.dtype, [], undefined, { isRewritten: true });
  const [round, goesOn] = [
    layout.table("int64", [], [0]),
    start ? layout.scalar(layout.view(start)) : layout.table("bool", [], [1]),
  ].map((first) => layout.write(rewritable(first), load(first)));
  const condition = rewritable(goesOn);
  const decide = (): void => {
    const isWithinLimit = limit
      ? apply("Less", load(round), layout.term(limit, [], layout.scalar))
      : literal("bool", 1);
    layout.write(condition, apply("And", isWithinLimit, load(goesOn)));
  };
  decide();
  const counters = [round, goesOn].map((view, i) => layout.reshape(view, graph.inputs[i].dims?.map(() => 1) ?? []));
  const views = firsts.map((first) => layout.view(first));
  const { body, states } = recurrenceOf(layout, graph, views, 1, (carried) => [...counters, ...carried]);
  const [wish, ...results] = body.results;
  const stacked = outputs.slice(firsts.length);
  const trips = stacked[0]?.dims?.slice(0, 1);
  const count = isFixed(trips) ? trips[0] : undefined;
  const stacks = stacked.map((output, i) => stack(layout, body, results[firsts.length + i], output, count));
  if (body.error === undefined) {
    layout.within(body.block, () => {
      const [wished, ...nexts] = copied(layout, [layout.scalar(wish), ...results.slice(0, firsts.length)]);
      layout.write(goesOn, load(wished));
      states.assign(nexts);
      layout.write(round, apply("Add", load(round), 1));
      decide();
    });
  }
  repeatBody(layout, body, { count: count ?? Infinity, condition, overrun: overrunFault(layout) });
  layout.sizer?.settle(states.views);
  return [...states.views, ...stacks.map((finish) => finish())];
}

function scanOf(layout: Layout, { inputs, outputs, attributes }: Node): View[] {
  const stateCount = inputs.length - attributes.int("num_scan_inputs");
  const views = inputs.map((input) => layout.view(input));
  const axisOf = (side: string, view: View, i: number): number =>
    resolveAxis(attributes.ints(`scan_${side}_axes`, [])[i] ?? 0, view.dims.length);
  const directed = (side: string, view: View, axis: number, i: number): View =>
    attributes.ints(`scan_${side}_directions`, [])[i] === 1 ? reversed(view, axis) : view;
  const given = views.slice(stateCount);
  const lengths = given.map((view, i) => view.dims[axisOf("input", view, i)]);
  const count = lengths.find((length) => !isVariable(length)) ?? lengths[0];
  const items = given.map((view, i) => {
    const axis = axisOf("input", view, i);
    return eachRound(directed("input", layout.fit(view, view.dims.with(axis, count)), axis, i), axis);
  });
  // A view advances with the innermost repeated step only, and the body may hold another.
  const inputsFor = (carried: readonly View[]): View[] => [...carried, ...copied(layout, items)];
  const { body, states } = recurrenceOf(layout, attributes.graph("body"), views.slice(0, stateCount), 0, inputsFor);
  const stacks = outputs
    .slice(stateCount)
    .map((output, i) => stack(layout, body, body.results[stateCount + i], output, count));
  if (body.error === undefined)
    layout.within(body.block, () => states.assign(copied(layout, body.results.slice(0, stateCount))));
  repeatBody(layout, body, { count, overrun: overrunFault(layout) });
  layout.sizer?.settle(states.views);
  const placed = (all: View, i: number): View => {
    const order = range(all.dims.length - 1, 1).toSpliced(axisOf("output", all, i), 0, 0);
    return body.error ? all : permute(directed("output", all, 0, i), order);
  };
  return [...states.views, ...stacks.map((finish, i) => placed(finish(), i))];
}

export const translations: Translations = { If: ifOf, Loop: loopOf, Scan: scanOf };
