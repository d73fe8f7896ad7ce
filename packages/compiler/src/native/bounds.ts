import { fail } from "@sardonyx/core/kit";
import { sizesRegion } from "../program/region.ts";
import { type BandStep, isKernel, type KernelStep, type Program, readsOf, type Step } from "../program/steps.ts";
import { staysWithin, type View } from "../program/view.ts";
import type { SizeOf } from "../sizes/phases.ts";
import { areFixed, minus, phaseOf, plus, type Size, type Sizes, times } from "../sizes/size.ts";

type Checked = Pick<Program, "steps" | "sizes">;

/** The elements at `start + Σ index * step`, with each index under its count. They must all be under `length`. */
interface Extent {
  readonly start: Size;
  readonly counts: Sizes;
  readonly steps: Sizes;
  readonly length: Size;
}

/** What moves the views of a step, beside their own axes. */
interface Surroundings {
  /** Of each repeated step that it is in, the innermost last. */
  readonly rounds: Sizes;
  /** For each cut, the first band that runs it and how many do. */
  readonly bands: readonly (readonly [first: Size, count: Size])[];
  readonly threads: number;
  /** The last phase that is sure to have begun. */
  readonly phase: number;
}

function extentOf(view: View, length: Size, { rounds, bands, threads }: Surroundings): Extent {
  const bandSteps = bands.map((_, cut) => view.bandStrides?.[cut] ?? 0);
  const moves = [
    ...view.dims.map((size, axis) => [size, view.strides[axis]]),
    ...rounds.map((count, i) => [count, i === rounds.length - 1 ? (view.advance ?? 0) : 0]),
    ...bands.map(([, count], cut) => [count, bandSteps[cut]]),
    [threads, view.threadStride ?? 0],
  ].filter(([count, step]) => count !== 1 && (step !== 0 || count !== Infinity));
  return {
    start: bands.reduce<Size>((start, [first], cut) => plus(start, times(first, bandSteps[cut])), view.offset),
    counts: moves.map(([count]) => count),
    steps: moves.map(([, step]) => step),
    length,
  };
}

function holds({ start, counts, steps, length }: Extent, sizeOf: SizeOf): boolean {
  let [least, most] = [sizeOf(start), sizeOf(start)];
  for (let i = 0; i < counts.length; i++) {
    const count = sizeOf(counts[i]);
    if (count <= 0) return true;
    const reach = (count - 1) * sizeOf(steps[i]);
    if (reach < 0) least += reach;
    else most += reach;
  }
  return least >= 0 && most < sizeOf(length);
}

function outside({ nodes }: Pick<Step, "nodes">): never {
  return fail("UnknownError", `The code for ${nodes.join(", ")} would reach outside its memory, so it was not run.`);
}

class BoundsChecker {
  readonly #program: Checked;
  readonly #seen = new Set<string>();
  /** For each phase, how many host steps came before the one that began it last. */
  readonly #beginnings = new Map<number, number>([[0, -1]]);
  #hostSteps = 0;

  constructor(program: Checked) {
    this.#program = program;
  }

  steps(steps: readonly Step[], outer: Surroundings, threads: number): void {
    let around = outer;
    for (const step of steps) {
      if (isKernel(step)) this.#kernel(step, around);
      else if (step.kind === "bands") this.#bands(step, { ...around, threads: step.isShared ? threads : 1 });
      else if (step.kind === "repeat") {
        if (step.condition) this.#check(step, extentOf(step.condition, step.condition.region.length, around), around);
        this.steps(step.body, { ...around, rounds: [...around.rounds, step.count] }, threads);
      } else if (step.phase !== undefined) {
        this.#beginnings.set(step.phase, this.#hostSteps++);
        around = { ...around, phase: step.phase };
      }
    }
  }

  #bands({ counts, body, lastBody }: BandStep, around: Surroundings): void {
    const [outer, last] = [counts.slice(0, -1).map((count) => [0, count] as const), counts[counts.length - 1]];
    const before = minus(last, 1);
    for (const step of body) this.#kernel(step, { ...around, bands: [...outer, [0, lastBody ? before : last]] });
    // The last band runs only if there is any.
    const rounds = [last, ...around.rounds, ...(around.rounds.length === 0 ? [1] : [])];
    for (const step of lastBody ?? []) this.#kernel(step, { ...around, rounds, bands: [...outer, [before, 1]] });
  }

  #kernel(step: KernelStep, around: Surroundings): void {
    for (const view of [step.output, ...readsOf(step)]) {
      const { region } = view;
      const length = region === sizesRegion ? (this.#program.sizes?.algebra.words.length ?? 0) : region.length;
      this.#check(step, extentOf(view, length, around), around);
    }
  }

  #check(step: Step, extent: Extent, around: Surroundings): void {
    const { start, counts, steps, length } = extent;
    const sizes = [start, ...counts, ...steps, length];
    if (areFixed(sizes)) {
      if (!holds(extent, Number)) outside(step);
      return;
    }
    const beginning = (phase: number): number => this.#beginnings.get(phase) ?? -1;
    const phase = sizes.map(phaseOf).reduce((a, b) => (beginning(b) > beginning(a) ? b : a), around.phase);
    const key = `${phase} ${sizes}`;
    if (this.#seen.has(key)) return;
    this.#seen.add(key);
    if (counts.includes(0) || staysWithin(start, counts, steps, length)) return;
    const { nodes } = step;
    this.#program.sizes?.phases[phase].bounds.push((sizeOf) => holds(extent, sizeOf) || outside({ nodes }));
  }
}

/**
 * Shows that every view of every kernel lies within its region, in each round, band and thread. Where the algebra cannot
 * show that for all sizes, it adds a check for the host to make on those of each run, before the kernel.
 *
 * A kernel reads at most one panel from any position of a view, and every heap has room for that after its last region.
 * It goes elsewhere only by an index that it has checked, or by a table that the compiler made.
 */
export function checkBounds(program: Checked, threads: number): void {
  new BoundsChecker(program).steps(program.steps, { rounds: [], bands: [], threads: 1, phase: 0 }, threads);
}
