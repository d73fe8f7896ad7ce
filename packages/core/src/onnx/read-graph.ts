import { fail, inContext, quote, suggestNames } from "../errors/index.ts";
import {
  Attributes,
  type Fact,
  type FunctionDefinition,
  Graph,
  type GraphValue,
  inputValue,
  Node,
  unknownFact,
  weightValue,
} from "../graph/index.ts";
import { latestOpsets, withDefaults } from "../ops/index.ts";
import type { Constant, ValueType } from "../tensor/index.ts";
import { readAttributes } from "./read-attribute.ts";
import { readSparseTensor, readTensor, type TensorContext } from "./read-tensor.ts";
import { CONTROL_DEPENDENCIES_KEY, DEVICE_KEY, type Proto } from "./schema.ts";
import { controlDependencyNames, describeNodeProto, sortNodes } from "./sort-nodes.ts";
import { readEntries, readType } from "./types.ts";

export interface GraphContext extends TensorContext {
  readonly opsets: ReadonlyMap<string, number>;
  /** The local function that a node calls, if it calls one. */
  definitionOf(node: Proto<"Node">): FunctionDefinition | undefined;
}

export function canonicalDomain(domain = ""): string {
  return domain === "ai.onnx" ? "" : domain;
}

export function readOpsets(protos: readonly Proto<"Opset">[] = []): Map<string, number> {
  return new Map(protos.map(({ domain, version = 1 }) => [canonicalDomain(domain), version]));
}

function about<Result>(kind: string, name: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw inContext(error, `${kind} ${quote(name)}`, "ONNXParseError");
  }
}

/** One graph being read, and the scope of its names. */
class GraphReader {
  readonly #context: GraphContext;
  readonly #outer: GraphReader | undefined;
  readonly #values = new Map<string, GraphValue>();
  readonly #declared = new Map<string, Fact>();

  constructor(context: GraphContext, outer?: GraphReader) {
    this.#context = context;
    this.#outer = outer;
  }

  read(proto: Proto<"Graph">): Graph {
    const { name, doc, inputs = [], outputs = [], valueInfo = [], nodes = [] } = proto;
    for (const info of [...valueInfo, ...outputs]) {
      if (info.type !== undefined) this.#declared.set(info.name ?? "", { type: this.#typeOf(info) });
    }
    const initializers = this.#readWeights(proto);
    return new Graph({
      name,
      doc,
      metadata: readEntries(proto.metadata),
      initializers,
      inputs: inputs
        .filter(({ name = "" }) => !this.#values.has(name))
        .map((info) => this.#define(inputValue(info.name ?? "", this.#typeOf(info)))),
      nodes: sortNodes(nodes).map((node) => this.#readNode(node)),
      outputs: outputs.map(({ name = "" }) => this.#require(name, "the graph's output")),
    });
  }

  #typeOf({ name = "", type }: Proto<"ValueInfo">): ValueType {
    return about("Value", name, () => readType(type, this.#context.limits));
  }

  #readWeights({ initializers = [], sparseInitializers = [] }: Proto<"Graph">): GraphValue[] {
    const weight = (name: string, read: () => Constant): GraphValue =>
      this.#define(weightValue(name, about("Initializer", name, read)));
    return [
      ...initializers.map((proto) => weight(proto.name ?? "", () => readTensor(proto, this.#context))),
      ...sparseInitializers.map((proto) =>
        weight(proto.values?.name ?? "", () => readSparseTensor(proto, this.#context)),
      ),
    ];
  }

  #readNode(proto: Proto<"Node">): Node {
    try {
      const node = this.#makeNode(proto);
      for (const output of node.outputs) if (output.name !== "") this.#define(output);
      return node;
    } catch (error) {
      throw inContext(error, describeNodeProto(proto), "ONNXParseError");
    }
  }

  #makeNode(proto: Proto<"Node">): Node {
    const context = this.#context;
    const { name, doc, inputs = [], outputs = [], attributes } = proto;
    const domain = canonicalDomain(proto.domain);
    const metadata = proto.metadata && readEntries(proto.metadata);
    const device = metadata?.get(DEVICE_KEY);
    metadata?.delete(DEVICE_KEY);
    metadata?.delete(CONTROL_DEPENDENCIES_KEY);
    const readSubgraph = (graph: Proto<"Graph">): Graph => new GraphReader(context, this).read(graph);
    const spec = withDefaults({
      op: proto.op || fail("InvalidGraph", "it names no operator."),
      domain,
      // Like onnxruntime, take the newest opset of a domain that the file forgot to import.
      opset: context.opsets.get(domain) ?? latestOpsets.get(domain) ?? 1,
      name,
      doc,
      inputs: inputs.map((input) => (input === "" ? undefined : this.#require(input, "its input"))),
      outputNames: outputs,
      attributes: attributes && new Attributes(readAttributes(attributes, context, readSubgraph)),
      // Another tool may have removed a node without knowing that something waits for it.
      controlDependencies: controlDependencyNames(proto).flatMap((output) => this.#find(output)?.producer ?? []),
      device,
      metadata,
      definition: context.definitionOf(proto),
    });
    return new Node(spec, { outputs: outputs.map((each) => this.#declared.get(each) ?? unknownFact), inferred: false });
  }

  #define(value: GraphValue): GraphValue {
    const earlier = this.#values.get(value.name);
    if (earlier !== undefined) {
      const owner = earlier.isWeight ? "an initializer" : "an input";
      fail("SameNamedVariableAlreadyExist", `the name ${quote(value.name)} is already that of ${owner}.`);
    }
    this.#values.set(value.name, value);
    return value;
  }

  #find(name: string): GraphValue | undefined {
    return this.#values.get(name) ?? (this.#outer === undefined ? undefined : this.#outer.#find(name));
  }

  #require(name: string, role: string): GraphValue {
    const value = this.#find(name);
    if (value !== undefined) return value;
    const problem = `${role} ${quote(name)} is not an input, an initializer or the output of any node`;
    return fail("InvalidGraph", `${problem}. ${suggestNames(name, this.#values.keys())}`);
  }
}

/** The nodes are not inferred: their values have the types that the file declares. */
export function readGraph(proto: Proto<"Graph">, context: GraphContext): Graph {
  return new GraphReader(context).read(proto);
}
