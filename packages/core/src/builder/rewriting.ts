import { fail, quote, suggestNames } from "../errors/index.ts";
import { ancestorsOf, describeNode, Graph, GraphValue, Node, nodeLabel, withStartsOf } from "../graph/index.ts";
import { createNode, DEFAULT_OPSET, type Draft, rebuildNodes, transformGraph } from "../ops/index.ts";
import { describeGiven } from "../tensor/values/given.ts";
import { checkGraph } from "./compose.ts";
import { checkClosed, checkPortNames } from "./finish.ts";
import { GraphBuilder, type GraphOptions } from "./graph-builder.ts";
import { checkFits, checkValue } from "./operands.ts";

/** What stands for a node: a value for each of its outputs, a node from `mapInputs`, or nothing to keep it. */
export type Replacement = GraphValue | readonly (GraphValue | undefined)[] | Node | undefined;

export type RewriteOptions = Omit<GraphOptions, "name">;

function checkCallback(given: unknown, taker: string): void {
  if (typeof given !== "function") fail("StdError", `${taker} takes a callback, but got ${describeGiven(given)}.`);
}

function checkNode(given: unknown, taker: string): Node {
  return given instanceof Node ? given : fail("StdError", `${taker} takes a node, but got ${describeGiven(given)}.`);
}

/** The values that a node, or a value's maker, reads: its inputs in order, then what its bodies take from outside. */
export function preds(of: Node | GraphValue): GraphValue[] {
  return of instanceof GraphValue ? (of.producer?.reads() ?? []) : checkNode(of, "preds").reads();
}

/** The nodes of a graph, or those that a node or a value needs, each once and in dependency order. */
export function walk(root: Graph | Node | GraphValue, visit?: (node: Node) => void): Node[] {
  if (visit !== undefined) checkCallback(visit, "walk");
  const nodes =
    root instanceof Graph
      ? [...root.nodes]
      : ancestorsOf(root instanceof GraphValue ? [root] : checkNode(root, "walk").outputs);
  for (const node of nodes) visit?.(node);
  return nodes;
}

/** A node like this one with each input replaced and its outputs inferred again, or the same node if none changes. */
export function mapInputs(node: Node, replace: (input: GraphValue, index: number) => GraphValue): Node {
  checkCallback(replace, "mapInputs");
  const inputs = checkNode(node, "mapInputs").inputs.map(
    (input, i) => input && checkValue(replace(input, i), `The new input ${i} of ${describeNode(node)}`),
  );
  return inputs.every((input, i) => input === node.inputs[i]) ? node : createNode({ ...node, inputs });
}

function newInputsOf(g: GraphBuilder): GraphValue[] {
  const [variable] = g.variables;
  if (variable === undefined) return g.inputs;
  return fail("InvalidGraph", `A rewrite cannot add the variable ${quote(variable.name)}. Use compose in a builder.`);
}

/** New nodes stand where `node` stood: on its device, after what it waited for, and under its name as their scope. */
function inPlaceOf<Result>(node: Node, g: GraphBuilder, build: () => Result): Result {
  return g.withNameScope(nodeLabel(node) || node.op, () =>
    g.withDevice(node.device || null, () => g.withNodeDependencies(node.controlDependencies, build)),
  );
}

/** Adds the new nodes to the draft, and gives what stands for each of the node's outputs. */
function emit(draft: Draft, node: Node, made: Node[], result: NonNullable<Replacement>): (GraphValue | undefined)[] {
  if (result instanceof Node && !made.includes(result)) made.push(result);
  const given: readonly unknown[] = result instanceof Node ? result.outputs : [result].flat();
  const values = given.map((value) =>
    value === undefined ? undefined : checkValue(value, `What replaces ${describeNode(node)}`),
  );
  if (!made.some((each) => each.reads().some(({ producer }) => producer === node))) {
    for (const each of made) draft.nodes.push(each);
    return values;
  }
  // The node stays, but its outputs' names go to the values that replace them.
  const outputNames = node.outputNames.map((name) => name && `${name}~before`);
  const { nodes, rebuilt } = rebuildNodes(new Graph({ inputs: [], outputs: [], nodes: [node, ...made] }), {
    lenient: draft.lenient,
    revise: (spec, original) => (original === node ? { ...spec, outputNames } : undefined),
  });
  for (const each of nodes) draft.nodes.push(each);
  return values.map((value) => value && rebuilt(value));
}

/**
 * A graph in which each node, in bodies too, is what `replace` gives for it. `replace` sees a node once, after its
 * inputs have been rewritten, and does not see the nodes that it makes. New values take the names of those they replace.
 */
export function rewrite(
  graph: Graph,
  replace: (node: Node, g: GraphBuilder) => Replacement,
  options: RewriteOptions = {},
): Graph {
  checkGraph(graph, "rewrite");
  checkCallback(replace, "rewrite");
  const added: GraphValue[] = [];
  const rewritten = transformGraph(graph, {
    visit(node, draft) {
      const g = new GraphBuilder({ opset: draft.opset > DEFAULT_OPSET ? draft.opset : undefined, ...options });
      const result = inPlaceOf(node, g, () => replace(node, g));
      if (result === undefined || result === node) return undefined;
      added.push(...newInputsOf(g));
      return emit(draft, node, g.flushNodes(), result);
    },
  });
  const result = withStartsOf(graph, rewritten.pruned());
  return checkClosed(
    added.length === 0 ? result : checkPortNames(result.with({ inputs: [...result.inputs, ...added] })),
  );
}

/** A graph that computes its input `name` as `replace` says, from new inputs, other inputs or the old one itself. */
export function replaceInput(
  graph: Graph,
  name: string,
  replace: (input: GraphValue, g: GraphBuilder) => GraphValue,
  options?: RewriteOptions,
): Graph {
  const names = checkGraph(graph, "replaceInput").inputs.map((input) => input.name);
  checkCallback(replace, "replaceInput");
  const role = `The input ${quote(String(name))}`;
  const old =
    graph.inputs[names.indexOf(name)] ??
    fail("VariableNotFound", `${role} is not one of the graph's. ${suggestNames(String(name), names)}`);
  if (graph.mutatedInputs.includes(old)) fail("InvalidGraph", `${role} is a variable, which cannot be replaced.`);
  const g = new GraphBuilder(options);
  g.reserveNames([...graph.valuesByName.keys()].filter((taken) => taken !== name));
  const value = checkFits(
    checkValue(
      g.withDevice(null, () => replace(old, g)),
      "What replaces an input",
    ),
    old.type,
    role,
  );
  const prefix = new Graph({ inputs: [], outputs: [value], nodes: g.flushNodes() }).pruned();
  const kept = value === old || prefix.readers.has(old) ? [old] : [];
  const inputs = graph.inputs.flatMap((input) => (input === old ? [...kept, ...newInputsOf(g)] : input));
  const rest = transformGraph(graph, { bindings: new Map([[old, value]]), inputs });
  return checkPortNames(checkClosed(rest.with({ nodes: [...prefix.nodes, ...rest.nodes] })));
}

/** Every Relu as a choice between its two linear cases, which is the form that SMT solvers reason about. */
export function linearizeRelus(graph: Graph): Graph {
  return rewrite(graph, (node, g) => (node.is("Relu") ? g.linearizedRelu(node.reads()[0]) : undefined));
}
