import type { Int } from "../ir/index.ts";
import { loadScalar, pointerInto } from "../ir/index.ts";
import { advance } from "../ir/primitives.ts";
import type { RoutineBuilder } from "../ir/routine.ts";
import { type Address, int, type Name, type Pointer } from "../ir/values.ts";
import { elementBytes, sizesRegion } from "../program/region.ts";
import { strideOf, type View } from "../program/view.ts";
import type { Size } from "../sizes/size.ts";
import { constantOf, isAtLeast, isVariable, minus, plus, times } from "../sizes/size.ts";
import { type Position, type Run, strideAlong } from "../tiling/runs.ts";
import { descendingStrips } from "../tiling/strips.ts";

function movementKey(view: View): string {
  const start = minus(view.offset, constantOf(view.offset));
  return `${view.region.id}+${start}+${view.advance ?? 0}+${view.bandStrides}/${view.dims.map((_, axis) => strideOf(view, axis))}`;
}

/** One view for each pointer that a kernel needs. Views that move together share the pointer of the lowest. */
export function pointerViews(views: readonly View[]): View[] {
  const lowest = new Map<string, View>();
  for (const view of views) {
    const key = movementKey(view);
    if (constantOf(view.offset) < constantOf(lowest.get(key)?.offset ?? Infinity)) lowest.set(key, view);
  }
  return [...lowest.values()];
}

export function bytesTo(view: View, position: Position): Size {
  const elements = position.reduce<Size>((sum, [axis, steps]) => plus(sum, times(steps, strideAlong(view, axis))), 0);
  return times(elements, elementBytes(view.region.dtype));
}

/** A variable is read from its word. */
export function sizeValue(size: Size): Int {
  if (!isVariable(size)) return int(size);
  const offset = size.algebra.wordOf([size]) * elementBytes(sizesRegion.dtype);
  return loadScalar("int32", { pointer: pointerInto(sizesRegion, offset), offset: 0 }, "int32");
}

/** Writes loops that move a routine's pointer parameters through their views. */
export class Walker {
  readonly #code: RoutineBuilder;
  readonly #parameters: readonly Name<"pointer">[];
  readonly #pointers: readonly View[];
  readonly #indexByKey: Map<string, number>;
  readonly #sizes = new Map<Size, Int>();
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
    const past = times(minus(view.offset, this.#pointers[index].offset), elementBytes(view.region.dtype));
    return this.past({ pointer: this.#parameters[index], offset: 0 }, plus(past, bytesTo(view, position)));
  }

  past({ pointer, offset }: Address, bytes: Size): Address {
    // A pointer must not pass below 0 on its way.
    const fixed = isAtLeast(bytes, constantOf(bytes)) ? constantOf(bytes) : 0;
    return { pointer: this.#advanced(pointer, minus(bytes, fixed)), offset: offset + fixed };
  }

  /** Each variable is read once, when the routine starts. */
  size(size: Size): Int {
    if (!isVariable(size)) return int(size);
    const name = this.#sizes.get(size) ?? this.#code.letAtStart(sizeValue(size));
    this.#sizes.set(size, name);
    return name;
  }

  /** The arguments for another routine over the same pointers. */
  pointersAt(position: Position): Pointer[] {
    return this.#pointers.map((view, index) => this.#advanced(this.#parameters[index], bytesTo(view, position)));
  }

  /** Runs `body` `count` times, `step` positions apart, and then puts the pointers back. */
  loop(axis: number, count: Size, step: number, body: () => void): void {
    if (count === 1) body();
    if (!isVariable(count) && count <= 1) return;
    this.#code.repeat(this.size(count), () => {
      body();
      this.#move(axis, step);
    });
    this.#move(axis, times(count, -step));
  }

  nest(runs: readonly Run[], body: () => void): void {
    if (runs.length === 0) body();
    else this.loop(runs[0].axis, runs[0].size, 1, () => this.nest(runs.slice(1), body));
  }

  /**
   * Covers a run in chunks. `body` is written once for the whole chunks and once for what is left. What is left of a
   * variable goes in chunks of each of the `shorter` lengths in turn.
   */
  chunks(
    run: Run,
    chunk: number,
    body: (start: number, length: number) => void,
    shorter: readonly number[] = [1],
  ): void {
    const { axis, size } = run;
    if (isVariable(size)) {
      for (const { height, count } of descendingStrips(size, [chunk, ...shorter.filter((each) => each < chunk)])) {
        this.#code.repeat(this.size(count), () => {
          body(0, height);
          this.#move(axis, height);
        });
      }
      this.#move(axis, times(size, -1));
      return;
    }
    const whole = Math.floor(size / chunk);
    this.loop(axis, whole, chunk, () => body(0, chunk));
    if (size % chunk > 0) body(whole * chunk, size % chunk);
  }

  #advanced(pointer: Pointer, bytes: Size): Pointer {
    return advance(pointer, isVariable(bytes) ? this.size(bytes) : bytes);
  }

  #move(axis: number, steps: Size): void {
    for (const [index, moved] of this.pointersAt([[axis, steps]]).entries())
      if (moved !== this.#parameters[index]) this.#code.set(this.#parameters[index], moved);
  }
}
