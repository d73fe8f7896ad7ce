import { fail, type Limits, quote, resolveLimits } from "../errors/index.ts";
import { type Graph, type GraphValue, Node } from "../graph/index.ts";
import type { AttributeInputs } from "../ops/index.ts";
import { checkDType, type Dims, type DType, type TensorType, tensorType } from "../tensor/index.ts";
import { checkDims } from "../tensor/values/dims.ts";
import { checkKeys, describeGiven } from "../tensor/values/given.ts";
import { type Bindings, compose } from "./compose.ts";
import { type Body, branch, type LoopBody, type LoopResult, type LoopStart, loop, subgraph } from "./control-flow.ts";
import { finish, type GraphOutputs } from "./finish.ts";
import { concat0, divFloat, type EncodeOptions, gatherInt, linearizedRelu, mulFloat, reshapeTo } from "./helpers.ts";
import { checkName, nameClash } from "./names.ts";
import { checkValue, type Literal, type Operand, toConstant } from "./operands.ts";
import type { OperatorMethods } from "./operator-methods.generated.ts";
import { givesList, methodSpecs, parseArguments } from "./operator-methods.ts";
import { assign, checkOutsideBodies, initialize } from "./state.ts";
import { enableGraphTools } from "./tools.ts";
import { type NodeOptions, Workspace } from "./workspace.ts";

export interface GraphOptions {
  /** The graph's name. */
  readonly name?: string | undefined;
  /** The opset of every new ai.onnx node. By default 21, or a later one for an operator or attribute that needs it. */
  readonly opset?: number | undefined;
  readonly limits?: Partial<Limits> | undefined;
}

export interface Initializer {
  readonly variable: GraphValue;
  readonly value: GraphValue;
}

type Named = Pick<NodeOptions, "name">;

function checkType(dtype: DType, dims: Dims | null, owner: string): TensorType {
  return tensorType(checkDType(dtype, owner), dims === null ? null : checkDims(dims, owner));
}

function checkList<Item>(list: readonly Item[], taker: string): readonly Item[] {
  return Array.isArray(list) ? list : fail("StdError", `${taker} takes a list, but got ${describeGiven(list)}.`);
}

/** The first builder fills this in from the operator table, so a program that builds nothing can drop it all. */
const WithOperatorMethods: new () => OperatorMethods = class {} as new () => OperatorMethods;

/** Makes a graph node by node. Each node is checked, and its outputs' dtypes and dims are known, as it is made. */
export class GraphBuilder extends WithOperatorMethods {
  readonly #space: Workspace;
  readonly #name: string | undefined;
  readonly #summaries = new Map<string, GraphValue>();
  readonly #initializers: Initializer[] = [];
  #flushedNodes = 0;

  constructor(options: GraphOptions = {}) {
    super();
    checkKeys(options, ["name", "opset", "limits"], "A builder has no option");
    this.#name = options.name === undefined ? undefined : checkName(options.name, "A graph's name");
    this.#space = new Workspace(resolveLimits(options.limits), options.opset);
    if (!("relu" in WithOperatorMethods.prototype)) GraphBuilder.#addOperatorMethods();
    enableGraphTools();
  }

  static #addOperatorMethods(): void {
    for (const spec of methodSpecs()) {
      const isList = givesList(spec.signature);
      WithOperatorMethods.prototype[spec.method] = function (this: GraphBuilder, ...args: unknown[]) {
        const { operands, attributes, options } = parseArguments(spec, args);
        const { outputs } = this.#space.node(spec.type, operands, attributes, options);
        return isList || options.outputs !== undefined ? [...outputs] : outputs[0];
      };
    }
  }

  /** The inputs so far, open ones and variables included. */
  get inputs(): GraphValue[] {
    return [...this.#space.recorder.inputs];
  }

  get variables(): GraphValue[] {
    return Array.from(this.#space.variables, ({ input }) => input);
  }

  /** For core's own use. */
  reserveNames(names: Iterable<string>): void {
    for (const name of names) this.#space.recorder.names.take(name);
  }

  /** `dims: null` leaves even the rank open. */
  input(name: string, dtype: DType, dims: Dims | null): GraphValue {
    const { recorder } = this.#space;
    const fullName = recorder.propose(checkName(name, "An input's name"), "");
    return recorder.input(fullName, checkType(dtype, dims, `The input ${quote(fullName)}`));
  }

  /** A weight that holds a copy of the data. Plain numbers are float32, unless `dtype` says otherwise. */
  constant(data: Literal, options: Named & { readonly dtype?: DType | undefined } = {}): GraphValue {
    checkKeys(options, ["name", "dtype"], "constant has no option");
    const dtype = options.dtype === undefined ? undefined : checkDType(options.dtype, "A constant");
    const constant = toConstant(data, dtype);
    if (constant.dtype !== (dtype ?? constant.dtype))
      fail("InvalidDType", `A constant of ${dtype} was given data of ${constant.dtype}.`);
    return this.#space.recorder.weight(constant, options.name);
  }

  /** Any operator by name, such as `Conv` or `com.example.Mine`. Gives the first output, or with `outputs` a list. */
  op(
    type: string,
    inputs: readonly (Operand | undefined)[],
    attributes: AttributeInputs | undefined,
    options: NodeOptions & { readonly outputs: number },
  ): GraphValue[];
  op(
    type: string,
    inputs: readonly (Operand | undefined)[],
    attributes?: AttributeInputs,
    options?: NodeOptions,
  ): GraphValue;
  op(
    type: string,
    inputs: readonly (Operand | undefined)[],
    attributes?: AttributeInputs,
    options?: NodeOptions,
  ): GraphValue | GraphValue[] {
    const { outputs } = this.#space.node(type, inputs, attributes, options);
    return options?.outputs === undefined ? outputs[0] : [...outputs];
  }

  /** Only the branch that the condition picks is run. */
  if(
    condition: Operand,
    whenTrue: () => readonly Operand[],
    whenFalse: () => readonly Operand[],
    options?: Named,
  ): GraphValue[];
  if(condition: Operand, whenTrue: () => Operand, whenFalse: () => Operand, options?: Named): GraphValue;
  if(condition: Operand, whenTrue: Body, whenFalse: Body, options: Named = {}): GraphValue | GraphValue[] {
    return branch(this.#space, condition, [whenTrue, whenFalse], options.name);
  }

  /** `step` is called once, to build the body from the trip's number and the carried values. */
  loop(start: LoopStart, step: LoopBody): LoopResult {
    return loop(this.#space, start, step);
  }

  /** A body for an attribute such as Scan's. It may read the values around it. */
  subgraph(inputs: readonly { readonly dtype: DType; readonly dims: Dims | null }[], body: Body): Graph {
    const types = checkList(inputs, "subgraph").map((input, i) =>
      checkType(input?.dtype, input?.dims, `The input ${i} of a body`),
    );
    return subgraph(this.#space, types, body);
  }

  /** Splices in a copy of `graph` that shares its weights, and gives its outputs by name. Unbound inputs stay open. */
  compose(graph: Graph, bindings: Bindings = {}, options: Named = {}): Record<string, GraphValue> {
    checkKeys(options, ["name"], "compose has no option");
    return compose(this.#space, graph, bindings, options.name);
  }

  /** Puts `name/` before the names that `build` makes, after the scopes around it. */
  withNameScope<Result>(name: string, build: () => Result): Result {
    const { recorder } = this.#space;
    return recorder.within({ scope: `${recorder.context.scope}${checkName(name, "A scope's name")}/` }, build);
  }

  /** Asks for the nodes that `build` makes to run on the backend of this name. `null` clears the request. */
  withDevice<Result>(device: string | null | undefined, build: () => Result): Result {
    const name = device === null || device === undefined ? undefined : checkName(device, "A device");
    return this.#space.recorder.within({ device: name }, build);
  }

  /** Takes the device of the node that makes `value`, even if it has none. */
  colocateWith<Result>(value: GraphValue, build: () => Result): Result {
    return this.withDevice(this.#space.value(checkValue(value, "What colocateWith takes")).producer?.device, build);
  }

  /** The nodes that `build` makes run after these nodes, or after the makers of these values. */
  withNodeDependencies<Result>(earlier: readonly (GraphValue | Node)[], build: () => Result): Result {
    const { recorder } = this.#space;
    const added = checkList(earlier, "withNodeDependencies").flatMap((item) =>
      item instanceof Node ? item : (this.#space.value(checkValue(item, "A dependency")).producer ?? []),
    );
    const dependencies = [...new Set([...recorder.context.dependencies, ...added])].sort((a, b) => a.id - b.id);
    return recorder.within({ dependencies }, build);
  }

  /** State that lasts from run to run. It starts as `initial`, else as zeros, and reads as its latest assignment. */
  variable(name: string, dtype: DType, dims: Dims, initial?: Operand): GraphValue {
    checkOutsideBodies(this.#space, "A new variable");
    const { input } = this.#space.variables.add(this.input(name, dtype, dims));
    if (initial !== undefined) this.addInitializer(input, initial);
    return input;
  }

  /** Sets the variable for the rest of this run and for the next, and gives its new value. */
  assign(variable: GraphValue, value: Operand): GraphValue {
    return assign(this.#space, variable, value);
  }

  /** Sets the variable once, before the first run and again after `model.reset()`. */
  addInitializer(variable: GraphValue, value: Operand): void {
    this.#initializers.push({ variable, value: initialize(this.#space, variable, value) });
  }

  /** Notes a value worth watching. It adds nothing to a graph that does not list it among its outputs. */
  addSummary(name: string, value: GraphValue): void {
    const fullName = this.#space.recorder.context.scope + checkName(name, "A summary's name");
    if (this.#summaries.has(fullName)) nameClash(fullName);
    this.#summaries.set(fullName, this.#space.value(checkValue(value, `The summary ${quote(fullName)}`)));
  }

  /** Every summary so far, ready to spread among a graph's outputs. */
  collectAllSummaries(): Record<string, GraphValue> {
    return Object.fromEntries(this.#summaries);
  }

  /** The nodes made since the last call, oldest first. `build` is not affected. */
  flushNodes(): Node[] {
    const fresh = this.#space.recorder.nodes.slice(this.#flushedNodes);
    this.#flushedNodes += fresh.length;
    return fresh;
  }

  /** The initializers added since the last call, oldest first. `build` is not affected. */
  flushInitializers(): Initializer[] {
    return this.#initializers.splice(0);
  }

  /** The element at `index` of the flattened value, with the dims [1]. */
  gatherInt(value: Operand, index: number, options: EncodeOptions = {}): GraphValue {
    return gatherInt(this.#space, this.#space.value(value), index, options);
  }

  mulFloat(value: Operand, factor: number, options: EncodeOptions = {}): GraphValue {
    return mulFloat(this.#space, this.#space.value(value), factor, options);
  }

  /** With `encode` it multiplies by the reciprocal, which may round differently. */
  divFloat(value: Operand, divisor: number, options: EncodeOptions = {}): GraphValue {
    return divFloat(this.#space, this.#space.value(value), divisor, options);
  }

  /** Joins values along their first axis. */
  concat0(values: readonly GraphValue[], options: EncodeOptions = {}): GraphValue {
    const parts = checkList(values, "concat0").map((value) => this.#space.value(value));
    return concat0(this.#space, parts, options);
  }

  /** The value itself if it already has these dims. One size may be -1. */
  reshapeTo(value: Operand, dims: readonly number[]): GraphValue {
    return reshapeTo(this.#space, this.#space.value(value), dims);
  }

  /** Relu as a choice between its two linear cases: 0 where the value is below 0, and else the value. */
  linearizedRelu(value: Operand): GraphValue {
    return linearizedRelu(this.#space, this.#space.value(value));
  }

  /** The graph of these outputs and the variables, with only the nodes that they need. The builder stays usable. */
  build(outputs: GraphOutputs): Graph {
    return finish(this.#space, outputs, this.#name);
  }
}

/** Calls `build` with a new builder, and gives the graph of the outputs that it returns. */
export function buildGraph(build: (g: GraphBuilder) => GraphOutputs, options?: GraphOptions): Graph {
  if (typeof build !== "function") fail("StdError", `buildGraph takes a callback, but got ${describeGiven(build)}.`);
  const g = new GraphBuilder(options);
  return g.build(g.withDevice(null, () => build(g)));
}
