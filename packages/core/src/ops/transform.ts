import { fail } from "../errors/index.ts";
import { describeNode, type Graph, type GraphValue, Node, type NodeSpec, weightValue } from "../graph/index.ts";
import { Draft } from "./draft.ts";
import { createNode, type InferenceOptions } from "./infer.ts";

/** The opset of new ai.onnx nodes in a graph that has none to follow. */
export const DEFAULT_OPSET = 21;

/** Where a visited node stands. */
export interface Site {
  /** The node as it was, before its inputs were rebuilt. */
  readonly original: Node;
  /** The graph that holds `original`. */
  readonly graph: Graph;
  /** 0 in the outermost graph. */
  readonly depth: number;
  /** How many times a rebuilt value is read, by nodes or as an output. It may be too high, but never too low. */
  uses(value: GraphValue): number;
}

/** Gives a value for each of the node's outputs (`undefined` for an unread one), or nothing to keep the node. */
export type Visitor = (node: Node, draft: Draft, site: Site) => readonly (GraphValue | undefined)[] | undefined;

export interface TransformOptions extends InferenceOptions {
  /** Values to put in place of others. A node that makes a replaced value stays until the graph is pruned. */
  readonly bindings?: ReadonlyMap<GraphValue, GraphValue>;
  /** The inputs of the result. By default, the graph's own, or the inputs that `bindings` puts in their place. */
  readonly inputs?: readonly GraphValue[];
  /** Changes each node's spec, in subgraphs too, before the node is made again. */
  readonly respecify?: (spec: NodeSpec) => NodeSpec;
  /** Gives a new spec for the nodes that should change. Unlike `respecify`, it lets the others keep their identity. */
  readonly revise?: (spec: NodeSpec, original: Node, depth: number) => NodeSpec | undefined;
  /** Sees each node after its inputs have been rebuilt, and a subgraph's nodes before their owner. */
  readonly visit?: Visitor;
  /** Leaves the nodes of subgraphs unvisited. */
  readonly shallow?: boolean;
}

/** The ai.onnx opset that a node added to `graph` should have. */
export function mainOpset(graph: Graph): number {
  return graph.nodes.find((node) => node.domain === "")?.opset ?? DEFAULT_OPSET;
}

class Rebuilder {
  readonly #options: TransformOptions;
  readonly #values: Map<GraphValue, GraphValue>;
  readonly #replacedNodes = new Map<Node, readonly Node[]>();
  readonly #uses = new Map<GraphValue, number>();

  constructor(options: TransformOptions) {
    this.#options = options;
    this.#values = new Map(options.bindings);
  }

  readonly value = (old: GraphValue): GraphValue => this.#values.get(old) ?? old;
  readonly uses = (value: GraphValue): number => this.#uses.get(value) ?? 0;

  nodes(graph: Graph, depth: number, rebuilt: Node[]): void {
    const { visit, shallow, limits } = this.#options;
    const lenient = this.#options.lenient || depth > 0;
    const visits = visit !== undefined && (depth === 0 || !shallow);
    const outputs = new Set(graph.outputs);
    const carryUses = (old: GraphValue): void =>
      this.#addUses(this.value(old), (graph.readers.get(old)?.length ?? 0) + Number(outputs.has(old)));
    if (visits) for (const old of [...graph.inputs, ...graph.captures]) carryUses(old);
    const opset = mainOpset(graph);
    for (const original of graph.nodes) {
      const node = this.node(original, depth);
      let results: readonly (GraphValue | undefined)[] = node.outputs;
      let emitted: readonly Node[] = [node];
      if (visits && node.fault === undefined) {
        const draft = new Draft({ opset: node.domain === "" ? node.opset : opset, origin: node, limits, lenient });
        const replacements = visit(node, draft, { original, graph, depth, uses: this.uses });
        if (replacements !== undefined) {
          [emitted, results] = inheritNames(node, draft, replacements);
          this.#countReplacement(node, emitted);
        }
      }
      for (const each of emitted) rebuilt.push(each);
      if (emitted.length !== 1 || emitted[0] !== original)
        this.#replacedNodes.set(original, standIns(node, emitted, results));
      original.outputs.forEach((old, i) => {
        const result = results[i];
        if (result === undefined && (graph.readers.has(old) || outputs.has(old))) {
          fail("InvalidGraph", `A rewrite of ${describeNode(node)} gave nothing for its output ${i}, which is in use.`);
        }
        if (result !== undefined && result !== old && !this.#options.bindings?.has(old)) this.#values.set(old, result);
        if (visits) carryUses(old);
      });
    }
  }

  node(old: Node, depth: number): Node {
    const { respecify, revise, limits } = this.#options;
    const lenient = this.#options.lenient || depth > 0;
    const inputs = old.inputs.map((input) => input && this.value(input));
    const attributes =
      old.attributes.size === 0
        ? old.attributes
        : old.attributes.mapSubgraphs((body) => this.#subgraph(body, depth + 1));
    const controlDependencies = old.controlDependencies.some((node) => this.#replacedNodes.has(node))
      ? [...new Set(old.controlDependencies.flatMap((node) => this.#replacedNodes.get(node) ?? node))]
      : old.controlDependencies;
    const isSame =
      sameItems(inputs, old.inputs) && attributes === old.attributes && controlDependencies === old.controlDependencies;
    const revised = revise?.({ ...old, inputs, attributes, controlDependencies }, old, depth);
    if (revised !== undefined) return createNode(revised, { limits, lenient });
    if (isSame && old.inferred && respecify === undefined && (lenient || old.fault === undefined)) return old;
    const spec = { ...old, inputs, attributes, controlDependencies };
    return createNode(respecify?.(spec) ?? spec, { limits, lenient });
  }

  /** Makes `node` again under other output names, with what is known of it unchanged. */
  renamed(old: Node, outputNames: readonly string[]): Node {
    const current = this.node(old, 0);
    const node = sameItems(outputNames, old.outputNames) ? current : new Node({ ...current, outputNames }, current);
    if (node !== old) this.#replacedNodes.set(old, [node]);
    for (const [i, output] of old.outputs.entries()) this.#values.set(output, node.outputs[i]);
    return node;
  }

  #subgraph(body: Graph, depth: number): Graph {
    const nodes: Node[] = [];
    this.nodes(body, depth, nodes);
    const outputs = body.outputs.map(this.value);
    if (sameItems(nodes, body.nodes) && sameItems(outputs, body.outputs)) return body;
    const rebuilt = body.with({
      nodes,
      outputs,
      initializers: body.initializers.map(this.value).filter(({ isWeight }) => isWeight),
    });
    return this.#options.visit === undefined ? rebuilt : rebuilt.pruned();
  }

  #addUses(value: GraphValue, count: number): void {
    this.#uses.set(value, this.uses(value) + count);
  }

  #countReplacement(node: Node, emitted: readonly Node[]): void {
    for (const value of node.reads()) this.#addUses(value, -1);
    for (const each of emitted) for (const value of each.reads()) this.#addUses(value, 1);
  }
}

function sameItems<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

/** What a control dependency on `node` becomes: the makers of its results, and whatever it waited for itself. */
function standIns(node: Node, emitted: readonly Node[], results: readonly (GraphValue | undefined)[]): readonly Node[] {
  if (emitted[0] === node) return emitted;
  return [...results.flatMap((result) => result?.producer ?? []), ...node.controlDependencies];
}

/** Gives new values the names of those that they replace, so that an inner value can still be asked for. */
function inheritNames(
  node: Node,
  draft: Draft,
  results: readonly (GraphValue | undefined)[],
): [Node[], (GraphValue | undefined)[]] {
  const names = new Map<GraphValue | undefined, string>();
  for (const [i, name] of node.outputNames.entries())
    if (name !== "" && !names.has(results[i])) names.set(results[i], name);
  const bindings = new Map<GraphValue, GraphValue>();
  for (const weight of draft.weights) {
    const name = names.get(weight);
    if (name !== undefined && weight.constant !== undefined) bindings.set(weight, weightValue(name, weight.constant));
  }
  const rebuilder = new Rebuilder({ bindings, limits: draft.limits, lenient: draft.lenient });
  const nodes = draft.nodes.map((made) =>
    rebuilder.renamed(
      made,
      made.outputs.map((output) => names.get(output) ?? output.name),
    ),
  );
  // A visitor may build on the node itself, or pass on some of its outputs.
  const keepsNode =
    results.some((result) => result?.producer === node) ||
    nodes.some((made) => made.reads().some(({ producer }) => producer === node));
  return [keepsNode ? [node, ...nodes] : nodes, results.map((result) => result && rebuilder.value(result))];
}

/** The graph's nodes made again, and what each old value became. It leaves inputs and outputs to the caller. */
export function rebuildNodes(
  graph: Graph,
  options: TransformOptions,
): { readonly nodes: Node[]; readonly rebuilt: (old: GraphValue) => GraphValue } {
  const rebuilder = new Rebuilder(options);
  const nodes: Node[] = [];
  rebuilder.nodes(graph, 0, nodes);
  return { nodes, rebuilt: rebuilder.value };
}

/**
 * Rebuilds a graph in one pass, inferring again every node whose inputs changed or that was never inferred. Outputs keep
 * their names, and other nodes their identity. Gives the very same graph when nothing changed. Nodes that a rewrite
 * leaves unread stay until `pruned()`.
 */
export function transformGraph(graph: Graph, options: TransformOptions = {}): Graph {
  const { nodes, rebuilt } = rebuildNodes(graph, options);
  const outputs = graph.outputs.map((old) => {
    const value = rebuilt(old);
    if (value.name === old.name) return value;
    if (value.isWeight && value.constant !== undefined) return weightValue(old.name, value.constant);
    const identity = createNode(
      { op: "Identity", opset: mainOpset(graph), inputs: [value], outputNames: [old.name] },
      options,
    );
    nodes.push(identity);
    return identity.outputs[0];
  });
  const inputs =
    options.inputs ?? graph.inputs.map(rebuilt).filter((input) => input.producer === undefined && !input.isWeight);
  if (sameItems(nodes, graph.nodes) && sameItems(outputs, graph.outputs) && sameItems(inputs, graph.inputs))
    return graph;
  const initializers = graph.initializers.filter((weight) => rebuilt(weight) === weight);
  return graph.with({ inputs, outputs, nodes, initializers });
}

/** Adds a graph's nodes to a draft, with `inputs` in place of its own, and gives its outputs. */
export function inlineGraph(
  draft: Draft,
  graph: Graph,
  inputs: readonly GraphValue[],
  respecify?: TransformOptions["respecify"],
): GraphValue[] {
  const bindings = new Map(inputs.map((input, i) => [graph.inputs[i], input]));
  const rebuilder = new Rebuilder({ bindings, respecify, limits: draft.limits, lenient: draft.lenient });
  rebuilder.nodes(graph, 0, draft.nodes);
  return graph.outputs.map(rebuilder.value);
}
