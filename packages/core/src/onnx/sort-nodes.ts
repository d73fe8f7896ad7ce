import { fail, quote } from "../errors/index.ts";
import { describeNode } from "../graph/index.ts";
import { CONTROL_DEPENDENCIES_KEY, type Proto } from "./schema.ts";

export function describeNodeProto({ op = "", domain, name, outputs = [] }: Proto<"Node">): string {
  return describeNode({ op, domain, name, opset: 0, inputs: [], outputNames: outputs });
}

/** The names of values whose makers must run before this node. */
export function controlDependencyNames(node: Proto<"Node">): string[] {
  const text = node.metadata?.find(({ key }) => key === CONTROL_DEPENDENCIES_KEY)?.value;
  if (text === undefined) return [];
  try {
    return Array.from(JSON.parse(text), String);
  } catch (error) {
    const problem = `its control dependencies are ${quote(text)}, expected a JSON list`;
    return fail("InvalidGraph", `${describeNodeProto(node)}: ${problem}.`, error);
  }
}

const outerNamesByGraph = new WeakMap<Proto<"Graph">, readonly string[]>();

/** The names that a subgraph uses but does not define. */
function outerNames(graph: Proto<"Graph">): readonly string[] {
  const known = outerNamesByGraph.get(graph);
  if (known !== undefined) return known;
  const { nodes = [], inputs = [], outputs = [], initializers = [], sparseInitializers = [] } = graph;
  const names = new Set([...nodes.flatMap(neededNames), ...outputs.map(({ name = "" }) => name)]);
  const given = [...inputs, ...initializers, ...sparseInitializers.map(({ values = {} }) => values)];
  for (const { name = "" } of given) names.delete(name);
  for (const node of nodes) for (const name of node.outputs ?? []) names.delete(name);
  const outer = [...names];
  outerNamesByGraph.set(graph, outer);
  return outer;
}

function neededNames(node: Proto<"Node">): string[] {
  const subgraphs = node.attributes?.flatMap(({ graph, graphs }) => graph ?? graphs ?? []) ?? [];
  return [...(node.inputs ?? []), ...controlDependencyNames(node), ...subgraphs.flatMap(outerNames)];
}

function makersByName(nodes: readonly Proto<"Node">[]): Map<string, Proto<"Node">> {
  const makers = new Map<string, Proto<"Node">>();
  for (const node of nodes) {
    for (const name of node.outputs ?? []) {
      const earlier = makers.get(name);
      if (earlier !== undefined) {
        const both = `${describeNodeProto(earlier)} and ${describeNodeProto(node)}`;
        fail("SameNamedVariableAlreadyExist", `${both} both make ${quote(name)}, but a name may be made only once.`);
      }
      if (name !== "") makers.set(name, node);
    }
  }
  return makers;
}

/** The nodes in dependency order, which is their own order when that is one. */
export function sortNodes(nodes: readonly Proto<"Node">[]): Proto<"Node">[] {
  const makers = makersByName(nodes);
  const entered = new Set<Proto<"Node">>();
  const sorted = new Set<Proto<"Node">>();
  const path: { node: Proto<"Node">; needs: string[] }[] = [];
  const enter = (node: Proto<"Node">): void => {
    entered.add(node);
    path.push({ node, needs: neededNames(node).reverse() });
  };
  for (const start of nodes) {
    if (!entered.has(start)) enter(start);
    while (path.length > 0) {
      const { node, needs } = path[path.length - 1];
      const name = needs.pop();
      if (name === undefined) {
        sorted.add(node);
        path.pop();
        continue;
      }
      const maker = makers.get(name);
      if (maker === undefined || sorted.has(maker)) continue;
      if (entered.has(maker)) {
        const cycle = `it reads ${quote(name)}, which depends on its own output`;
        fail("InvalidGraph", `${describeNodeProto(node)} is part of a cycle: ${cycle}.`);
      }
      enter(maker);
    }
  }
  return [...sorted];
}
