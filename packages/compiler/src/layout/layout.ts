import {
  asStored,
  bytesOf,
  Constant,
  checkLimit,
  type DType,
  describeNode,
  describeValue,
  dtypeInfo,
  elementCount,
  fail,
  type GraphValue,
  isFixed,
  isFloat,
  type Limits,
  type Node,
  nodeLabel,
  range,
  type TypedArray,
  tensorOf,
  toNumbers,
} from "@sardonyx/core/kit";
import { type Expression, literal, load, viewsIn } from "../program/expression.ts";
import { type Contents, elementBytes, type Region } from "../program/region.ts";
import type { Fault, KernelStep, RepeatStep, Step } from "../program/steps.ts";
import { axisOrder, broadcast, denseView, footprint, reshape, type View } from "../program/view.ts";
import { panelColumnsOf, type Target } from "../target.ts";
import { orderForReshape } from "./orders.ts";

export interface LayoutOptions {
  readonly limits: Limits;
  readonly target: Target;
  readonly winograd: boolean;
  /** Inputs and outputs of 16-bit floats are held as float32. */
  readonly widePorts?: boolean;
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

export function dimsOf(value: GraphValue | undefined): readonly number[] {
  if (value !== undefined && isFixed(value.dims)) return value.dims;
  return fail(
    "UnsupportedOperator",
    `jit needs every size before a run, but that of ${value && describeValue(value)} depends on data.`,
  );
}

export function dtypeOf(value: GraphValue | undefined): DType {
  return (
    value?.dtype ??
    fail("UnsupportedOperator", `jit needs a tensor of a known dtype, but has ${value && describeValue(value)}.`)
  );
}

/** The elements of an input that must be known at build time, or `undefined` if the node leaves it out. */
export function knownNumbers({ inputs }: Node, index: number): number[] | undefined {
  const value = inputs[index];
  if (value === undefined) return undefined;
  return toNumbers(
    value.constant?.tensor ?? fail("UnsupportedOperator", `jit needs ${describeValue(value)} to be constant.`),
  );
}

/** A program in the making: the steps so far, and where each value of the graph lies. */
export class Layout {
  readonly options: LayoutOptions;
  readonly panelColumns: number;
  readonly faults: Fault[] = [];
  steps: Step[] = [];
  /** The node being translated, which new steps and faults are named after. */
  node: Node | undefined;
  /** Copies that later nodes may use too, such as a padded input. */
  copies: Map<string, View> = new Map();
  readonly #views = new Map<GraphValue | undefined, View>();
  readonly #constants = new Map<Constant, View>();
  #regionCount = 0;

  constructor(options: LayoutOptions) {
    this.options = options;
    this.panelColumns = panelColumnsOf(options.target);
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

  /** A value broadcast to `dims`. A constant of one element is a literal. */
  term(
    value: GraphValue | undefined,
    dims: readonly number[],
    shape: (view: View) => View = (view) => view,
  ): Expression {
    if (value?.constant?.elementCount === 1)
      return literal(value.constant.dtype, value.constant.tensor.data[0] as number | bigint);
    return load(broadcast(shape(this.view(value)), dims));
  }

  allocate(dtype: DType, dims: readonly number[], order?: readonly number[], traits: Partial<Region> = {}): View {
    if (!isHeld(dtype)) fail("UnsupportedOperator", `jit cannot hold ${dtype}.`);
    const length = elementCount(dims);
    checkLimit(this.options.limits, "tensorBytes", length * elementBytes(dtype), "the size in bytes of a tensor");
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

  /** Each position's index along one axis. */
  positions(dims: readonly number[], axis: number): Expression {
    const view = this.table("int32", [dims[axis]], range(dims[axis]));
    return load({ ...view, dims, strides: dims.map((_, each) => (each === axis ? 1 : 0)) });
  }

  fault(code: Fault["code"], message: readonly string[]): number {
    const where = this.node === undefined ? "" : `${describeNode(this.node)}: `;
    return this.faults.push({ code, message: message.with(0, where + message[0]) }) - 1;
  }

  add(step: WithoutNodes<KernelStep>): void {
    if (elementCount(step.output.dims) > 0) this.steps.push({ ...step, nodes: this.#names() });
  }

  write(output: View, value: Expression): View {
    this.add({ kind: "map", output, value, reduced: [] });
    return output;
  }

  /** Writes `value` to new memory, which lies as its largest operand does unless `order` is given. */
  compute(dims: readonly number[], value: Expression, order: readonly number[] | undefined = orderOf(value)): View {
    return this.write(this.allocate(value.dtype, dims, order), value);
  }

  /** Takes the steps that `writeBody` adds as the body of a repeated one. */
  repeat(header: Omit<RepeatStep, "kind" | "nodes" | "body">, writeBody: () => void): void {
    const { steps, copies, node } = this;
    const body: Step[] = [];
    [this.steps, this.copies] = [body, new Map()];
    writeBody();
    [this.steps, this.copies, this.node] = [steps, copies, node];
    if (header.count > 0) steps.push({ ...header, kind: "repeat", nodes: this.#names(), body });
  }

  /** Copies only if no view can do. */
  reshape(view: View, dims: readonly number[]): View {
    if (dims.includes(0)) return denseView(view.region, dims);
    const direct = reshape(view, dims);
    if (direct !== undefined) return direct;
    const copy = this.allocate(view.region.dtype, dims, orderForReshape(view, dims));
    this.write(
      reshape(copy, view.dims) ?? fail("UnknownError", "A reshaped copy lies in the wrong order."),
      load(view),
    );
    return copy;
  }

  #names(): string[] {
    return this.node === undefined ? [] : [nodeLabel(this.node)];
  }
}

/** The order in which the largest operand lies. Weights give way to values that steps compute. */
export function orderOf(value: Expression): number[] | undefined {
  const weight = (view: View): number => footprint(view) * { scratch: 1, port: 0.9, constant: 0.8 }[view.region.role];
  const [largest] = viewsIn(value).sort((a, b) => weight(b) - weight(a));
  return largest && axisOrder(largest);
}
