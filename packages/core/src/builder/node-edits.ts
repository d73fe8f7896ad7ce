import { fail, quote, suggestNames } from "../errors/index.ts";
import {
  type Annotation,
  type Annotations,
  ancestorsOf,
  describeNode,
  type Graph,
  type Node,
  nodeLabel,
  readAnnotations,
  writeAnnotations,
} from "../graph/index.ts";
import { transformGraph } from "../ops/index.ts";
import { describeGiven } from "../tensor/values/given.ts";
import { checkGraph } from "./compose.ts";

/** A node's own name, or else that of one of its outputs. */
function nodeNamed(graph: Graph, name: string): Node {
  const node = graph.nodes.find((each) => nodeLabel(each) === name) ?? graph.valuesByName.get(name)?.producer;
  if (node !== undefined) return node;
  const nearest = suggestNames(String(name), graph.nodes.map(nodeLabel));
  return fail("VariableNotFound", `The graph has no node ${quote(String(name))}. ${nearest}`);
}

/** The attributes that a program gave to one node, or without a name to every node, under keys `<node>$<key>`. */
export function listNodeAttributes(graph: Graph, name?: string): Map<string, Annotation> {
  checkGraph(graph, "listNodeAttributes");
  if (name !== undefined) return readAnnotations(nodeNamed(graph, name).metadata, graph);
  const all = new Map<string, Annotation>();
  for (const node of graph.allNodes()) {
    for (const [key, value] of readAnnotations(node.metadata, graph)) all.set(`${nodeLabel(node)}$${key}`, value);
  }
  return all;
}

/** A graph in which the node has each of these attributes set, or removed where it is `undefined`. */
export function withNodeAttributes(graph: Graph, name: string, changes: Annotations): Graph {
  const target = nodeNamed(checkGraph(graph, "withNodeAttributes"), name);
  const metadata = writeAnnotations(target.metadata, changes, graph);
  return transformGraph(graph, { revise: (spec, node) => (node === target ? { ...spec, metadata } : undefined) });
}

/** A graph in which the node also waits for the nodes named in `earlier`. */
export function withControlDependencies(graph: Graph, name: string, earlier: readonly string[]): Graph {
  if (!Array.isArray(earlier))
    fail("StdError", `withControlDependencies takes a list of names, but got ${describeGiven(earlier)}.`);
  // Inference makes a file's nodes again, so it must come before any is referred to.
  const inferred = transformGraph(checkGraph(graph, "withControlDependencies"));
  const target = nodeNamed(inferred, name);
  const added = earlier.map((each) => nodeNamed(inferred, each));
  const first = new Set(ancestorsOf(added.flatMap(({ outputs }) => outputs)));
  if (first.has(target))
    fail("InvalidGraph", `${describeNode(target)} cannot wait for a node that needs it: that is a cycle.`);
  const nodes = [...first, ...inferred.nodes.filter((node) => !first.has(node))];
  const controlDependencies = [...new Set([...target.controlDependencies, ...added])];
  return transformGraph(inferred.with({ nodes }), {
    revise: (spec, node) => (node === target ? { ...spec, controlDependencies } : undefined),
  });
}
