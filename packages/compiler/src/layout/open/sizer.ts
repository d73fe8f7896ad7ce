import {
  elementCount,
  type Graph,
  type GraphValue,
  isFloat,
  type Node,
  nodeLabel,
  qualifiedOp,
  SardonyxError,
  type Tensor,
  type TypedArray,
} from "@sardonyx/core/kit";
import { cast, load } from "../../program/expression.ts";
import { type Region, sizesRegion } from "../../program/region.ts";
import type { Cache, KernelStep } from "../../program/steps.ts";
import { isFixedView, type View } from "../../program/view.ts";
import type { Complaint, Guard, Phase, Requirement, SizePlan } from "../../sizes/phases.ts";
import { Polynomials } from "../../sizes/polynomials.ts";
import {
  derived,
  isAtLeast,
  isVariable,
  minus,
  phaseOf,
  type Size,
  type Sizes,
  type Variable,
} from "../../sizes/size.ts";
import { type Block, type Layout, needsFixed, type Translation } from "../layout.ts";
import { offsetsOf } from "../orders.ts";
import { attend } from "./attention.ts";
import { CACHES, Caches } from "./caches.ts";
import type { BodyPhases } from "./host-steps.ts";
import { addHostStep, collect, rebindable, runOnHost, tabulate } from "./host-steps.ts";
import { KnownElements, MOST_FOLLOWED_ELEMENTS } from "./known-elements.ts";
import * as rules from "./rules.ts";

export type SizeRules = typeof rules;

export type Probe =
  /** A truth that the graph was rewritten for, on the strength of these guesses. */
  | { readonly guesses: readonly string[] }
  /** Sizes that `check` throws for if they are wrong. Probes of one name have the same check. */
  | { readonly name: string; check(sizes: readonly number[]): void };

/** What is known beforehand of the runs that a program is for. */
export interface Outlook {
  /** Whether the guesses of this name may still be made. A node's go by its label. */
  mayGuess(name: string): boolean;
  /** The dims of one run's inputs, which decide an If whose branches differ in rank. */
  readonly sample: readonly (readonly number[])[] | undefined;
  readonly feedback: ReadonlyMap<string, string>;
  /** The operators whose nodes the host runs, where they cannot be translated. */
  readonly hostOps: ReadonlySet<string>;
  /** What each of the graph's last outputs is for. They are no outputs of the program. */
  readonly probes: readonly Probe[];
}

/** An open batch is most often one item. The fraction keeps its stride apart from the next axis's. */
const TYPICAL_BATCH = 1.25;
/** Of a sentence, or of a side of a picture. */
const TYPICAL_LENGTH = 224;
const TYPICAL_SAMPLES = 16000;

const hasOpenBatch = ({ dims }: GraphValue): boolean => dims !== null && dims.length > 1 && typeof dims[0] !== "number";

/** A vector has an element for each item, as a list of lengths does, if any other input has an open batch. */
function typicalSize(inputs: readonly GraphValue[], input: number, axis: number): number {
  const { dtype, dims } = inputs[input];
  if (axis === 0) return inputs.some(hasOpenBatch) ? TYPICAL_BATCH : TYPICAL_LENGTH;
  const isSound = isFloat(dtype) && dims?.slice(1, -1).every((dim) => dim === 1) && axis === dims.length - 1;
  return isSound ? TYPICAL_SAMPLES : TYPICAL_LENGTH;
}

/** The part of a layout that knows of variables: their phases, the checks on them, and the elements that they are in. */
export class Sizer {
  readonly algebra: Polynomials = new Polynomials();
  readonly rules: SizeRules = rules;
  /** The side that each If has been given, by its condition. */
  readonly choices: Map<GraphValue, boolean> = new Map();
  /** The node that could not be translated, and the guess that was at fault if one was. */
  failure: { node?: Node; guess?: string } = {};
  readonly #layout: Layout;
  readonly #outlook: Outlook;
  readonly #phases: Phase[] = [{ symbols: [], checks: [], bounds: [] }];
  readonly #inputAxes: [input: number, axis: number][] = [];
  readonly #elements = new KnownElements(this.algebra.words, (...sizes) => this.#layout.assume(...sizes));
  readonly #checks = new Map<string, Guard | Requirement>();
  #caches: Caches | undefined;
  /** Checks wait for this phase at least, since they hold only where it has begun. */
  #floor = 0;
  /** In a branch or a loop's body, the elements that were measured there. */
  #measured: [Region, number][] | undefined;

  constructor(layout: Layout, outlook: Outlook) {
    this.#layout = layout;
    this.#outlook = outlook;
  }

  get plan(): SizePlan {
    return { algebra: this.algebra, phases: this.#phases, inputAxes: this.#inputAxes };
  }

  get caches(): readonly Cache[] {
    return this.#caches?.all ?? [];
  }

  newPhase(): number {
    return this.#phases.push({ symbols: [], checks: [], bounds: [] }) - 1;
  }

  symbol(phase: number, estimate: number, least = 0): Variable {
    const symbol = this.algebra.symbol(phase, estimate, least);
    this.#phases[phase].symbols.push(symbol);
    return symbol;
  }

  /** Axes of one name are guessed to have one size, and so are those of like states, such as the caches of all layers. */
  bindInputs({ inputs }: Graph): Sizes[] {
    const byName = new Map<string | null, Variable>();
    const allDims = inputs.flatMap(({ dims }) => dims ?? []);
    const nameOf = ({ name, dims }: GraphValue, axis: number, dim: string | null): string | null => {
      const isShared = dim !== null && allDims.indexOf(dim) !== allDims.lastIndexOf(dim);
      if (isShared || !this.#outlook.feedback.has(name)) return dim;
      return `state ${dims?.map((each) => (typeof each === "number" ? each : "?"))} ${axis}`;
    };
    const sizeOf = (input: number, axis: number, name: string | null): Size => {
      const own = this.symbol(0, typicalSize(inputs, input, axis));
      this.#inputAxes.push([input, axis]);
      const first = byName.get(name) ?? own;
      if (name === null || !this.#outlook.mayGuess(`dim ${name}`)) return own;
      byName.set(name, first);
      if (first !== own) for (const size of [minus(own, first), minus(first, own)]) this.#guard(size, `dim ${name}`);
      return first;
    };
    return inputs.map(
      ({ dims }, i) =>
        dims?.map((dim, axis) => (typeof dim === "number" ? dim : sizeOf(i, axis, nameOf(inputs[i], axis, dim)))) ??
        needsFixed("every rank"),
    );
  }

  openCaches(graph: Graph, dims: readonly Sizes[]): ReadonlyMap<GraphValue, View> | undefined {
    if (this.#outlook.mayGuess(CACHES)) this.#caches = new Caches(this.#layout, graph, dims, this.#outlook.feedback);
    return this.#caches?.views;
  }

  extendCache(node: Node, dims: Sizes): View | undefined {
    return this.#caches?.extend(node, dims);
  }

  giveUp(guess: string): void {
    this.failure.guess = guess;
  }

  require(size: Size, complain: Complaint): void {
    this.#check(size, "requirement", () => ({ size, complain }));
  }

  assume(sizes: Sizes): boolean {
    const { node } = this.#layout;
    const name = node === undefined ? "" : nodeLabel(node);
    if (!this.#outlook.mayGuess(name)) return false;
    for (const size of sizes) this.#guard(size, name);
    return true;
  }

  translate(node: Node, translation: Translation): ReturnType<Translation> {
    const layout = this.#layout;
    try {
      const views = [(node.is("MatMul") ? attend(layout, node) : undefined) ?? translation(layout, node)].flat();
      // Inference may know a number where the layout has only a variable.
      const settled = (view: View, known: GraphValue["dims"] | undefined): Sizes =>
        view.dims.map((size, axis) => (isVariable(size) && typeof known?.[axis] === "number" ? known[axis] : size));
      return views.map((view, i) => view && layout.fit(view, settled(view, node.outputs[i]?.dims)));
    } catch (error) {
      if (!(error instanceof SardonyxError && error.code === "UnsupportedOperator")) throw error;
      this.failure.node ??= node;
      if (!this.#outlook.hostOps.has(qualifiedOp(node))) throw error;
      const views = runOnHost(layout, node);
      this.failure = {};
      return views;
    }
  }

  follow(step: KernelStep): void {
    this.#elements.follow(step);
  }

  unfollowed({ region }: View): void {
    this.#elements.ignore(region);
  }

  /** A vector of int64 that holds these sizes. */
  list(sizes: Sizes): View {
    const dims = [sizes.length];
    const words = { region: sizesRegion, offset: this.algebra.wordOf(sizes), dims, strides: [1] };
    return this.#layout.compute(dims, cast(load(words), "int64"));
  }

  /** A view's elements, if they follow from sizes. */
  known(view: View): Sizes | undefined {
    const isShort = isFixedView(view) && elementCount(view.dims) <= MOST_FOLLOWED_ELEMENTS;
    const elements = isShort ? this.#elements.of(view) : [undefined];
    return elements.every((size) => size !== undefined) ? elements : undefined;
  }

  /** A view's elements as sizes. The host reads those that depend on data, which begins a phase. */
  read(view: View): Sizes {
    const count = isFixedView({ ...view, offset: 0, strides: [] }) ? elementCount(view.dims as number[]) : Infinity;
    if (count > MOST_FOLLOWED_ELEMENTS) needsFixed("the length of a shape");
    const known = isFixedView(view) ? this.#elements.of(view) : new Array<undefined>(count).fill(undefined);
    const gaps = known.flatMap((size, i) => (size === undefined ? i : []));
    if (gaps.length === 0) return known as Sizes;
    const symbols = this.measure([view], gaps.length, ([{ data }]) => gaps.map((i) => Number(data[i])));
    if (isFixedView(view) && !view.advance) {
      const offsets = offsetsOf(view);
      for (const [i, gap] of gaps.entries()) {
        this.#elements.set(view.region, view.offset + offsets[gap], symbols[i]);
        this.#measured?.push([view.region, view.offset + offsets[gap]]);
      }
    }
    return known.map((size, i) => size ?? symbols[gaps.indexOf(i)]);
  }

  /** Binds `count` symbols to the numbers that `read` finds in some views. */
  measure(
    inputs: readonly View[],
    count: number,
    read: (tensors: readonly Tensor<TypedArray>[]) => number[],
  ): Variable[] {
    const phase = this.newPhase();
    addHostStep(this.#layout, { inputs, outputs: [], phase, compute: (tensors) => ({ sizes: read(tensors) }) });
    return Array.from({ length: count }, () => this.symbol(phase, TYPICAL_LENGTH, -Infinity));
  }

  tabulate(...given: Parameters<Layout["tabulate"]>): View {
    return tabulate(this.#layout, ...given);
  }

  rebindable(
    likes: readonly View[],
    patterns: readonly (readonly (Size | undefined)[])[],
  ): ReturnType<typeof rebindable> {
    return rebindable(this.#layout, likes, patterns);
  }

  collect(body: Block, phases: BodyPhases, item: View): () => View {
    return collect(this.#layout, body, phases, item);
  }

  /** Translates a branch or a loop's body, whose checks are made only when it runs. `write` gets its first phase. */
  inScope<Result>(write: (phase: number) => Result): Result {
    const { steps } = this.#layout.block;
    const outer = [this.#floor, this.#measured] as const;
    const [phase, measured]: [number, [Region, number][]] = [this.#beginChecks(), []];
    this.#measured = measured;
    try {
      const result = write(phase);
      if (this.#phases[phase].checks.length === 0) steps.shift();
      return result;
    } finally {
      for (const [region, offset] of measured) this.#elements.set(region, offset, undefined);
      [this.#floor, this.#measured] = outer;
    }
  }

  /** After a loop, checks on the sizes of its states are for their last values, and not for those of each round. */
  settle(states: readonly View[]): void {
    if (states.some(({ dims }) => dims.some((size) => phaseOf(size) > 0))) this.#beginChecks();
  }

  /** The side that an If takes, where its condition is known. Branches that differ in rank are chosen by the sample. */
  decide({ inputs: [value], outputs }: Node, condition: View): boolean | undefined {
    const [truth] = this.known(condition) ?? [];
    const isChosen = truth !== undefined && phaseOf(truth) === 0 && this.#measured === undefined;
    if (isVariable(truth) && (!isChosen || outputs.every(({ dims }) => dims !== null))) return undefined;
    if (truth === undefined || value === undefined) return undefined;
    const side = this.#sampled(truth) !== 0;
    if (isChosen) this.choices.set(value, side);
    this.#expect(side ? truth : minus(1, truth), []);
    return side;
  }

  /** Makes the checks that the probes ask for, and gives the graph's other outputs. */
  checkProbes(outputs: readonly View[]): View[] {
    const { probes } = this.#outlook;
    const own = outputs.slice(0, outputs.length - probes.length);
    for (const [i, probe] of probes.entries()) {
      const view = outputs[own.length + i];
      if ("check" in probe)
        this.#requirePassing(isAtLeast(MOST_FOLLOWED_ELEMENTS, view.dims[0]) ? this.read(view) : [], probe);
      else
        this.#expect(
          (this.known(view) ?? this.measure([view], 1, ([{ data }]) => [Number(data[0])]))[0],
          probe.guesses,
        );
    }
    return own;
  }

  #requirePassing(sizes: Sizes, { name, check }: Extract<Probe, { name: string }>): void {
    const verdict = (...values: number[]): number => {
      try {
        check(values);
        return 0;
      } catch {
        return -1;
      }
    };
    const size = sizes.length > 0 ? derived(name, sizes, verdict, -1) : 0;
    if (size !== 0) this.require(size, (sizeOf) => check(sizes.map(sizeOf)) as never);
  }

  /** This goes ahead of the phase's other checks, which mean nothing unless it holds. */
  #expect(truth: Size, guesses: readonly string[]): void {
    if (truth !== 1)
      this.#phases[phaseOf(truth)].checks.unshift({ size: minus(truth, 1), guesses: [...guesses], isPremise: true });
  }

  #sampled(size: Size): number {
    const { algebra } = this;
    const values = new Float64Array(algebra.atomCount);
    for (const [i, symbol] of this.#phases[0].symbols.entries()) {
      const [input, axis] = this.#inputAxes[i];
      values[algebra.idOf(symbol)] = this.#outlook.sample?.[input][axis] ?? Math.ceil(symbol.estimate);
    }
    algebra.define(
      algebra.definitions.filter(({ atom }) => atom.phase === 0),
      values,
    );
    return algebra.evaluate(size, values);
  }

  #beginChecks(): number {
    const phase = this.newPhase();
    addHostStep(this.#layout, { inputs: [], outputs: [], phase, compute: () => ({}) });
    this.#floor = phase;
    return phase;
  }

  #guard(size: Size, name: string): void {
    const { guesses } = this.#check(size, "guard", () => ({ size, guesses: [] })) as Guard;
    if (!guesses.includes(name)) guesses.push(name);
  }

  #check(size: Size, kind: string, make: () => Guard | Requirement): Guard | Requirement {
    const isInEveryRun = this.#measured === undefined;
    const phase = isInEveryRun && phaseOf(size) === 0 ? 0 : Math.max(phaseOf(size), this.#floor);
    const key = `${kind} ${phase} ${size}`;
    const check = this.#checks.get(key) ?? make();
    if (!this.#checks.has(key)) this.#phases[phase].checks.push(check);
    this.#checks.set(key, check);
    // What is learnt from a guard would hide the other nodes that make the same guess.
    if (kind === "requirement" && isInEveryRun && isVariable(size) && phase === size.phase) this.algebra.learn(size);
    return check;
  }
}
