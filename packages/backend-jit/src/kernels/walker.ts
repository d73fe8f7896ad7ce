import { range } from "@sardonyx/core/internal";
import { elementBytes } from "../program/region.ts";
import { strideOf, type View } from "../program/view.ts";
import type { I32 } from "../wasm/code.ts";
import type { FunctionBuilder } from "../wasm/function.ts";
import { type Address, i32, int } from "../wasm/instructions.ts";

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

/** Writes loops that move a function's pointer parameters through their views. */
export class Walker {
  readonly #fn: FunctionBuilder;
  readonly #pointers: readonly View[];
  readonly #indexByKey: Map<string, number>;
  readonly #indexByView = new Map<View, number>();

  constructor(fn: FunctionBuilder, pointers: readonly View[]) {
    this.#fn = fn;
    this.#pointers = pointers;
    this.#indexByKey = new Map(pointers.map((view, index) => [movementKey(view), index]));
  }

  address(view: View, position: Position): Address {
    const index = this.#indexByView.get(view) ?? this.#indexByKey.get(movementKey(view)) ?? -1;
    this.#indexByView.set(view, index);
    const past = (view.offset - this.#pointers[index].offset) * elementBytes(view.region.dtype);
    return { pointer: this.#fn.parameters[index], offset: past + bytesTo(view, position) };
  }

  /** The arguments for another function over the same pointers. */
  pointersAt(position: Position): I32[] {
    return this.#pointers.map((view, index) => {
      const bytes = bytesTo(view, position);
      return bytes === 0 ? this.#fn.parameters[index] : i32.add(this.#fn.parameters[index], int(bytes));
    });
  }

  /** Runs `body` `count` times, `step` positions apart, and then puts the pointers back. */
  loop(axis: number, count: number, step: number, body: () => void): void {
    if (count === 1) body();
    if (count <= 1) return;
    this.#fn.repeat(int(count), () => {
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
    for (const [index, view] of this.#pointers.entries())
      this.#fn.increase(this.#fn.parameters[index], bytesTo(view, [[axis, steps]]));
  }
}
