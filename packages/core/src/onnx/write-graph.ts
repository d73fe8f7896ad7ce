import { fail, quote } from "../errors/index.ts";
import type { FunctionDefinition, Graph, GraphValue, Node } from "../graph/index.ts";
import { NameScope, UniqueNames } from "./name-scope.ts";
import { CONTROL_DEPENDENCIES_KEY, DEVICE_KEY, type Proto } from "./schema.ts";
import { writeEntries, writeType } from "./types.ts";
import { writeAttribute } from "./write-attribute.ts";
import { type PlaceTensor, writeSparseTensor, writeTensor } from "./write-tensor.ts";

export interface WriteContext {
  /** Places the weights of the outermost graph. */
  readonly placeWeight?: PlaceTensor | undefined;
  /** Places the tensors of subgraphs and attributes. */
  readonly placeInner?: PlaceTensor | undefined;
  /** Given when no name may occur twice in the whole model. */
  readonly unique?: UniqueNames | undefined;
  /** Names nodes in place of their own names. */
  readonly nameNode?: ((node: Node) => string) | undefined;
  /** Notes that a node of this domain and opset was written. */
  useOpset(domain: string, opset?: number): void;
  /** The name under which a function is written. */
  nameOf(definition: FunctionDefinition): string;
}

/** The weights that are read in `graph`, or below it, and that none of these graphs lists as its own. */
function unlistedWeights(graph: Graph): Set<GraphValue> {
  const weights = new Set<GraphValue>();
  for (const { inputs, attributes } of graph.nodes) {
    for (const input of inputs) if (input?.isWeight) weights.add(input);
    for (const body of attributes.subgraphs()) for (const weight of unlistedWeights(body)) weights.add(weight);
  }
  for (const output of graph.outputs) if (output.isWeight) weights.add(output);
  for (const weight of graph.initializers) weights.delete(weight);
  return weights;
}

class GraphWriter {
  readonly #graph: Graph;
  readonly #context: WriteContext;
  readonly #outer: NameScope | undefined;
  readonly #scope: NameScope;
  readonly #nodeNames = new UniqueNames();
  readonly #nodes: Proto<"Node">[] = [];
  readonly #valueInfo: Proto<"ValueInfo">[] = [];
  readonly #outputs: ReadonlySet<GraphValue>;

  constructor(graph: Graph, context: WriteContext, outer?: NameScope) {
    this.#graph = graph;
    this.#context = context;
    this.#outer = outer;
    this.#scope = new NameScope(graph, outer, context.unique);
    this.#outputs = new Set(graph.outputs);
  }

  write(): Proto<"Graph"> {
    const graph = this.#graph;
    const inputs = graph.inputs.map((input) => ({ name: this.#scope.define(input), type: writeType(input.type) }));
    if (this.#outer === undefined) {
      for (const output of graph.outputs) if (output.producer || output.isWeight) this.#scope.reserve(output);
    }
    const weights = this.#writeWeights();
    for (const node of graph.nodes) this.#nodes.push(this.#writeNode(node));
    const given = new Set<GraphValue>();
    const outputs = graph.outputs.map((output) => {
      const needsCopy = this.#outer !== undefined && (!this.#scope.owns(output) || given.has(output));
      given.add(output);
      return { name: needsCopy ? this.#copy(output) : this.#nameOf(output), type: writeType(output.type) };
    });
    return {
      // ONNX's checker refuses a graph without a name.
      name: graph.name || "graph",
      doc: graph.doc || undefined,
      metadata: writeEntries(graph.metadata),
      inputs,
      outputs,
      ...weights,
      nodes: this.#nodes,
      valueInfo: this.#valueInfo,
    };
  }

  #writeWeights(): Pick<Proto<"Graph">, "initializers" | "sparseInitializers"> {
    const initializers: Proto<"Tensor">[] = [];
    const sparseInitializers: Proto<"SparseTensor">[] = [];
    const outer = this.#outer;
    const place = outer === undefined ? this.#context.placeWeight : this.#context.placeInner;
    for (const weight of new Set([...this.#graph.initializers, ...(outer ? [] : unlistedWeights(this.#graph))])) {
      if (weight.constant === undefined || outer?.find(weight) !== undefined) continue;
      const name = this.#scope.define(weight);
      const sparse = writeSparseTensor(weight.constant, name);
      if (sparse === undefined) initializers.push(writeTensor(weight.constant, name, place));
      else sparseInitializers.push(sparse);
    }
    return { initializers, sparseInitializers };
  }

  #writeNode(node: Node): Proto<"Node"> {
    const context = this.#context;
    const writeSubgraph = (body: Graph): Proto<"Graph"> => new GraphWriter(body, context, this.#scope).write();
    const name = context.nameNode?.(node) ?? node.name;
    context.useOpset(node.domain, node.opset);
    return {
      op: node.definition === undefined ? node.op : context.nameOf(node.definition),
      domain: node.domain || undefined,
      overload: node.definition?.overload || undefined,
      name: name ? this.#nodeNames.claim(name) : undefined,
      doc: node.doc || undefined,
      inputs: node.inputs.map((input) => (input === undefined ? "" : this.#nameOf(input))),
      attributes: Array.from(node.attributes, ([key, attribute]) =>
        writeAttribute(key, attribute, writeSubgraph, context.placeInner),
      ),
      outputs: node.outputs.map((output) => this.#defineOutput(output)),
      metadata: this.#writeMetadata(node),
    };
  }

  #defineOutput(value: GraphValue): string {
    const isOutput = this.#outputs.has(value);
    if (value.name === "" && !isOutput && !this.#graph.readers.has(value)) return "";
    const name = this.#scope.define(value);
    const type = isOutput ? undefined : writeType(value.type);
    if (type !== undefined) this.#valueInfo.push({ name, type });
    return name;
  }

  #writeMetadata({ metadata, device, controlDependencies }: Node): Proto<"Entry">[] {
    const entries = writeEntries(metadata);
    const after = controlDependencies.flatMap(({ outputs }) =>
      outputs.flatMap((output) => this.#scope.find(output) ?? []).slice(0, 1),
    );
    if (device !== undefined) entries.push({ key: DEVICE_KEY, value: device });
    if (after.length > 0) entries.push({ key: CONTROL_DEPENDENCIES_KEY, value: JSON.stringify(after) });
    return entries;
  }

  /** Each output of a subgraph must be a value of its own. */
  #copy(value: GraphValue): string {
    const name = this.#scope.fresh({ name: "", producer: undefined });
    this.#context.useOpset("");
    this.#nodes.push({ op: "Identity", inputs: [this.#nameOf(value)], outputs: [name] });
    return name;
  }

  #nameOf(value: GraphValue): string {
    return (
      this.#scope.find(value) ??
      fail("InvalidGraph", `The value ${quote(value.name)} is read, but is not an input and no earlier node makes it.`)
    );
  }
}

export function writeGraph(graph: Graph, context: WriteContext): Proto<"Graph"> {
  return new GraphWriter(graph, context).write();
}
