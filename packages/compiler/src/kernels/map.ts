import type { Vector } from "../ir/values.ts";
import { type Expression, type Fold, load, nodesOf, ownViews, viewsIn } from "../program/expression.ts";
import type { MapStep } from "../program/steps.ts";
import type { Size } from "../sizes/size.ts";
import { countOf, isVariable } from "../sizes/size.ts";
import type { Target } from "../target.ts";
import { type MapPlan, planMap } from "../tiling/map.ts";
import { strideAlong } from "../tiling/runs.ts";
import { storeSite } from "./access.ts";
import { accumulator, foldAll, maskTail } from "./accumulator.ts";
import { defineKernel, type Emitter, type Kernel, lanesFor } from "./emitter.ts";
import { evaluate, type Known } from "./evaluate.ts";
import { type Site, scalarSite, walkSites } from "./sites.ts";
import { pointerViews } from "./walker.ts";

/** Writes the sweeps over a row: one for each reduction, and a last one if the output moves along it. */
class RowWriter {
  readonly #emit: Emitter;
  readonly #step: MapStep;
  readonly #plan: MapPlan;
  readonly #sites: readonly Site[];
  /** For each site, the values that are the same all along its row. */
  readonly #steady: Known[];
  readonly #varying = new Set<Expression>();
  /** The node whose values an earlier sweep left in the output, so that they are not computed again. */
  #stashed: Expression | undefined;

  constructor(emit: Emitter, step: MapStep, plan: MapPlan, sites: readonly Site[]) {
    this.#emit = emit;
    this.#step = step;
    this.#plan = plan;
    this.#sites = sites;
    this.#steady = sites.map(() => new Map());
    for (const node of nodesOf(step.value)) {
      const moves = ownViews(node).some((view) => plan.reduced.some(({ axis }) => strideAlong(view, axis) !== 0));
      if (moves || (node.kind !== "reduce" && node.operands.some((operand) => this.#varying.has(operand))))
        this.#varying.add(node);
    }
  }

  write(): void {
    const { output, value } = this.#step;
    const reductions = nodesOf(value).filter((node) => node.kind === "reduce");
    const movesAlongRow = this.#plan.reduced.some(({ axis }) => strideAlong(output, axis) !== 0);
    const roots = [...reductions.map(({ operands }) => operands[0]), value];
    for (const [i, node] of reductions.entries())
      this.#reduce(node, node.fold, movesAlongRow ? this.#worthStashing(roots[i], roots.slice(i + 1)) : undefined);
    if (movesAlongRow) {
      this.#sweep(value, (site, vector) => storeSite(this.#emit, output, site, vector));
      return;
    }
    const vectors = this.#sites.map((site, slot) => evaluate(this.#emit, value, site, this.#steady[slot]));
    for (const [slot, site] of this.#sites.entries()) storeSite(this.#emit, output, site, vectors[slot]);
  }

  #reduce(node: Expression, fold: Fold, stash: Expression | undefined): void {
    const emit = this.#emit;
    const { reduced, vector, slots } = this.#plan;
    const isAlongRow = vector !== undefined && reduced.includes(vector);
    const most = (size: Size): number => (isVariable(size) ? Infinity : size);
    const count = isAlongRow ? Math.min(slots, Math.ceil(most(vector.size) / emit.lanes)) : this.#sites.length;
    const terms = most(countOf(reduced.map(({ size }) => size))) / (isAlongRow ? count * emit.lanes : 1);
    const accumulators = Array.from({ length: count }, () => accumulator(emit, fold, node.dtype, terms));
    this.#sweep(node.operands[0], (site, term, slot, known) => {
      accumulators[slot].add(isAlongRow ? maskTail(emit, fold, node.dtype, term, site.count) : term);
      if (stash !== undefined) storeSite(emit, this.#step.output, site, evaluate(emit, stash, site, known));
    });
    this.#stashed = stash ?? this.#stashed;
    const totals = accumulators.map((each) => each.total());
    for (const [slot, steady] of this.#steady.entries())
      steady.set(node, isAlongRow ? foldAll(emit, fold, node.dtype, totals) : totals[slot]);
  }

  #sweep(root: Expression, take: (site: Site, vector: Vector, slot: number, known: Known) => void): void {
    const emit = this.#emit;
    const needed = this.#neededFor(root);
    for (const node of needed.filter((each) => !this.#varying.has(each))) {
      for (const [slot, site] of this.#sites.entries()) evaluate(emit, node, site, this.#steady[slot]);
    }
    walkSites(emit, this.#plan.reduced, this.#plan.vector, this.#plan.slots, this.#sites, (sites) => {
      for (const [slot, site] of sites.entries()) {
        const known: Known = new Map(this.#steady[slot % this.#steady.length]);
        if (this.#stashed && needed.includes(this.#stashed))
          known.set(this.#stashed, evaluate(emit, load(this.#step.output), site));
        take(site, evaluate(emit, root, site, known), slot, known);
      }
    });
  }

  #neededFor(root: Expression): Expression[] {
    return nodesOf(root, (node) => node === this.#stashed || node.kind === "reduce");
  }

  /** The one computed value that later sweeps take from this one, if there is just one. */
  #worthStashing(root: Expression, laterRoots: readonly Expression[]): Expression | undefined {
    const here = new Set(this.#neededFor(root).filter((node) => this.#varying.has(node) && node.operands.length > 0));
    const isShared = (node: Expression): boolean => here.has(node) || node === this.#stashed;
    const [only, another] = new Set(
      laterRoots.flatMap((later) =>
        nodesOf(later, (node) => isShared(node) || node.kind === "reduce").filter(isShared),
      ),
    );
    return only !== undefined &&
      another === undefined &&
      only !== this.#stashed &&
      only.dtype === this.#step.output.region.dtype
      ? only
      : undefined;
  }
}

export function mapKernel(target: Target, step: MapStep): Kernel {
  const lanes = lanesFor(target, step.value);
  const plan = planMap(step, lanes);
  return defineKernel("map", pointerViews([step.output, ...viewsIn(step.value)]), lanes, (emit) =>
    walkSites(emit, plan.kept, plan.vector, plan.slots, [scalarSite], (sites) =>
      new RowWriter(emit, step, plan, sites).write(),
    ),
  );
}
