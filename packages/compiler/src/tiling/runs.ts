import { range } from "@sardonyx/core/kit";
import { strideOf, type View } from "../program/view.ts";

/** Steps along some axes, from wherever the enclosing loops have got to. */
export type Position = readonly (readonly [axis: number, steps: number])[];

/** One loop: `size` steps along `axis`, which may run on through the outer axes that were merged into it. */
export interface Run {
  readonly axis: number;
  readonly size: number;
}

/** A view stands still along axes that it lacks. */
export function strideAlong(view: View, axis: number): number {
  return axis < 0 || axis >= view.dims.length ? 0 : strideOf(view, axis);
}

/** The fewest loops that cover `axes`, which are listed outermost first. */
export function runsOf(dims: readonly number[], axes: readonly number[], views: readonly View[]): Run[] {
  const runs: Run[] = [];
  for (const axis of axes) {
    const size = dims[axis];
    if (size === 1) continue;
    const outer = runs.at(-1);
    if (outer && views.every((view) => strideAlong(view, outer.axis) === strideAlong(view, axis) * size)) {
      runs[runs.length - 1] = { axis, size: outer.size * size };
    } else runs.push({ axis, size });
  }
  return runs;
}

/** Every position of a nest of loops, for code that unrolls it. */
export function positionsOf(runs: readonly Run[]): Position[] {
  return runs.reduce<Position[]>(
    (outer, { axis, size }) =>
      outer.flatMap((position) => range(size).map((step): Position => [...position, [axis, step]])),
    [[]],
  );
}

/** How many of the innermost runs can be unrolled whole into at most `most` copies of a body. */
export function unrollable(runs: readonly Run[], most: number): number {
  const copies = (count: number): number => runs.slice(runs.length - count).reduce((all, { size }) => all * size, 1);
  return range(runs.length + 1).findLast((count) => copies(count) <= most) ?? 0;
}

/** The run along which vectors cost least, counting loads that go lane by lane and lanes left idle. */
export function cheapestVectorRun(
  runs: readonly Run[],
  views: readonly View[],
  lanes: number,
  operations: number,
  extra: (run: Run) => number = () => 0,
): Run | undefined {
  const cost = (run: Run): number => {
    const accesses = views.reduce(
      (sum, view) => sum + ([0, 1].includes(strideAlong(view, run.axis)) ? 1 : Math.min(lanes, run.size) + 1),
      0,
    );
    return ((accesses + operations) * Math.ceil(run.size / lanes) + extra(run)) / run.size;
  };
  return runs.reduce<Run | undefined>((best, run) => (best && cost(best) < cost(run) ? best : run), undefined);
}
