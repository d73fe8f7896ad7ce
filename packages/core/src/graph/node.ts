import { quote, quoteIfOdd, type SardonyxError } from "../errors/index.ts";
import { formatType } from "../tensor/index.ts";
import { type Attribute, Attributes } from "./attributes.ts";
import type { Graph } from "./graph.ts";
import { type Fact, GraphValue, unknownFact } from "./value.ts";

/** One of a model's local functions. Its body's attributes may refer to the caller's. */
export interface FunctionDefinition {
  readonly name: string;
  readonly domain: string;
  readonly overload: string;
  readonly body: Graph;
  /** Each attribute that a caller may give, with its default where it has one. */
  readonly attributes: ReadonlyMap<string, Attribute | undefined>;
}

/** All that is needed to make a node. */
export interface NodeSpec {
  readonly op: string;
  /** The empty string for ai.onnx. */
  readonly domain?: string;
  /** The version of the domain's operator set that gives this node its meaning. */
  readonly opset: number;
  readonly name?: string;
  /** `undefined` stands for an optional input that is left out. */
  readonly inputs: readonly (GraphValue | undefined)[];
  /** An empty name marks an optional output that is not wanted. */
  readonly outputNames: readonly string[];
  readonly attributes?: Attributes;
  /** Nodes that must run before this one. */
  readonly controlDependencies?: readonly Node[];
  /** The name of the backend that should run this node. */
  readonly device?: string | undefined;
  readonly metadata?: ReadonlyMap<string, string>;
  readonly doc?: string;
  /** The local function that this node calls. */
  readonly definition?: FunctionDefinition | undefined;
}

/** What inference found out about a node. */
export interface NodeFacts {
  readonly outputs: readonly Fact[];
  /** False for the types that a file declares, which are hints and may be wrong. */
  readonly inferred: boolean;
  /** The shape error of a node in a subgraph, which counts only if that subgraph runs. */
  readonly fault?: SardonyxError | undefined;
}

const NO_NODES: readonly Node[] = [];
const NO_METADATA: ReadonlyMap<string, string> = new Map();
let nextId = 0;

export class Node implements NodeSpec {
  readonly id: number = nextId++;
  readonly op: string;
  readonly domain: string;
  readonly opset: number;
  readonly name: string;
  readonly inputs: readonly (GraphValue | undefined)[];
  readonly outputs: readonly GraphValue[];
  readonly outputNames: readonly string[];
  readonly attributes: Attributes;
  readonly controlDependencies: readonly Node[];
  readonly device: string | undefined;
  readonly metadata: ReadonlyMap<string, string>;
  readonly doc: string;
  readonly definition: FunctionDefinition | undefined;
  readonly inferred: boolean;
  readonly fault: SardonyxError | undefined;

  constructor(spec: NodeSpec, facts: NodeFacts) {
    this.op = spec.op;
    this.domain = spec.domain ?? "";
    this.opset = spec.opset;
    this.name = spec.name ?? "";
    this.inputs = spec.inputs;
    this.outputNames = spec.outputNames;
    this.outputs = spec.outputNames.map((name, i) => new GraphValue(name, facts.outputs[i] ?? unknownFact, this, i));
    this.attributes = spec.attributes ?? Attributes.empty;
    this.controlDependencies = spec.controlDependencies ?? NO_NODES;
    this.device = spec.device;
    this.metadata = spec.metadata ?? NO_METADATA;
    this.doc = spec.doc ?? "";
    this.definition = spec.definition;
    this.inferred = facts.inferred;
    this.fault = facts.fault;
  }

  /** Whether this is one of the named operators of ai.onnx. */
  is(...ops: readonly string[]): boolean {
    return this.domain === "" && this.definition === undefined && ops.includes(this.op);
  }

  /** Every value that this node reads: its inputs, and those that its subgraphs take from outside. */
  reads(): GraphValue[] {
    const values = this.inputs.filter((input) => input !== undefined);
    if (this.attributes.size === 0) return values;
    return values.concat(this.attributes.subgraphs().flatMap((graph) => graph.captures));
  }
}

/** The operator's name, after its domain unless that is ai.onnx. */
export function qualifiedOp({ op, domain }: Pick<NodeSpec, "op" | "domain">): string {
  return domain ? `${domain}.${op}` : op;
}

/** A node without a name goes by that of its first output. */
export function nodeLabel(node: NodeSpec): string {
  return node.name || (node.outputNames.find((name) => name !== "") ?? "");
}

/** For messages: `Conv node "stem"`. */
export function describeNode(node: NodeSpec): string {
  return `${quoteIfOdd(qualifiedOp(node))} node ${quote(nodeLabel(node))}`;
}

export function describeValue(value: GraphValue): string {
  return `${quote(value.name)} ${formatType(value.type)}`;
}
