import { throwIfAborted } from "../errors/index.ts";
import type { Attribute, Graph } from "../graph/index.ts";
import type { Constant } from "../tensor/index.ts";

/** Every tensor that a graph holds: its weights, and those of attributes, subgraphs and called functions. */
export function constantsOf(graph: Graph): Set<Constant> {
  const constants = new Set<Constant>();
  const graphs = new Set([graph]);
  const addAttributes = (attributes: Iterable<[string, Attribute | undefined]>): void => {
    for (const [, attribute] of attributes) {
      if (attribute?.type === "tensor") constants.add(attribute.value);
      else if (attribute?.type === "tensors") for (const constant of attribute.value) constants.add(constant);
      else if (attribute?.type === "graph") graphs.add(attribute.value);
      else if (attribute?.type === "graphs") for (const body of attribute.value) graphs.add(body);
    }
  };
  for (const { initializers, weights, nodes } of graphs) {
    for (const { constant } of [...initializers, ...weights]) if (constant !== undefined) constants.add(constant);
    for (const { attributes, definition } of nodes) {
      addAttributes(attributes);
      if (definition === undefined || graphs.has(definition.body)) continue;
      graphs.add(definition.body);
      addAttributes(definition.attributes);
    }
  }
  return constants;
}

/** Makes the graph's external weights readable, or throws naming the file. Files on disk are checked, but not read. */
export async function loadWeights(graph: Graph, signal?: AbortSignal): Promise<void> {
  throwIfAborted(signal, "Loading the weights");
  await Promise.all(Array.from(constantsOf(graph), ({ deferred }) => deferred?.load(signal)));
}

/** The bytes that the graph's tensors take in a file. */
export function weightBytes(graph: Graph): number {
  let total = 0;
  for (const { byteLength } of constantsOf(graph)) total += byteLength;
  return total;
}
