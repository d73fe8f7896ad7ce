import { fail } from "../errors/index.ts";
import {
  describeNode,
  type FunctionDefinition,
  Graph,
  type GraphValue,
  type Node,
  type NodeSpec,
} from "../graph/index.ts";
import { type Draft, latestOpsets, operatorOf, signatureAt, transformGraph, type Visitor } from "../ops/index.ts";
import { adopt, type Expanded, tryExpansion } from "./expansion.ts";
import { inlineFunctions } from "./inline.ts";
import type { PassOptions } from "./rewrite.ts";
import { type UpgradeStep, upgradeSteps, withdrawnOperators } from "./upgrade-steps.ts";

/** The step that a node must take next on its way to `opset`, if its form there differs. */
function nextStep(node: NodeSpec, opset: number): UpgradeStep | undefined {
  if (node.domain || operatorOf(node)?.family === undefined) return undefined;
  const withdrawn = withdrawnOperators.get(node.op);
  if (withdrawn !== undefined) return withdrawn[0] <= opset ? withdrawn : undefined;
  return upgradeSteps.get(node.op)?.find(([since]) => node.opset < since && since <= opset);
}

/** The spec in a later opset, if no step lies between. Attributes that were dropped on the way had no effect. */
export function restamped(spec: NodeSpec, opset: number): NodeSpec {
  if (spec.opset >= opset || nextStep(spec, opset) !== undefined) return spec;
  const operator = operatorOf(spec);
  const [before, after] = [spec.opset, opset].map((version) => operator && signatureAt(operator, version));
  if (before === after || spec.attributes === undefined) return { ...spec, opset };
  const dropped = [...spec.attributes].filter(([name]) => after?.attributes.has(name) === false);
  return { ...spec, opset, attributes: spec.attributes.with(dropped.map(([name]) => [name, undefined])) };
}

/** Takes a node one step towards `opset`. */
export function takeUpgradeStep(node: Node, opset: number, draft: Draft): Expanded | undefined {
  const step = nextStep(node, opset);
  return step && tryExpansion(step[1], node, step[0], draft);
}

/** Passes what an expansion made through `transform`, and adds the outcome to `outer`. */
export function adoptTransformed(
  outer: Draft,
  { draft, results }: Expanded,
  transform: (piece: Graph) => Graph,
): (GraphValue | undefined)[] {
  const outputs = results.filter((result) => result !== undefined);
  const piece = transform(new Graph({ inputs: [], outputs, nodes: draft.nodes }));
  adopt(outer, piece.nodes, draft.weights);
  return results.map((result) => result && piece.outputs[outputs.indexOf(result)]);
}

/** Raises the nodes of each domain to at least the opset given for it. One that cannot be restated is left as it is. */
export function upgradeGraph(graph: Graph, opsets: ReadonlyMap<string, number>, options: PassOptions = {}): Graph {
  const respecify = (spec: NodeSpec): NodeSpec => restamped(spec, opsets.get(spec.domain ?? "") ?? 0);
  const visit: Visitor = (node, draft) => {
    const expanded = takeUpgradeStep(node, opsets.get("") ?? 0, draft);
    return expanded && adoptTransformed(draft, expanded, (piece) => upgradeGraph(piece, opsets, draft));
  };
  return transformGraph(graph, { limits: options.limits, lenient: options.lenient, respecify, visit });
}

/** The nodes of a graph, of its subgraphs and of the functions that they call. */
function reachableNodes(graph: Graph): Node[] {
  const nodes = graph.allNodes();
  const seen = new Set<FunctionDefinition>();
  for (const { definition } of nodes) {
    if (definition === undefined || seen.has(definition)) continue;
    seen.add(definition);
    for (const node of definition.body.allNodes()) nodes.push(node);
  }
  return nodes;
}

function newestOpsets(nodes: readonly Node[]): Map<string, number> {
  const newest = new Map<string, number>();
  for (const { domain, opset } of nodes) newest.set(domain, Math.max(opset, newest.get(domain) ?? 0));
  return newest;
}

/** Gives all the nodes of each domain one opset, the newest among them, as a file needs. */
export function unifyOpsets(graph: Graph, options: PassOptions = {}): Graph {
  const nodes = reachableNodes(graph);
  const newest = newestOpsets(nodes);
  const isBehind = (node: Node): boolean => node.opset !== newest.get(node.domain);
  if (!nodes.some(isBehind)) return graph;
  // Upsample went in opset 10, a version before Resize could say what it did.
  if (newest.get("") === 10 && nodes.some((node) => node.is("Upsample"))) newest.set("", 11);
  // A function's nodes can be restated only once its caller has given them types and attributes.
  const ownNodes = new Set(graph.allNodes());
  const inlined = nodes.some((node) => isBehind(node) && !ownNodes.has(node)) ? inlineFunctions(graph, options) : graph;
  const unified = upgradeGraph(inlined, newest, options);
  const stuck = unified.allNodes().find((node) => isBehind(node) && latestOpsets.has(node.domain) && !node.fault);
  if (stuck === undefined) return unified;
  const opset = newest.get(stuck.domain);
  return fail(
    "UnsupportedOperator",
    `${describeNode(stuck)} is of opset ${stuck.opset}, and cannot be restated in opset ${opset} like the rest of its graph.`,
  );
}
