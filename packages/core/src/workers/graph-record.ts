// A graph as plain data. ONNX would not do: writing it renames values and changes opsets, and it stops at 2 GB.
import {
  type Attribute,
  Attributes,
  type Fact,
  type FunctionDefinition,
  Graph,
  type GraphSpec,
  GraphValue,
  Node,
  type NodeSpec,
} from "../graph/index.ts";
import { withDefaults } from "../ops/index.ts";
import type { Constant, ValueType } from "../tensor/index.ts";

/** The position of an earlier entry. */
type Link = number;
/** An input or weight, or a node and which of its outputs. */
type ValueLink = readonly [Link, number?];
/** Tensors and graphs are replaced with their positions. */
type AttributeEntries = readonly (readonly [
  string,
  { readonly type: Attribute["type"]; value: unknown } | undefined,
])[];

type RecordItem =
  | (Omit<Fact, "constant"> & { kind: "value"; name: string; constant: number | undefined })
  | (Omit<NodeSpec, "inputs" | "attributes" | "controlDependencies" | "definition"> & {
      kind: "node";
      inputs: (ValueLink | undefined)[];
      types: ValueType[];
      attributes: AttributeEntries;
      controlDependencies: Link[];
      definition: Link | undefined;
    })
  | (Pick<GraphSpec, "name" | "metadata" | "formerRanks"> & {
      kind: "graph";
      inputs: ValueLink[];
      outputs: ValueLink[];
      initializers: ValueLink[];
      nodes: Link[];
    })
  | (Omit<FunctionDefinition, "body" | "attributes"> & { kind: "function"; body: Link; attributes: AttributeEntries });

/** Each entry refers only to earlier ones, and the last is the graph itself. */
export type GraphRecord = readonly RecordItem[];

function mapAttributes<Constants, Graphs>(
  attributes: Iterable<AttributeEntries[number]>,
  constant: (constant: Constants) => unknown,
  graph: (graph: Graphs) => unknown,
): AttributeEntries {
  return Array.from(attributes, ([name, attribute]) => {
    if (attribute === undefined || !/^(tensor|graph)s?$/.test(attribute.type)) return [name, attribute];
    const convert = (attribute.type.startsWith("tensor") ? constant : graph) as (item: unknown) => unknown;
    const { type, value } = attribute;
    return [name, { type, value: Array.isArray(value) ? value.map((item) => convert(item)) : convert(value) }];
  });
}

/** The record refers to tensors by their positions in `constants`. */
export function recordGraph(root: Graph): { record: GraphRecord; constants: Constant[] } {
  const record: RecordItem[] = [];
  const links = new Map<object, Link>();
  const constants = new Map<Constant, number>();

  function link(item: object, describe: () => RecordItem): Link {
    const position = links.get(item) ?? record.push(describe()) - 1;
    links.set(item, position);
    return position;
  }
  function linkConstant(constant: Constant): number {
    if (!constants.has(constant)) constants.set(constant, constants.size);
    return constants.get(constant) as number;
  }
  function linkValue(value: GraphValue): ValueLink {
    const { name, type, elements, items, constant, producer, index } = value;
    if (producer !== undefined) return [linkNode(producer), index];
    return [
      link(value, () => ({ kind: "value", name, type, elements, items, constant: constant && linkConstant(constant) })),
    ];
  }
  function linkNode(node: Node): Link {
    return link(node, () => {
      const { op, domain, opset, name, outputNames, device, metadata, definition } = node;
      return {
        kind: "node",
        ...{ op, domain, opset, name, outputNames, device, metadata },
        inputs: node.inputs.map((input) => input && linkValue(input)),
        types: node.outputs.map(({ type }) => type),
        attributes: mapAttributes(node.attributes, linkConstant, linkGraph),
        controlDependencies: node.controlDependencies.map(linkNode),
        definition: definition && linkFunction(definition),
      };
    });
  }
  function linkFunction(definition: FunctionDefinition): Link {
    return link(definition, () => ({
      ...definition,
      kind: "function",
      body: linkGraph(definition.body),
      attributes: mapAttributes(definition.attributes, linkConstant, linkGraph),
    }));
  }
  function linkGraph(graph: Graph): Link {
    return link(graph, () => ({
      kind: "graph",
      name: graph.name,
      metadata: graph.metadata,
      formerRanks: graph.formerRanks,
      // Nodes come first and in order, so that no link leads up a long chain.
      nodes: graph.nodes.map(linkNode),
      inputs: graph.inputs.map(linkValue),
      outputs: graph.outputs.map(linkValue),
      initializers: graph.initializers.map(linkValue),
    }));
  }

  linkGraph(root);
  return { record, constants: [...constants.keys()] };
}

/** The nodes come back not yet inferred, as from a file. */
export function restoreGraph(record: GraphRecord, constants: readonly Constant[]): Graph {
  const made: unknown[] = [];
  const at = <Item>(link: Link): Item => made[link] as Item;
  const value = ([link, output]: ValueLink): GraphValue =>
    output === undefined ? at(link) : at<Node>(link).outputs[output];
  const attributesOf = (entries: AttributeEntries): Map<string, Attribute> =>
    new Map(mapAttributes(entries, (position: number) => constants[position], at<Graph>)) as Map<string, Attribute>;

  function restore(entry: RecordItem): unknown {
    switch (entry.kind) {
      case "value":
        return new GraphValue(entry.name, { ...entry, constant: constants[entry.constant ?? -1] });
      case "node": {
        const spec = withDefaults({
          ...entry,
          inputs: entry.inputs.map((input) => input && value(input)),
          attributes: new Attributes(attributesOf(entry.attributes)),
          controlDependencies: entry.controlDependencies.map(at<Node>),
          definition: entry.definition === undefined ? undefined : at<FunctionDefinition>(entry.definition),
        });
        return new Node(spec, { outputs: entry.types.map((type) => ({ type })), inferred: false });
      }
      case "function":
        return { ...entry, body: at<Graph>(entry.body), attributes: attributesOf(entry.attributes) };
      case "graph": {
        const [inputs, outputs, initializers] = [entry.inputs, entry.outputs, entry.initializers].map((links) =>
          links.map(value),
        );
        return new Graph({ ...entry, inputs, outputs, initializers, nodes: entry.nodes.map(at<Node>) });
      }
    }
  }

  for (const entry of record) made.push(restore(entry));
  return at(made.length - 1);
}
