import { range } from "@sardonyx/core/kit";
import type { Position, Run } from "../tiling/runs.ts";
import type { Emitter } from "./emitter.ts";

/** Where one vector lies: `count` neighbours along `axis`, from `position` on. Its other lanes hold anything. */
export interface Site {
  readonly position: Position;
  readonly axis: number;
  readonly count: number;
}

/** What a wide vector leaves over of a variable length goes this many at a time, before it goes one by one. */
const FEW_LANES = 4;

export const scalarSite: Site = { position: [], axis: -1, count: 1 };

export function movedSite(site: Site, by: Position): Site {
  return { ...site, position: [...site.position, ...by] };
}

/** The vectors that cover `length` positions of an axis. */
export function sitesAlong(axis: number, start: number, length: number, lanes: number): Site[] {
  return range(Math.ceil(length / lanes)).map((i) => ({
    position: [[axis, start + i * lanes]],
    axis,
    count: Math.min(lanes, length - i * lanes),
  }));
}

/** Writes a nest of loops, in which `vector`, if it is one of them, goes `slots` vectors at a time. */
export function walkSites(
  emit: Emitter,
  runs: readonly Run[],
  vector: Run | undefined,
  slots: number,
  outer: readonly Site[],
  body: (sites: readonly Site[]) => void,
): void {
  const { walker, lanes } = emit;
  const at = vector === undefined ? -1 : runs.indexOf(vector);
  if (at < 0) {
    walker.nest(runs, () => body(outer));
    return;
  }
  walker.nest(runs.slice(0, at), () =>
    walker.chunks(
      runs[at],
      lanes * slots,
      (start, length) => walker.nest(runs.slice(at + 1), () => body(sitesAlong(runs[at].axis, start, length, lanes))),
      lanes > FEW_LANES ? [lanes, FEW_LANES, 1] : [lanes, 1],
    ),
  );
}
