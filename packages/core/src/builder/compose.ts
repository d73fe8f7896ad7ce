import { fail, quote, suggestNames } from "../errors/index.ts";
import {
  Graph,
  type GraphValue,
  inputValue,
  type Node,
  type NodeSpec,
  type SavedState,
  savedStatesOf,
  weightValue,
} from "../graph/index.ts";
import { rebuildNodes } from "../ops/index.ts";
import { describeGiven } from "../tensor/values/given.ts";
import { checkFits, type Operand } from "./operands.ts";
import { assign, checkOutsideBodies } from "./state.ts";
import type { Workspace } from "./workspace.ts";

export type Bindings = Readonly<Record<string, Operand | undefined>>;

export function checkGraph(graph: unknown, taker: string): Graph {
  if (graph instanceof Graph) return graph;
  return fail("InvalidGraph", `${taker} takes a Graph, such as data.graph, but got ${describeGiven(graph)}.`);
}

function boundInputs(space: Workspace, graph: Graph, given: Bindings): Map<GraphValue, GraphValue> {
  if (describeGiven(given) !== "an object")
    fail("StdError", `The bindings must be an object keyed by input name, but are ${describeGiven(given)}.`);
  const inputs = new Map(graph.inputs.map((input) => [input.name, input]));
  const bindings = new Map<GraphValue, GraphValue>();
  for (const [name, operand] of Object.entries(given)) {
    if (operand === undefined) continue;
    const input =
      inputs.get(name) ??
      fail("VariableNotFound", `The composed graph has no input ${quote(name)}. ${suggestNames(name, inputs.keys())}`);
    const role = `The composed graph's input ${quote(name)}`;
    bindings.set(input, checkFits(space.value(operand, input.dtype, role), input.type, role));
  }
  return bindings;
}

/** One copy of a graph on its way into a builder. */
class Splice {
  readonly #space: Workspace;
  readonly #graph: Graph;
  readonly #scope: string;
  readonly #bindings: Map<GraphValue, GraphValue>;

  constructor(space: Workspace, graph: Graph, scope: string, bindings: Map<GraphValue, GraphValue>) {
    this.#space = space;
    this.#graph = graph;
    this.#scope = scope;
    this.#bindings = bindings;
  }

  run(): Record<string, GraphValue> {
    const graph = this.#graph;
    const { recorder, variables } = this.#space;
    // State that the caller binds is the caller's to update.
    const states = savedStatesOf(graph).filter(({ input }) => !this.#bindings.has(graph.value(input)));
    if (states.length > 0) checkOutsideBodies(this.#space, "A graph with variables");
    const opened = this.#openInputs();
    this.#bindWeights();
    const { nodes, rebuilt } = rebuildNodes(graph.pruned(), {
      bindings: this.#bindings,
      limits: recorder.limits,
      revise: (spec, _, depth) => this.#placed(spec, depth),
    });
    for (const node of nodes) recorder.context.nodes.push(node);
    for (const input of opened) recorder.addOpenInput(input);
    for (const state of states) {
      const { input } = variables.add(rebuilt(graph.value(state.input)), this.#startOf(state)?.constant);
      recorder.openInputs.delete(input);
      assign(this.#space, input, rebuilt(graph.value(state.output)));
    }
    return Object.fromEntries(graph.outputs.map((output) => [output.name, rebuilt(output)]));
  }

  #startOf({ initial }: SavedState): GraphValue | undefined {
    return initial === undefined ? undefined : this.#graph.value(initial);
  }

  #scoped(name: string): string {
    const { names } = this.#space.recorder;
    return name && names.take(names.like(`${this.#scope}/${name}`));
  }

  #openInputs(): GraphValue[] {
    const unbound = this.#graph.inputs.filter((input) => !this.#bindings.has(input));
    return unbound.map((input) => {
      const opened = inputValue(this.#scoped(input.name), input.type);
      this.#bindings.set(input, opened);
      return opened;
    });
  }

  #bindWeights(): void {
    const shared = this.#space.composedWeights;
    for (const weight of this.#graph.weights) {
      if (weight.constant === undefined) continue;
      const here = shared.get(weight) ?? weightValue(this.#scoped(weight.name), weight.constant);
      shared.set(weight, here);
      this.#bindings.set(weight, here);
    }
  }

  #placed(spec: NodeSpec, depth: number): NodeSpec {
    const { device, dependencies } = this.#space.recorder.context;
    const inherited: readonly Node[] = depth === 0 ? dependencies : [];
    return {
      ...spec,
      name: spec.name && `${this.#scope}/${spec.name}`,
      outputNames: spec.outputNames.map((name) => this.#scoped(name)),
      device: spec.device ?? device,
      controlDependencies: [...(spec.controlDependencies ?? []), ...inherited],
    };
  }
}

export function compose(
  space: Workspace,
  graph: Graph,
  given: Bindings,
  name: string | undefined,
): Record<string, GraphValue> {
  const bindings = boundInputs(space, checkGraph(graph, "compose"), given);
  const scope = space.recorder.propose(name, "Graph");
  const outputs = new Splice(space, graph, scope, bindings).run();
  space.recorder.names.take(scope);
  return outputs;
}
