import type { Node } from "./node.ts";
import { ancestorsOf, neededNodes } from "./order.ts";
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
