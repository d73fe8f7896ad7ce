import { fail, type Limits } from "../errors/index.ts";
import { type Attributes, type GraphValue, inputValue, type Node, type NodeSpec, weightValue } from "../graph/index.ts";
import { createNode, isPure } from "../ops/index.ts";
import { Keys } from "../passes/rewrites/share.ts";
import type { Constant, ValueType } from "../tensor/index.ts";
import { describeGiven } from "../tensor/values/given.ts";
import { checkName, Names } from "./names.ts";

/** What a node takes from the place where it is made. */
export interface Context {
  /** Empty, or ends in a slash. */
  readonly scope: string;
  readonly device: string | undefined;
  readonly dependencies: readonly Node[];
  /** The nodes of the graph or body that is being built. */
  readonly nodes: Node[];
  readonly pureNodes: Map<string, Node>;
}

/** A node but for its names and its context. */
export interface Call extends Pick<NodeSpec, "op" | "opset" | "inputs"> {
  readonly domain: string;
  readonly attributes: Attributes;
  readonly outputCount: number;
}

/** Keeps what a builder has made: it names nodes, gives them their context, and shares the equal ones. */
export class Recorder {
  readonly names: Names = new Names();
  readonly nodes: Node[] = [];
  readonly inputs: GraphValue[] = [];
  /** The inputs that stand for a left-out operand. A graph that does not read one does not have it. */
  readonly openInputs: Set<GraphValue> = new Set();
  readonly limits: Limits;
  #context: Context = { scope: "", device: undefined, dependencies: [], nodes: this.nodes, pureNodes: new Map() };
  readonly #keys = new Keys();
  readonly #literals = new Map<number, GraphValue>();

  constructor(limits: Limits) {
    this.limits = limits;
  }

  get context(): Context {
    return this.#context;
  }

  within<Result>(changes: Partial<Context>, build: () => Result): Result {
    if (typeof build !== "function") fail("StdError", `Expected a callback, but got ${describeGiven(build)}.`);
    const outer = this.#context;
    this.#context = { ...outer, ...changes };
    try {
      const result = build();
      if (result instanceof Promise) fail("StdError", "A builder's callback must not be async. Load models first.");
      return result;
    } finally {
      this.#context = outer;
    }
  }

  /** The full name for a name that the user gave, or else a numbered one. It is not yet taken. */
  propose(name: string | undefined, stem: string): string {
    const { scope } = this.#context;
    if (name === undefined) return this.names.implicit(scope + stem);
    return this.names.explicit(scope + checkName(name, "A name"));
  }

  input(fullName: string, type: ValueType): GraphValue {
    const input = inputValue(this.names.take(fullName), type);
    this.inputs.push(input);
    return input;
  }

  addOpenInput(input: GraphValue): GraphValue {
    this.names.take(input.name);
    this.inputs.push(input);
    this.openInputs.add(input);
    return input;
  }

  /** Small constants without a name are shared by their contents. */
  weight(constant: Constant, name?: string): GraphValue {
    const make = (): GraphValue => weightValue(this.names.take(this.propose(name, "Constant")), constant);
    if (name !== undefined) return make();
    const key = this.#keys.constant(constant);
    const weight = this.#literals.get(key) ?? make();
    this.#literals.set(key, weight);
    return weight;
  }

  /** A pure node without a name of the user's gives way to an equal one. */
  node(call: Call, name?: string): Node {
    const { device, dependencies, nodes, pureNodes } = this.#context;
    const key = name === undefined ? this.#keyOf(call) : undefined;
    const earlier = key === undefined ? undefined : pureNodes.get(key);
    if (earlier !== undefined) return earlier;
    const fullName = this.propose(name, call.op);
    const outputNames = Array.from({ length: call.outputCount }, (_, i) =>
      i === 0 ? fullName : this.names.like(`${fullName}:${i}`),
    );
    const spec = { ...call, name: fullName, outputNames, device, controlDependencies: dependencies };
    const node = createNode(spec, this);
    for (const outputName of outputNames) this.names.take(outputName);
    nodes.push(node);
    if (key !== undefined && isPure(node)) pureNodes.set(key, node);
    return node;
  }

  #keyOf(call: Call): string {
    const { scope, device, dependencies } = this.#context;
    const { op, domain, opset, outputCount, inputs } = call;
    const parts = [op, domain, opset, outputCount, scope, device, inputs.length, ...inputs, ...dependencies];
    return `${parts.map((part) => this.#keys.identity(part))} ${this.#keys.attributes(call)}`;
  }
}
