import type { Limits } from "../errors/index.ts";
import type { Attributes, Fact, Graph, GraphValue } from "../graph/index.ts";
import type { Dim, Dims, DType, Tensor, Value } from "../tensor/index.ts";
import type { Traits } from "./traits.ts";

/** What shape rules and kernels both see of a node. */
export interface NodeContext {
  readonly op: string;
  readonly opset: number;
  readonly attributes: Attributes;
  readonly outputCount: number;
  readonly limits: Limits;
  /** Whether the output at `index` is asked for. */
  wants(index: number): boolean;
}

export interface RuleContext extends NodeContext {
  /** `undefined` stands for an optional input that is left out. */
  readonly inputs: readonly (GraphValue | undefined)[];
  /** A required input. */
  input(index: number): GraphValue;
  /** The elements of an input as numbers, when it is present and constant. */
  numbers(index: number): number[] | undefined;
  /** What is known of each element of a small scalar or vector, when its length at least is known. */
  elements(index: number): Dims | undefined;
  /** Infers the subgraph in an attribute for inputs such as these. The node keeps the last result for each attribute. */
  inferBody(attribute: string, inputs: readonly Fact[]): Graph;
}

/**
 * Gives what is known of each output. It must allow for unknown dtypes, ranks and dims, and throw only for what would
 * fail in every run. The caller adds the node and its inputs to the message. It runs again before the kernel, on the
 * real inputs, so a kernel need not repeat its checks.
 */
export type ShapeRule = (node: RuleContext) => readonly Fact[];

export interface KernelContext extends NodeContext {
  /** Narrow floats arrive as values. A kernel must not change its inputs, but may return them or share their data. */
  readonly inputs: readonly (Value | undefined)[];
  /** A required input that is a tensor. */
  tensor(index: number): Tensor;
  optionalTensor(index: number): Tensor | undefined;
  /** The elements of an input as numbers, when it is present. */
  numbers(index: number): number[] | undefined;
  /** A new tensor of zeros with the dtype that the shape rule gave, and its dims unless they depend on the data. */
  output(index: number, dims?: readonly number[]): Tensor;
  /** Any other new tensor of zeros, once the limits allow it. */
  allocate(dtype: DType, dims: readonly number[]): Tensor;
  /** The dims that the shape rule gave. */
  outputDims(index: number): readonly number[];
  /** The size that an inferred dim has in this run, where that is known. */
  sizeOf(dim: Dim): number | undefined;
  /** Runs the subgraph in an attribute once. */
  runBody(attribute: string, inputs: readonly Value[]): Value[];
}

/** `undefined` stands for an optional output that is not wanted. */
export type Outputs = readonly (Value | undefined)[];

/** Computes a node's outputs. The caller rounds narrow floats to their dtype afterwards. */
export type Kernel = (node: KernelContext) => Outputs;

/** Yields each run of a subgraph that it wants, and is resumed with that run's outputs. */
export type BodyCalls = Generator<{ readonly body: Graph; readonly inputs: readonly Value[] }, Value[], Value[]>;

/** The kernel of a branch or a loop. It leaves running to its caller, which can so pause or abort in any trip. */
export type ControlKernel = (node: KernelContext) => BodyCalls;

/** An operator's shape rule, followed by its traits if it has any. */
export type Declaration = ShapeRule | readonly [ShapeRule, ...Traits[]];
export type Declarations = Readonly<Record<string, Declaration>>;
export type Kernels<Each = Kernel> = Readonly<Record<string, Each>>;
export type AnyKernel = Kernel | ControlKernel;

/** Related operators of one domain, by name. */
export interface OperatorFamily {
  readonly domain: string;
  readonly operators: Declarations;
  /** What holds for each of them, unless its declaration says otherwise. */
  readonly traits?: Traits;
  /** In hand for the operators of shape arithmetic, which inference runs. The rest are fetched when a model needs them. */
  readonly kernels: Kernels | (() => Promise<{ readonly kernels: Kernels<AnyKernel> }>);
}

/** One declaration for several operators. */
export function alike(names: readonly string[], ...declaration: [ShapeRule, ...Traits[]]): Declarations {
  return Object.fromEntries(names.map((name) => [name, declaration]));
}
