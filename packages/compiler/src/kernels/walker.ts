import { advance } from "../ir/primitives.ts";
import type { RoutineBuilder } from "../ir/routine.ts";
import { type Address, int, type Name, type Pointer } from "../ir/values.ts";
import { elementBytes } from "../program/region.ts";
import { strideOf, type View } from "../program/view.ts";
import { type Position, type Run, strideAlong } from "../tiling/runs.ts";

function movementKey(view: View): string {
  return `${view.region.id}+${view.advance ?? 0}+${view.bandStrides}/${view.dims.map((_, axis) => strideOf(view, axis))}`;
}

/** One view for each pointer that a kernel needs. Views that move together share the pointer of the lowest. */
export function pointerViews(views: readonly View[]): View[] {
  const lowest = new Map<string, View>();
  for (const view of views) {
    const key = movementKey(view);
    if (view.offset < (lowest.get(key)?.offset ?? Infinity)) lowest.set(key, view);
  }
  return [...lowest.values()];
}

export function bytesTo(view: View, position: Position): number {
  const elements = position.reduce((sum, [axis, steps]) => sum + steps * strideAlong(view, axis), 0);
  return elements * elementBytes(view.region.dtype);
}

/** Writes loops that move a routine's pointer parameters through their views. */
export class Walker {
  readonly #code: RoutineBuilder;
  readonly #parameters: readonly Name<"pointer">[];
  readonly #pointers: readonly View[];
  readonly #indexByKey: Map<string, number>;
  readonly #indexByView = new Map<View, number>();

  constructor(code: RoutineBuilder, parameters: readonly Name<"pointer">[], pointers: readonly View[]) {
    this.#code = code;
    this.#parameters = parameters;
    this.#pointers = pointers;
    this.#indexByKey = new Map(pointers.map((view, index) => [movementKey(view), index]));
  }

  address(view: View, position: Position): Address {
    const index = this.#indexByView.get(view) ?? this.#indexByKey.get(movementKey(view)) ?? -1;
    this.#indexByView.set(view, index);
    const past = (view.offset - this.#pointers[index].offset) * elementBytes(view.region.dtype);
    return { pointer: this.#parameters[index], offset: past + bytesTo(view, position) };
  }

  /** The arguments for another routine over the same pointers. */
  pointersAt(position: Position): Pointer[] {
    return this.#pointers.map((view, index) => advance(this.#parameters[index], bytesTo(view, position)));
  }

  /** Runs `body` `count` times, `step` positions apart, and then puts the pointers back. */
  loop(axis: number, count: number, step: number, body: () => void): void {
    if (count === 1) body();
    if (count <= 1) return;
    this.#code.repeat(int(count), () => {
      body();
      this.#move(axis, step);
    });
    this.#move(axis, -count * step);
  }

  nest(runs: readonly Run[], body: () => void): void {
    if (runs.length === 0) body();
    else this.loop(runs[0].axis, runs[0].size, 1, () => this.nest(runs.slice(1), body));
  }

  /** Covers a run in chunks. `body` is written once for the whole chunks and once for what is left. */
  chunks({ axis, size }: Run, chunk: number, body: (start: number, length: number) => void): void {
    const whole = Math.floor(size / chunk);
    this.loop(axis, whole, chunk, () => body(0, chunk));
    if (size % chunk > 0) body(whole * chunk, size % chunk);
  }

  #move(axis: number, steps: number): void {
    for (const [index, moved] of this.pointersAt([[axis, steps]]).entries())
      if (moved !== this.#parameters[index]) this.#code.set(this.#parameters[index], moved);
  }
}
