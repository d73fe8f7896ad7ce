import { range } from "@sardonyx/core/kit";
import { strideOf, typicalCount, type View } from "../program/view.ts";
import type { Size, Sizes } from "../sizes/size.ts";
import { isVariable, times } from "../sizes/size.ts";

/** Steps along some axes, from wherever the enclosing loops have got to. */
export type Position = readonly (readonly [axis: number, steps: Size])[];

/** One loop: `size` steps along `axis`, which may run on through the outer axes that were merged into it. */
export interface Run {
  readonly axis: number;
  readonly size: Size;
}

export const typicalLength = ({ size }: Run): number => typicalCount([size]);

/** A view stands still along axes that it lacks. */
export function strideAlong(view: View, axis: number): Size {
  return axis < 0 || axis >= view.dims.length ? 0 : strideOf(view, axis);
}

/** The fewest loops that cover `axes`, which are listed outermost first. */
export function runsOf(dims: Sizes, axes: readonly number[], views: readonly View[]): Run[] {
  const runs: Run[] = [];
  for (const axis of axes) {
    const size = dims[axis];
    if (size === 1) continue;
    const outer = runs.at(-1);
    if (outer && views.every((view) => strideAlong(view, outer.axis) === times(strideAlong(view, axis), size))) {
      runs[runs.length - 1] = { axis, size: times(outer.size, size) };
    } else runs.push({ axis, size });
  }
  return runs;
}

/** Every position of a nest of loops, for code that unrolls it. No run is a variable. */
export function positionsOf(runs: readonly Run[]): Position[] {
  return runs.reduce<Position[]>(
    (outer, { axis, size }) =>
      outer.flatMap((position) => range(size as number).map((step): Position => [...position, [axis, step]])),
    [[]],
  );
}

/** How many of the innermost runs can be unrolled whole into at most `most` copies of a body. */
export function unrollable(runs: readonly Run[], most: number): number {
  const copies = (count: number): number =>
    runs.slice(runs.length - count).reduce((all, { size }) => all * (isVariable(size) ? Infinity : size), 1);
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
    const size = typicalLength(run);
    const isWhole = (stride: Size): boolean => stride === 0 || stride === 1;
    const accesses = views.reduce(
      (sum, view) => sum + (isWhole(strideAlong(view, run.axis)) ? 1 : Math.min(lanes, size) + 1),
      0,
    );
    return ((accesses + operations) * Math.ceil(size / lanes) + extra(run)) / size;
  };
  return runs.reduce<Run | undefined>((best, run) => (best && cost(best) < cost(run) ? best : run), undefined);
}
