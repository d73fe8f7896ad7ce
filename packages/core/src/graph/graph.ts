import { fail, quote, suggestNames } from "../errors/index.ts";
import type { Annotation, Annotations, Json } from "./annotations.ts";
import type { Node } from "./node.ts";
import { ancestorsOf, neededNodes } from "./order.ts";
import { savedStatesOf } from "./state.ts";
import { graphTools, hasGraphTools } from "./tools.ts";
import type { GraphValue } from "./value.ts";

export interface GraphSpec {
  readonly name?: string;
  readonly inputs: readonly GraphValue[];
  readonly outputs: readonly GraphValue[];
  /** In dependency order. By default, all that the outputs need, which suits a graph that is not a subgraph. */
  readonly nodes?: readonly Node[];
  /** Weights that belong to this graph even if none of its own nodes reads them. */
  readonly initializers?: readonly GraphValue[];
  readonly metadata?: ReadonlyMap<string, string>;
  readonly doc?: string;
  /** Attributes that hold for these very nodes, such as their shapes. They are neither saved nor passed on by `with`. */
  readonly findings?: ReadonlyMap<string, Json>;
  /** For core's own use. */
  readonly formerRanks?: readonly (number | undefined)[];
}

/** An immutable graph. A subgraph's nodes refer directly to the values of the graphs around it. */
export class Graph implements GraphSpec {
  readonly name: string;
  /** What a run must be given. Weights are not inputs. */
  readonly inputs: readonly GraphValue[];
  readonly outputs: readonly GraphValue[];
  readonly nodes: readonly Node[];
  readonly initializers: readonly GraphValue[];
  readonly metadata: ReadonlyMap<string, string>;
  readonly doc: string;
  /** For core's own use: the last rank known at each position of the outputs: the file's, where inference finds none. */
  readonly formerRanks: readonly (number | undefined)[];
  readonly #findings: ReadonlyMap<string, Json> | undefined;
  #captures: readonly GraphValue[] | undefined;
  #valuesByName: ReadonlyMap<string, GraphValue> | undefined;
  #readers: ReadonlyMap<GraphValue, readonly Node[]> | undefined;

  constructor(spec: GraphSpec) {
    this.name = spec.name ?? "";
    this.inputs = spec.inputs;
    this.outputs = spec.outputs;
    this.nodes = spec.nodes ?? ancestorsOf(spec.outputs);
    this.initializers = spec.initializers ?? [];
    this.metadata = spec.metadata ?? new Map();
    this.doc = spec.doc ?? "";
    this.formerRanks = spec.outputs.map(({ dims }, i) => dims?.length ?? spec.formerRanks?.[i]);
    this.#findings = spec.findings;
  }

  /** The inputs that are state: the graph gives each a new value in every run. */
  get mutatedInputs(): GraphValue[] {
    const names = new Set(savedStatesOf(this).map(({ input }) => input));
    return this.inputs.filter(({ name }) => names.has(name));
  }

  get readOnlyInputs(): GraphValue[] {
    const mutated = new Set(this.mutatedInputs);
    return this.inputs.filter((input) => !mutated.has(input));
  }

  /** Those set by `withAttributes`, and those that passes found. */
  get attributes(): ReadonlyMap<string, Annotation> {
    return new Map([...graphTools().readAnnotations(this.metadata, this), ...(this.#findings ?? [])]);
  }

  /** The values that are read here, or in a subgraph, but made elsewhere: weights, and those of enclosing graphs. */
  get captures(): readonly GraphValue[] {
    if (this.#captures === undefined) {
      const inputs = new Set(this.inputs);
      const nodes = new Set<Node | undefined>(this.nodes);
      const read = new Set([...this.readers.keys(), ...this.outputs]);
      this.#captures = [...read].filter((value) => !inputs.has(value) && !nodes.has(value.producer));
    }
    return this.#captures;
  }

  /** Every weight that is read here or in a subgraph. */
  get weights(): GraphValue[] {
    return this.captures.filter((value) => value.isWeight);
  }

  /** For each value that is read, the nodes of this graph that read it, once for each time that they do. */
  get readers(): ReadonlyMap<GraphValue, readonly Node[]> {
    if (this.#readers === undefined) {
      const readers = new Map<GraphValue, Node[]>();
      for (const node of this.nodes) {
        for (const value of node.reads()) {
          const earlier = readers.get(value);
          if (earlier === undefined) readers.set(value, [node]);
          else earlier.push(node);
        }
      }
      this.#readers = readers;
    }
    return this.#readers;
  }

  /** Inputs, weights and nodes' outputs by name. Where two share a name, an input or output of the graph wins. */
  get valuesByName(): ReadonlyMap<string, GraphValue> {
    if (this.#valuesByName === undefined) {
      const made = this.nodes.flatMap((node) => node.outputs);
      const groups = [this.weights, this.initializers, made, this.outputs, this.inputs];
      const values = new Map<string, GraphValue>();
      for (const group of groups) for (const value of group) values.set(value.name, value);
      values.delete("");
      this.#valuesByName = values;
    }
    return this.#valuesByName;
  }

  /** The input, weight or inner value of this name. */
  value(name: string): GraphValue {
    const values = this.valuesByName;
    const text = String(name);
    return (
      values.get(name) ??
      fail("VariableNotFound", `The graph has no value ${quote(text)}. ${suggestNames(text, values.keys())}`)
    );
  }

  /** A copy with each of these attributes set, or removed where it is `undefined`. They are saved with the graph. */
  withAttributes(changes: Annotations): Graph {
    const metadata = graphTools().writeAnnotations(this.metadata, changes, this);
    const findings = [...(this.#findings ?? [])].filter(([name]) => !Object.hasOwn(changes, name));
    return this.with({ metadata, findings: new Map(findings) });
  }

  /** For core's own use. */
  withFindings(findings: Readonly<Record<string, Json>>): Graph {
    return this.with({ findings: new Map([...(this.#findings ?? []), ...Object.entries(findings)]) });
  }

  /** This graph with every input and every node's output among its outputs. */
  internals(): Graph {
    const made = this.nodes.flatMap(({ outputs }) => outputs.filter(({ name }) => name !== ""));
    return this.with({ outputs: [...this.inputs, ...made] });
  }

  /** The part that computes these values, each given by its name or by its position among the outputs. */
  select(wanted: readonly (string | number)[]): Graph {
    return this.with(graphTools().selection(this, wanted));
  }

  /** Runs the named passes in order. */
  applyPasses(names: readonly string[]): Graph {
    return graphTools().runPasses(this, names);
  }

  /** One line for each node, with the types of its outputs. */
  toString(): string {
    return hasGraphTools() ? graphTools().printGraph(this) : `graph of ${this.nodes.length} nodes`;
  }

  /** The graph in Graphviz's language. */
  toDot(): string {
    return graphTools().printDot(this);
  }

  with(changes: Partial<GraphSpec>): Graph {
    return new Graph({ ...this, ...changes });
  }

  /** This graph without the nodes and weights that `outputs` do not need. Its inputs stay. */
  pruned(outputs: readonly GraphValue[] = this.outputs): Graph {
    const nodes = neededNodes(this.nodes, outputs);
    const unchanged = outputs === this.outputs && nodes.length === this.nodes.length && this.initializers.length === 0;
    return unchanged ? this : this.with({ nodes, outputs, initializers: [] });
  }

  /** The nodes of this graph and of all its subgraphs. */
  allNodes(): Node[] {
    const nodes = [...this.nodes];
    for (let i = 0; i < nodes.length; i++) {
      if (nodes[i].attributes.size === 0) continue;
      for (const subgraph of nodes[i].attributes.subgraphs()) for (const node of subgraph.nodes) nodes.push(node);
    }
    return nodes;
  }
}
