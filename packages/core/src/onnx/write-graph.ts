import { fail, quote } from "../errors/index.ts";
import { type FunctionDefinition, type Graph, GraphValue, type Node, unknownFact } from "../graph/index.ts";
import { dtypeInfo, tensorType, type ValueType } from "../tensor/index.ts";
import { type Enclosure, NameScope, UniqueNames } from "./name-scope.ts";
import { CONTROL_DEPENDENCIES_KEY, DEVICE_KEY, type Proto } from "./schema.ts";
import { writeEntries, writeType } from "./types.ts";
import { constantNode, writeAttribute } from "./write-attribute.ts";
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

const unnamed = new GraphValue("", unknownFact);
const FIRST_IDENTITY_OF_SEQUENCES = 14;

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
  readonly #enclosure: Enclosure | undefined;
  readonly #scope: NameScope;
  readonly #nodeNames = new UniqueNames();
  readonly #copies: Proto<"Node">[] = [];
  readonly #valueInfo: Proto<"ValueInfo">[] = [];
  readonly #outputs: ReadonlySet<GraphValue>;

  constructor(graph: Graph, context: WriteContext, enclosure?: Enclosure) {
    this.#graph = graph;
    this.#context = context;
    this.#enclosure = enclosure;
    this.#scope = new NameScope(graph, enclosure, context.unique);
    this.#outputs = new Set(graph.outputs);
  }

  write(): Proto<"Graph"> {
    const graph = this.#graph;
    const inputs = graph.inputs.map((input) => ({ name: this.#scope.define(input), type: writeType(input.type) }));
    if (this.#enclosure === undefined) {
      for (const output of graph.outputs) if (output.producer || output.isWeight) this.#scope.reserve(output);
    }
    const weights = this.#writeWeights();
    for (const node of graph.nodes)
      for (const made of node.outputs) if (this.#isWanted(made)) this.#scope.reserve(made);
    const copyNames = this.#nameCopies();
    const nodes = graph.nodes.map((node) => this.#writeNode(node));
    const outputs = graph.outputs.map((output, i) => ({
      name: this.#copy(output, copyNames[i]),
      type: writeType(this.#declaredType(output, i)),
    }));
    return {
      // ONNX's checker refuses a graph without a name.
      name: graph.name || "graph",
      doc: graph.doc || undefined,
      metadata: writeEntries(graph.metadata),
      inputs,
      outputs,
      ...weights,
      nodes: nodes.concat(this.#copies),
      valueInfo: this.#valueInfo,
    };
  }

  /** onnxruntime runs a Scan only if it knows the ranks of the body's outputs. */
  #declaredType({ type, dtype, dims }: GraphValue, position: number): ValueType {
    const rank = this.#enclosure?.owner.is("Scan") ? this.#graph.formerRanks[position] : undefined;
    return rank === undefined || dims !== null ? type : tensorType(dtype, new Array<null>(rank).fill(null));
  }

  #writeWeights(): Pick<Proto<"Graph">, "initializers" | "sparseInitializers"> {
    const initializers: Proto<"Tensor">[] = [];
    const sparseInitializers: Proto<"SparseTensor">[] = [];
    const outer = this.#enclosure?.scope;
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
    const writeSubgraph = (body: Graph): Proto<"Graph"> =>
      new GraphWriter(body, context, { scope: this.#scope, owner: node }).write();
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

  #isWanted(value: GraphValue): boolean {
    return value.name !== "" || this.#outputs.has(value) || this.#graph.readers.has(value);
  }

  #defineOutput(value: GraphValue): string {
    if (!this.#isWanted(value)) return "";
    const name = this.#scope.define(value);
    const type = this.#outputs.has(value) ? undefined : writeType(value.type);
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

  /**
   * Each output of a subgraph must be made by one of its nodes, for that output alone, or onnxruntime may leave it
   * unwritten. For any other output, this gives the names of the values that copying it makes.
   */
  #nameCopies(): string[][] {
    const { nodes, outputs } = this.#graph;
    const owner = this.#enclosure?.owner;
    const unclaimed = new Set(owner && nodes.flatMap((node) => node.outputs));
    return outputs.map((output) => {
      if (owner === undefined || unclaimed.delete(output) || output.type.kind === "map") return [];
      const lacksIdentity = owner.domain === "" && owner.opset < FIRST_IDENTITY_OF_SEQUENCES;
      const steps = output.type.kind === "sequence" && lacksIdentity ? 3 : 1;
      return Array.from({ length: steps }, () => this.#scope.fresh(unnamed));
    });
  }

  /** The name under which `value` is returned. Where Identity takes no sequence, a tensor is added and taken off. */
  #copy(value: GraphValue, [name, item, longer]: readonly string[]): string {
    const source = this.#nameOf(value);
    if (name === undefined) return source;
    this.#context.useOpset("");
    const element = value.type.kind === "sequence" ? value.type.element : undefined;
    if (item === undefined || element?.kind !== "tensor" || element.dtype === null) {
      this.#copies.push({ op: "Identity", inputs: [source], outputs: [name] });
    } else {
      this.#copies.push(
        constantNode({ name: item, dtype: dtypeInfo[element.dtype].code, dims: [0] }),
        { op: "SequenceInsert", inputs: [source, item], outputs: [longer] },
        { op: "SequenceErase", inputs: [longer], outputs: [name] },
      );
    }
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
