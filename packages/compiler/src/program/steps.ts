import type { ErrorCode } from "@sardonyx/core";
import type { Tensor, TypedArray } from "@sardonyx/core/kit";
import type { SizePlan } from "../sizes/phases.ts";
import type { Size, Sizes, Variable } from "../sizes/size.ts";
import { estimateOf } from "../sizes/size.ts";
import { type Expression, type Fold, mapViews, nodesOf, viewsIn } from "./expression.ts";
import type { Region } from "./region.ts";
import type { View } from "./view.ts";
import { typicalCount } from "./view.ts";

/** Writes `value` to each element of `output`. */
interface Computation {
  /** The names of the nodes that the step computes. */
  readonly nodes: readonly string[];
  readonly output: View;
  readonly value: Expression;
}

/**
 * Elementwise work, copies and reductions. The `reduce` nodes of `value` fold over the `reduced` axes. Along those the
 * output either stands still, as a sum's does, or moves, as a softmax's does.
 */
export interface MapStep extends Computation {
  readonly kind: "map";
  readonly reduced: readonly number[];
}

/**
 * Matrix products and convolutions. The output is `[...outer, columns]`, `left` is `[...outer, ...depth]` and `right`
 * is `[...outer, panels, ...depth]`, with a lane for each of a panel's columns at each position: a float, a pair of
 * int16, or four int8.
 */
export interface ProductStep extends Computation {
  readonly kind: "product";
  readonly left: View;
  readonly right: View;
  readonly panelColumns: number;
}

/** How many neighbouring positions of the depth a product takes at once, given its left operand. */
export function termsInALane({ region: { dtype } }: View): number {
  return dtype === "uint8" || dtype === "int8" ? 4 : dtype === "int16" ? 2 : 1;
}

/** Depthwise convolutions and pools. The output is `[...outer, channels]`, and the others `[...outer, channels, ...taps]`. */
export interface WindowStep extends Computation {
  readonly kind: "window";
  readonly fold: "Add" | "QuickMax";
  readonly source: View;
  readonly weights: View | undefined;
}

export type Matrix = readonly (readonly number[])[];

/**
 * Computes `down · tile · acrossᵀ`, as Winograd's convolution does on the way in and out. `source` and the output are
 * both `[...outer, channels, rows, columns]`.
 */
export interface TileStep extends Computation {
  readonly kind: "tile";
  readonly source: View;
  readonly down: Matrix;
  readonly across: Matrix;
  /** Divides each integer result, which is a multiple of it. */
  readonly divisor: number;
}

/** Writes, or folds, each value into the output as many elements further on as `offsets` says, one after another. */
export interface ScatterStep extends Computation {
  readonly kind: "scatter";
  readonly offsets: View;
  readonly fold: Fold | undefined;
}

export const TREE_NODE_BYTES = 16;

/**
 * Walks decision trees, and gives the number of the leaf that each row reaches in each. All views are `[rows, trees]`:
 * `features` is at the start of a row, and `table` at the start of the nodes, of which those from `leafStart` are leaves.
 */
export interface ForestStep extends Computation {
  readonly kind: "forest";
  readonly features: View;
  readonly roots: View;
  readonly table: View;
  readonly leafStart: number;
}

/**
 * A product of a few rows with weights that stay packed in blocks. Every view starts with `[rows, panels, panelColumns,
 * blocks]`, but for the output, which lacks the blocks. `words` goes on along a block's words, and `left` along what
 * multiplies each word's codes, as floats or as two words of int8.
 */
export interface BlocksStep extends Computation {
  readonly kind: "blocks";
  readonly bits: number;
  readonly left: View;
  readonly words: View;
  readonly scales: View;
  /** The code that stands for 0, unless that is the middle one. */
  readonly zeros: View | undefined;
  /** For each block of the left operand, its sum and then the scale of its bytes. */
  readonly moments: View;
}

export type KernelStep = MapStep | ProductStep | BlocksStep | WindowStep | TileStep | ScatterStep | ForestStep;

/** Runs `body` up to `count` times, with each view moved on by its `advance`, while the bool in `condition` is true. */
export interface RepeatStep {
  readonly kind: "repeat";
  readonly nodes: readonly string[];
  readonly count: Size;
  readonly condition?: View | undefined;
  readonly body: readonly Step[];
  /** Given when the rounds count against the run's limit on loop trips: the fault to raise past it. */
  readonly overrun?: number;
  /** A fault to raise on each round, for a branch that cannot run. */
  readonly fault?: number;
}

/** Runs `body` once for each band, in any order. `counts` gives the number of bands along each cut, outermost first. */
export interface BandStep {
  readonly kind: "bands";
  readonly nodes: readonly string[];
  readonly counts: Sizes;
  readonly body: readonly KernelStep[];
  /** For the last band of the innermost cut, if that is narrower. It uses the same regions. */
  readonly lastBody: readonly KernelStep[] | undefined;
  /** Whether threads share the bands. */
  readonly isShared: boolean;
  /** 0 in a run whose sizes leave too little to share, and otherwise 1. */
  readonly isWorthSharing: Size;
}

/** What a host step gives: the value of each symbol of its phase, and the elements of each of its outputs. */
export interface HostResult {
  readonly sizes?: readonly number[];
  readonly outputs?: readonly TypedArray[];
}

/** Work in JavaScript between two kernels. Its views are dense, and it may begin a phase. */
export interface HostStep {
  readonly kind: "host";
  readonly nodes: readonly string[];
  readonly inputs: readonly View[];
  readonly outputs: readonly View[];
  readonly phase?: number;
  /** The inputs lie in the program's memory, which may move before the result is written back. */
  compute(inputs: readonly Tensor<TypedArray>[], sizeOf: (size: Size) => number): HostResult;
}

export type Step = KernelStep | RepeatStep | BandStep | HostStep;

export function isKernel(step: Step): step is KernelStep {
  return step.kind !== "repeat" && step.kind !== "bands" && step.kind !== "host";
}

/** The host steps among these and in their bodies, in order. */
export function hostStepsOf(steps: readonly Step[]): HostStep[] {
  return steps.flatMap((step) => (step.kind === "repeat" ? hostStepsOf(step.body) : step.kind === "host" ? step : []));
}

export const mayFault = ({ value }: KernelStep): boolean => nodesOf(value).some(({ kind }) => kind === "index");

/** An error that a run can raise. */
export interface Fault {
  readonly code: ErrorCode;
  /** In two parts, if the offending value goes between them. */
  readonly message: readonly string[];
  /** Ends the message, before a full stop. */
  readonly size?: Variable;
}

export interface Port {
  readonly name: string;
  readonly dims: Sizes;
  readonly region: Region;
}

/** State that a run only appends to. Its input and its output are one region, with room along `axis` for `capacity`. */
export interface Cache {
  readonly input: number;
  readonly output: number;
  readonly axis: number;
  /** A symbol of phase 0, which the host binds to no less than the output's size. */
  readonly capacity: Variable;
}

/** A model as a list of steps over regions: what each stage after layout takes and gives. */
export interface Program {
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
  readonly steps: readonly Step[];
  readonly faults: readonly Fault[];
  readonly caches: readonly Cache[];
  /** Given unless every size is a number and no step is the host's. */
  readonly sizes: SizePlan | undefined;
}

/** The views that a kernel reads other than through `value`. */
export function operandViews(step: KernelStep): View[] {
  switch (step.kind) {
    case "map":
      return [];
    case "product":
      return [step.left, step.right];
    case "blocks":
      return [step.left, step.words, step.scales, step.moments, ...(step.zeros ? [step.zeros] : [])];
    case "window":
      return step.weights === undefined ? [step.source] : [step.source, step.weights];
    case "tile":
      return [step.source];
    case "scatter":
      return [step.offsets];
    case "forest":
      return [step.features, step.roots, step.table];
  }
}

export function readsOf(step: Step): View[] {
  if (isKernel(step)) return [...operandViews(step), ...viewsIn(step.value)];
  if (step.kind === "host") return [...step.inputs];
  return step.body.flatMap(readsOf).concat((step.kind === "repeat" && step.condition) || []);
}

export function writesOf(step: Step): View[] {
  if (step.kind === "host") return [...step.outputs];
  return isKernel(step) ? [step.output] : step.body.flatMap(writesOf);
}

export function withViews(step: Step, change: (view: View) => View): Step {
  if (isKernel(step)) return kernelWithViews(step, change);
  if (step.kind === "host") return { ...step, inputs: step.inputs.map(change), outputs: step.outputs.map(change) };
  if (step.kind === "bands") {
    const changeAll = (body: readonly KernelStep[]): KernelStep[] => body.map((each) => kernelWithViews(each, change));
    return { ...step, body: changeAll(step.body), lastBody: step.lastBody && changeAll(step.lastBody) };
  }
  return {
    ...step,
    condition: step.condition && change(step.condition),
    body: step.body.map((each) => withViews(each, change)),
  };
}

export function kernelWithViews(step: KernelStep, change: (view: View) => View): KernelStep {
  const common = { output: change(step.output), value: mapViews(step.value, change) };
  switch (step.kind) {
    case "map":
      return { ...step, ...common };
    case "product":
      return { ...step, ...common, left: change(step.left), right: change(step.right) };
    case "blocks": {
      const [left, words, scales, moments, zeros] = operandViews(step).map(change);
      return { ...step, ...common, left, words, scales, moments, zeros };
    }
    case "window":
      return { ...step, ...common, source: change(step.source), weights: step.weights && change(step.weights) };
    case "tile":
      return { ...step, ...common, source: change(step.source) };
    case "scatter":
      return { ...step, ...common, offsets: change(step.offsets) };
    case "forest":
      return {
        ...step,
        ...common,
        features: change(step.features),
        roots: change(step.roots),
        table: change(step.table),
      };
  }
}

/** A guess, since the depth of a walk depends on the data. */
const OPERATIONS_IN_A_WALK = 64;

/** The arithmetic operations that a step typically performs. A multiply-add counts as two. */
export function operationCount(step: Step): number {
  const total = (body: readonly Step[]): number => body.reduce((sum, each) => sum + operationCount(each), 0);
  if (step.kind === "host") return 0;
  if (step.kind === "repeat") return estimateOf(step.count) * total(step.body);
  if (step.kind === "bands") {
    const lastBands = typicalCount(step.counts.slice(0, -1));
    return (typicalCount(step.counts) - lastBands) * total(step.body) + lastBands * total(step.lastBody ?? step.body);
  }
  const { dims } = step.output;
  let each = nodesOf(step.value).filter(({ operands }) => operands.length > 0).length;
  if (step.kind === "product")
    each += 2 * termsInALane(step.left) * typicalCount(step.left.dims.slice(dims.length - 1));
  if (step.kind === "blocks") each += (2 * 32 * typicalCount(step.words.dims.slice(dims.length))) / step.bits;
  if (step.kind === "window")
    each += (step.weights === undefined ? 1 : 2) * typicalCount(step.source.dims.slice(dims.length));
  if (step.kind === "tile") each += step.down[0].length + step.across[0].length;
  if (step.kind === "forest") each += OPERATIONS_IN_A_WALK;
  return each * typicalCount(dims);
}
