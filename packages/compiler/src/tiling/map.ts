import { costOf, viewsIn } from "../program/expression.ts";
import type { MapStep } from "../program/steps.ts";
import { axisOrder, footprint, typicalCount } from "../program/view.ts";
import { cheapestVectorRun, type Run, runsOf, strideAlong, typicalLength } from "./runs.ts";

/** A row is what the reduced axes span at one position of the kept ones. */
export interface MapPlan {
  readonly kept: readonly Run[];
  readonly reduced: readonly Run[];
  readonly vector: Run | undefined;
  /** How many vectors one round of a loop works on. */
  readonly slots: number;
}

/** The cost of folding a vector's lanes into one. */
const LANE_FOLD_COST = 10;
/** Up to this cost the loop's own instructions would show, unless a round takes several vectors. */
const MOST_LIGHT_COST = 8;
/** A fold waits for the term before it, so up to this cost a reduction needs several going at once. */
const MOST_LIGHT_REDUCTION_COST = 32;
/** Past this cost one vector keeps the processor busy, and a second would only run out of registers. */
const MOST_PAIRED_COST = 64;
const MOST_SLOTS = 4;

function slotsFor(cost: number, reduces: boolean): number {
  if (cost <= (reduces ? MOST_LIGHT_REDUCTION_COST : MOST_LIGHT_COST)) return MOST_SLOTS;
  return cost <= MOST_PAIRED_COST ? 2 : 1;
}

export function planMap(step: MapStep, lanes: number): MapPlan {
  const views = [step.output, ...viewsIn(step.value)];
  const largest = views.reduce((best, view) => (footprint(view) > footprint(best) ? view : best));
  const runs = (isReduced: boolean): Run[] =>
    runsOf(
      step.output.dims,
      axisOrder(largest).filter((axis) => step.reduced.includes(axis) === isReduced),
      views,
    );
  const [kept, reduced] = [runs(false), runs(true)];
  const cost = costOf(step.value);
  const rowLength = typicalCount(reduced.map(({ size }) => size));
  const swept =
    reduced.length === 0 ? views : views.filter((view) => reduced.some(({ axis }) => strideAlong(view, axis) !== 0));
  const vector = cheapestVectorRun([...kept, ...reduced], swept, lanes, cost, (run) =>
    reduced.includes(run) ? (LANE_FOLD_COST * typicalLength(run)) / rowLength : 0,
  );
  return { kept, reduced, vector, slots: slotsFor(cost, reduced.length > 0) };
}
