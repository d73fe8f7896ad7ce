import { type DType, dtypeInfo, range } from "@sardonyx/core/internal";
import { elementBytes } from "../program/region.ts";
import type { View } from "../program/view.ts";
import type { Vector } from "../wasm/code.ts";
import { type Address, i16x8, i32, i32x4, int, v128 } from "../wasm/instructions.ts";
import type { Emitter } from "./emitter.ts";
import { decode, encode } from "./narrow.ts";
import { type Position, type Run, strideAlong } from "./walker.ts";

/** Where one vector lies: `count` neighbours along `axis`, from `position` on. Its other lanes hold anything. */
export interface Site {
  readonly position: Position;
  readonly axis: number;
  readonly count: number;
}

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
    walker.chunks(runs[at], lanes * slots, (start, length) =>
      walker.nest(runs.slice(at + 1), () => body(sitesAlong(runs[at].axis, start, length, lanes))),
    ),
  );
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

const past = ({ pointer, offset }: Address, bytes: number): Address => ({ pointer, offset: offset + bytes });

function widen(emit: Emitter, dtype: DType, packed: Vector): Vector {
  const extend = dtypeInfo[dtype].kind === "int" ? "extendLowS" : "extendLowU";
  const width = elementBytes(dtype);
  return decode(emit, dtype, width >= 4 ? packed : i32x4[extend](width === 2 ? packed : i16x8[extend](packed)));
}

function loadEach(addresses: readonly Address[], width: number): Vector {
  return addresses
    .slice(1)
    .reduce((into, address, i) => v128.loadLane(address, width, into, i + 1), v128.loadSplat(addresses[0], width));
}

/** It may read up to 15 bytes past the view, for which the memory leaves room. */
function loadStrided(emit: Emitter, view: View, address: Address, { axis, count }: Site): Vector {
  const { dtype } = view.region;
  const width = elementBytes(dtype);
  const stride = count === 1 ? 0 : strideAlong(view, axis);
  if (stride === 1) return widen(emit, dtype, v128.load(address));
  return widen(
    emit,
    dtype,
    loadEach(
      range(stride === 0 ? 1 : count).map((lane) => past(address, lane * stride * width)),
      width,
    ),
  );
}

export function loadSite(emit: Emitter, view: View, site: Site): Vector {
  return loadStrided(emit, view, emit.walker.address(view, site.position), site);
}

/** The address of a view's element, moved on by the int32 that `offsets` holds there. */
export function displacedAddress(emit: Emitter, view: View, offsets: View, position: Position): Address {
  const { pointer, offset } = emit.walker.address(view, position);
  const bytes = i32.mul(i32.load(emit.walker.address(offsets, position)), int(elementBytes(view.region.dtype)));
  return { pointer: emit.fn.let(i32.add(i32.add(pointer, int(offset)), bytes)), offset: 0 };
}

export function gatherSite(emit: Emitter, view: View, offsets: View, site: Site): Vector {
  const { dtype } = view.region;
  if (strideAlong(offsets, site.axis) === 0)
    return loadStrided(emit, view, displacedAddress(emit, view, offsets, site.position), site);
  const addresses = range(site.count).map((lane) =>
    displacedAddress(emit, view, offsets, [...site.position, [site.axis, lane]]),
  );
  return widen(emit, dtype, loadEach(addresses, elementBytes(dtype)));
}

export function storeSite(
  emit: Emitter,
  view: View,
  site: Site,
  value: Vector,
  address: Address = emit.walker.address(view, site.position),
): void {
  const { fn } = emit;
  const { dtype } = view.region;
  const width = elementBytes(dtype);
  const stride = strideAlong(view, site.axis);
  const bits = fn.let(encode(emit, dtype, fn.let(value)));
  const packed =
    width >= 4
      ? bits
      : fn.let(
          v128.shuffle(
            bits,
            bits,
            width,
            range(4).map((lane) => (lane * 4) / width),
          ),
        );
  for (let lane = 0; lane < site.count; ) {
    const together = stride === 1 ? 2 ** Math.floor(Math.log2(site.count - lane)) : 1;
    const target = past(address, lane * stride * width);
    fn.do(
      together * width === 16
        ? v128.store(target, packed)
        : v128.storeLane(target, together * width, packed, lane / together),
    );
    lane += together;
  }
}
