import type { ErrorCode } from "@sardonyx/core/kit";
import {
  asStored,
  bytesOf,
  Constant,
  checkLimit,
  type DType,
  describeNode,
  describeValue,
  dtypeInfo,
  fail,
  type GraphValue,
  isFloat,
  type Limits,
  type Node,
  nodeLabel,
  type TypedArray,
  tensorOf,
  toNumbers,
} from "@sardonyx/core/kit";
import { cast, type Expression, literal, load, viewsIn } from "../program/expression.ts";
import { type Contents, elementBytes, type Region, sizesRegion } from "../program/region.ts";
import type { Fault, KernelStep, RepeatStep, Step } from "../program/steps.ts";
import { axisOrder, denseView, footprint, permute, reshape, type View } from "../program/view.ts";
import type { Complaint, SizeOf } from "../sizes/phases.ts";
import type { Size, Sizes } from "../sizes/size.ts";
import { areFixed, countOf, estimateOf, isAtLeast, isVariable, minus, sameSizes, times } from "../sizes/size.ts";
import { panelColumnsOf, type Target } from "../target.ts";
import { stretch } from "./broadcasting.ts";
import type { Sizer } from "./open/sizer.ts";
import { orderForReshape } from "./orders.ts";

const MOST_EAGER_POSITIONS = 2 ** 16;
/** The source of a constant that is made from no weight. */
const NOTHING = Constant.fromTensor(tensorOf("int32", [0], []));

export interface LayoutOptions {
  readonly limits: Limits;
  readonly target: Target;
  readonly winograd: boolean;
  /** Inputs and outputs of 16-bit floats are held as float32. */
  readonly widePorts?: boolean;
  /** Without it, every size must be a number. */
  readonly makeSizer?: (layout: Layout) => Sizer;
}

/** Makes the steps for one node, and gives a view of each of its outputs. */
export type Translation = (layout: Layout, node: Node) => View | readonly (View | undefined)[];
export type Translations = Readonly<Record<string, Translation>>;

type WithoutNodes<Each> = Each extends unknown ? Omit<Each, "nodes"> : never;

/** The recipe of a constant that lies as it does in the model. */
export const PLAIN = "";

export function isHeld(dtype: DType): boolean {
  return dtype !== "string" && !(isFloat(dtype) && dtypeInfo[dtype].bits < 16);
}

export function needsFixed(what: string): never {
  return fail("UnsupportedOperator", `The compiler needs ${what} before a run.`);
}

/** For sizes that a kernel is built around, such as a window's. */
export function fixedSizes(sizes: Sizes, what: string): readonly number[] {
  return areFixed(sizes) ? sizes : needsFixed(what);
}

export function dtypeOf(value: GraphValue | undefined): DType {
  return (
    value?.dtype ??
    fail(
      "UnsupportedOperator",
      `The compiler needs a tensor of a known dtype, but has ${value && describeValue(value)}.`,
    )
  );
}

/** Steps that are to be the body of a repeated one. */
export interface Block {
  readonly steps: Step[];
  /** Copies that later nodes may use too, such as a padded input. */
  readonly copies: Map<string, View>;
}

/** A part of a message. Sizes are printed as they are in the run. */
export type MessagePart = string | Size | Sizes;

/** A program in the making: the steps so far, and where each value of the graph lies. */
export class Layout {
  readonly options: LayoutOptions;
  readonly panelColumns: number;
  readonly faults: Fault[] = [];
  block: Block = { steps: [], copies: new Map() };
  /** The node being translated, which new steps and faults are named after. */
  node: Node | undefined;
  /** Given where sizes may be variables. */
  readonly sizer: Sizer | undefined;
  readonly #views = new Map<GraphValue | undefined, View>();
  readonly #constants = new Map<Constant, View>();
  #regionCount = 0;

  constructor(options: LayoutOptions) {
    this.options = options;
    this.panelColumns = panelColumnsOf(options.target);
    this.sizer = options.makeSizer?.(this);
  }

  get open(): Sizer {
    return this.sizer ?? needsFixed("every size");
  }

  get regionCount(): number {
    return this.#regionCount;
  }

  /** The run fails unless `size` is at least 0. */
  require(size: Size, message: readonly MessagePart[], code: ErrorCode = "DimensionMismatch"): void {
    if (isAtLeast(size, 0)) return;
    const where = this.#where();
    const complain: Complaint = (sizeOf) => {
      const print = (part: MessagePart): string =>
        typeof part === "string" ? part : Array.isArray(part) ? `[${part.map(sizeOf)}]` : `${sizeOf(part as Size)}`;
      return fail(code, (isVariable(size) ? where : "") + message.map(print).join(""));
    };
    if (isVariable(size)) this.open.require(size, complain);
    else complain(estimateOf);
  }

  requireEqual(a: Size, b: Size, message: readonly MessagePart[]): void {
    for (const excess of [minus(a, b), minus(b, a)]) this.require(excess, message);
  }

  /** Whether the code may take it that none of these is negative. A guard then checks that. */
  assume(...sizes: Sizes): boolean {
    const doubtful = sizes.filter((size) => !isAtLeast(size, 0));
    return doubtful.length === 0 || (doubtful.every((size) => !isAtLeast(-1, size)) && this.open.assume(doubtful));
  }

  /** A view whose dims must turn out to be these. */
  fit(view: View, dims: Sizes): View {
    if (sameSizes(view.dims, dims)) return view;
    const message = ["an operand has the dims ", view.dims, ", expected ", dims, "."];
    this.requireEqual(view.dims.length, dims.length, message);
    for (const [axis, size] of dims.entries()) this.requireEqual(view.dims[axis], size, message);
    return { ...view, dims };
  }

  bind(value: GraphValue, view: View): void {
    this.#views.set(value, view);
  }

  view(value: GraphValue | undefined): View {
    if (value?.constant !== undefined) return this.constant(value.constant);
    return (
      this.#views.get(value) ??
      fail("InvalidGraph", `${value === undefined ? "an input" : describeValue(value)} is missing.`)
    );
  }

  /** The elements of a short integer tensor, or none if the node leaves it out. */
  sizesOf(value: GraphValue | undefined): Sizes {
    if (value?.constant !== undefined) return toNumbers(value.constant.tensor);
    return value === undefined ? [] : this.open.read(this.view(value));
  }

  /** Like `sizesOf`, for what must be known at build time, such as axes. */
  numbersOf(value: GraphValue | undefined): readonly number[] {
    if (value === undefined || value.constant !== undefined) return this.sizesOf(value) as number[];
    const known = this.sizer?.known(this.view(value));
    return known && areFixed(known) ? known : needsFixed(describeValue(value));
  }

  /** A value broadcast to `dims`. A constant of one element is a literal. */
  term(value: GraphValue | undefined, dims: Sizes, shape: (view: View) => View = (view) => view): Expression {
    if (value?.constant?.elementCount === 1)
      return literal(value.constant.dtype, value.constant.tensor.data[0] as number | bigint);
    return load(stretch(this, shape(this.view(value)), dims));
  }

  /** The first element of a view, which must have one. */
  readonly scalar = (view: View): View => {
    this.require(minus(countOf(view.dims), 1), ["it has no element where it needs one."]);
    return permute(view, []);
  };

  /** A size at every position of `dims`. */
  sizeTerm(size: Size, dtype: DType, dims: Sizes): Expression {
    if (!isVariable(size)) return literal(dtype, size);
    const word = { region: sizesRegion, offset: size.algebra.wordOf([size]), dims, strides: dims.map(() => 0) };
    return cast(load(word), dtype);
  }

  checkSize(dtype: DType, length: Size): void {
    const { limits } = this.options;
    const bytes = times(length, elementBytes(dtype));
    const check = (sizeOf: SizeOf, where = ""): void =>
      checkLimit(limits, "tensorBytes", sizeOf(bytes), `${where}the size in bytes of a tensor`);
    if (!isVariable(bytes)) check(estimateOf);
    else if (limits.tensorBytes < Infinity) {
      const where = this.#where();
      this.open.require(minus(limits.tensorBytes, bytes), (sizeOf) => check(sizeOf, where) as never);
    }
  }

  allocate(dtype: DType, dims: Sizes, order?: readonly number[], traits: Partial<Region> = {}): View {
    if (!isHeld(dtype)) fail("UnsupportedOperator", `The compiler cannot hold ${dtype}.`);
    const length = countOf(dims);
    this.checkSize(dtype, length);
    // Past this, the factors of a variable length would no longer be exact.
    if (!Number.isSafeInteger(countOf(dims.filter((size) => !isVariable(size)))))
      fail("LimitExceeded", `a tensor of the dims [${dims}] is too large for any memory.`);
    return denseView({ id: this.#regionCount++, dtype, length, role: "scratch", ...traits }, dims, order);
  }

  /** A constant whose elements `contents` writes, if a step turns out to read it. */
  derive(dtype: DType, dims: readonly number[], contents: Contents, order?: readonly number[]): View {
    return this.allocate(dtype, dims, order, { role: "constant", contents });
  }

  constant(source: Constant): View {
    const write = (target: TypedArray): void =>
      bytesOf(target).set(bytesOf(asStored(source.peek()).data as TypedArray));
    const view =
      this.#constants.get(source) ?? this.derive(source.dtype, source.dims, { source, recipe: PLAIN, write });
    this.#constants.set(source, view);
    return view;
  }

  table(dtype: DType, dims: readonly number[], values: ArrayLike<number>): View {
    return this.constant(Constant.fromTensor(tensorOf(dtype, dims, values)));
  }

  /** A table that depends on sizes. If one is a variable, the host fills it in each run. */
  tabulate(dtype: DType, dims: Sizes, operands: Sizes, fill: (...sizes: number[]) => ArrayLike<number>): View {
    if (areFixed(operands) && areFixed(dims)) return this.table(dtype, dims, fill(...operands));
    return this.open.tabulate(dtype, dims, operands, fill);
  }

  /** Each position's index along one axis. */
  positions(dims: Sizes, axis: number): Expression {
    const key = `positions ${dims[axis]}`;
    const view = this.block.copies.get(key) ?? this.#countTo(dims[axis]);
    this.block.copies.set(key, view);
    return load({ ...view, dims, strides: dims.map((_, each) => (each === axis ? 1 : 0)) });
  }

  /** A long count is written only when the model is known to fit in memory, and to need it. */
  #countTo(length: Size): View {
    const write = (target: TypedArray): TypedArray => {
      for (let i = 0; i < target.length; i++) target[i] = i;
      return target;
    };
    if (isVariable(length) || length <= MOST_EAGER_POSITIONS)
      return this.tabulate("int32", [length], [length], (size) => write(new Int32Array(size)) as Int32Array);
    return this.derive("int32", [length], { source: NOTHING, recipe: `positions ${length}`, write });
  }

  /** `size` ends the message, if it is given. */
  fault(code: Fault["code"], message: readonly string[], size?: Size): number {
    const named = message.with(0, this.#where() + message[0]);
    const fault = isVariable(size)
      ? { message: named, size }
      : { message: named.with(-1, `${named.at(-1)}${size === undefined ? "" : `${size}.`}`) };
    return this.faults.push({ code, ...fault }) - 1;
  }

  add(step: WithoutNodes<KernelStep>): void {
    if (step.output.dims.includes(0)) return;
    const named = { ...step, nodes: this.names() };
    this.block.steps.push(named);
    this.sizer?.follow(named);
  }

  write(output: View, value: Expression): View {
    this.add({ kind: "map", output, value, reduced: [] });
    return output;
  }

  /** Writes `value` to new memory, which lies as its largest operand does unless `order` is given. */
  compute(dims: Sizes, value: Expression, order: readonly number[] | undefined = orderOf(value)): View {
    return this.write(this.allocate(value.dtype, dims, order), value);
  }

  /** Has `write` add its steps to a block. */
  within<Result>(block: Block, write: () => Result): Result {
    const [outer, node] = [this.block, this.node];
    this.block = block;
    try {
      return write();
    } finally {
      [this.block, this.node] = [outer, node];
    }
  }

  /** Takes the steps that `body` has or adds as the body of a repeated one. */
  repeat(header: Omit<RepeatStep, "kind" | "nodes" | "body">, body: Block | (() => void)): void {
    const block = typeof body === "function" ? { steps: [], copies: new Map() } : body;
    if (typeof body === "function") this.within(block, body);
    if (header.count !== 0)
      this.block.steps.push({ ...header, kind: "repeat", nodes: this.names(), body: block.steps });
  }

  /** Copies only if no view can do. */
  reshape(view: View, dims: Sizes): View {
    if (dims.includes(0)) return denseView(view.region, dims);
    const direct = reshape(view, dims);
    if (direct !== undefined) return direct;
    const order = orderForReshape(view, dims);
    const copy = this.allocate(view.region.dtype, order ? dims : view.dims, order);
    if (order === undefined) return denseView(this.write(copy, load(view)).region, dims);
    this.write(
      reshape(copy, view.dims) ?? fail("UnknownError", "A reshaped copy lies in the wrong order."),
      load(view),
    );
    return copy;
  }

  #where(): string {
    return this.node === undefined ? "" : `${describeNode(this.node)}: `;
  }

  names(): string[] {
    return this.node === undefined ? [] : [nodeLabel(this.node)];
  }
}

/**
 * The order in which the largest operand lies. Weights give way to values that steps compute. Of equals the newest
 * decides, so that a residual does not force its first order on every product that is added to it.
 */
export function orderOf(value: Expression): number[] | undefined {
  const weight = (view: View): number =>
    footprint(view) * { scratch: 1, port: 0.9, constant: 0.8, sizes: 0 }[view.region.role];
  const [largest] = viewsIn(value).sort((a, b) => weight(b) - weight(a) || b.region.id - a.region.id);
  return largest && axisOrder(largest);
}
