import {
  costOf,
  type Expression,
  hasWideValues,
  mapViews,
  nodesOf,
  rewrite,
  shareEqualNodes,
} from "../program/expression.ts";
import type { Region } from "../program/region.ts";
import type { Schedule, TimedStep } from "../program/schedule.ts";
import { isKernel, type KernelStep, readsOf } from "../program/steps.ts";
import { coversRegion, isBroadcast, type View, viewKey } from "../program/view.ts";
import { countOf, estimateOf, minus, times } from "../sizes/size.ts";
import { composeView, ifComposable } from "./compose.ts";

/** Larger expressions run out of registers, and take long to compile. */
const MOST_NODES = 72;
/** Each step that writes a part of the operand gets its own copy of the code. */
const MOST_PUSHED_COPIES = 16;

/** Changes the schedule so that `consumer` no longer reads `region`, or does nothing. It gives the steps that it made. */
export type Fusion = (schedule: Schedule, consumer: TimedStep, region: Region) => TimedStep[] | undefined;

const isLoadOf = (node: Expression, region: Region): node is Expression & { kind: "load" } =>
  node.kind === "load" && node.view.region === region;

/** Whether joining `step` would halve the lanes that `other` works on. */
const isWider = (step: KernelStep, other: KernelStep): boolean =>
  hasWideValues(step.value) && !hasWideValues(other.value);

/** The distinct views through which a step reads a region, if it is the only reader and only loads from it. */
function soleLoads(schedule: Schedule, { step }: TimedStep, region: Region): View[] | undefined {
  if (!isKernel(step) || !schedule.owns(region) || schedule.isRewritten(region) || schedule.readers(region).size > 1)
    return undefined;
  const loads = nodesOf(step.value).filter((node) => isLoadOf(node, region));
  if (loads.length !== readsOf(step).filter((view) => view.region === region).length) return undefined;
  return [...new Map(loads.map(({ view }) => [viewKey(view), view])).values()];
}

function substitute(value: Expression, region: Region, replacement: (view: View) => Expression): Expression {
  return shareEqualNodes(rewrite(value, (node) => (isLoadOf(node, region) ? replacement(node.view) : node)));
}

function commit(
  schedule: Schedule,
  consumer: TimedStep,
  producers: readonly TimedStep[],
  merged: readonly (KernelStep | undefined)[],
): TimedStep[] | undefined {
  const steps = merged.filter((step) => step !== undefined);
  if (steps.length < producers.length || steps.some(({ value }) => nodesOf(value).length > MOST_NODES))
    return undefined;
  if (!producers.every((producer) => schedule.canWait(producer, consumer.time))) return undefined;
  for (const entry of [consumer, ...producers]) schedule.remove(entry);
  return steps.map((step, i) =>
    schedule.add({ ...step, nodes: [...new Set([...producers[i].step.nodes, ...consumer.step.nodes])] }, consumer.time),
  );
}

/** A step computes what it needs of an elementwise producer itself, unless that would compute anything twice. */
export const inlineProducer: Fusion = (schedule, consumer, region) => {
  const loads = soleLoads(schedule, consumer, region);
  const [producer, another] = schedule.writers(region);
  const [{ step }, made] = [consumer, producer?.step];
  if (
    !loads ||
    another ||
    !isKernel(step) ||
    made?.kind !== "map" ||
    made.reduced.length > 0 ||
    !coversRegion(made.output)
  )
    return undefined;
  const isRepeated = estimateOf(minus(times(countOf(step.output.dims), loads.length), region.length)) > 0;
  if (isRepeated && (costOf(made.value) > 0 || made.value.kind === "gather")) return undefined;
  if (isWider(made, step) && (step.kind !== "map" || step.reduced.length > 0)) return undefined;
  const composed = loads.map((view) =>
    ifComposable(
      (each) => composeView(view, made.output, each),
      (change) => mapViews(made.value, change),
    ),
  );
  if (composed.includes(undefined)) return undefined;
  const keys = loads.map(viewKey);
  return commit(
    schedule,
    consumer,
    [producer],
    [{ ...step, value: substitute(step.value, region, (view) => composed[keys.indexOf(viewKey(view))] ?? made.value) }],
  );
};

/** A step takes over a reduction along its own axes, which is how the parts of a norm or a softmax become one kernel. */
export const absorbReduction: Fusion = (schedule, consumer, region) => {
  const loads = soleLoads(schedule, consumer, region);
  const [producer, another] = schedule.writers(region);
  const [{ step }, made] = [consumer, producer?.step];
  if (
    loads?.length !== 1 ||
    another ||
    step.kind !== "map" ||
    made?.kind !== "map" ||
    viewKey(loads[0]) !== viewKey(made.output)
  )
    return undefined;
  const isAlike = made.reduced.length > 0 && (step.reduced.length === 0 || `${step.reduced}` === `${made.reduced}`);
  if (!isAlike || hasWideValues(made.value) !== hasWideValues(step.value)) return undefined;
  return commit(
    schedule,
    consumer,
    [producer],
    [{ ...step, reduced: made.reduced, value: substitute(step.value, region, () => made.value) }],
  );
};

/** An elementwise step becomes the end of each step that writes its operand, such as a product. */
export const pushIntoProducers: Fusion = (schedule, consumer, region) => {
  const loads = soleLoads(schedule, consumer, region);
  const { step } = consumer;
  if (
    loads?.length !== 1 ||
    step.kind !== "map" ||
    step.reduced.length > 0 ||
    schedule.writers(region).size > MOST_PUSHED_COPIES
  )
    return undefined;
  const [key] = loads;
  if (!coversRegion(key) || isBroadcast(key)) return undefined;
  const producers = [...schedule.writers(region)];
  const merged = producers.map(({ step: made }) => {
    if (!isKernel(made) || made.kind === "scatter" || isWider(step, made)) return undefined;
    return ifComposable(
      (view) => composeView(made.output, key, view),
      (change): KernelStep => ({
        ...made,
        output: change(step.output),
        value: substitute(mapViews(step.value, change), region, () => made.value),
      }),
    );
  });
  return producers.length === 0 ? undefined : commit(schedule, consumer, producers, merged);
};
