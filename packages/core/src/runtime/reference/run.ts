import { checkLimit, type Limits, throwIfAborted } from "../../errors/index.ts";
import type { Graph } from "../../graph/index.ts";
import { type Evaluation, evaluateNode } from "../../ops/index.ts";
import { asValues, mapTensors, type Value } from "../../tensor/index.ts";
import { LiveValues } from "./live-values.ts";
import { type Step, stepsOf } from "./schedule.ts";

/** How long a run that can be aborted works before it lets the event loop deliver the signal. */
const MILLISECONDS_BETWEEN_PAUSES = 20;

/** One run of a graph. Values are told apart by identity, so subgraphs need no scopes of their own. */
export class Run implements Evaluation {
  readonly limits: Limits;
  readonly #live = new LiveValues();
  #trips = 0;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  graph(graph: Graph, inputs: readonly Value[]): Value[] {
    return this.#interpret(graph, inputs.map(withFloatValues));
  }

  async graphUntilAborted(graph: Graph, inputs: readonly Value[], signal: AbortSignal | undefined): Promise<Value[]> {
    this.#enter(graph, inputs.map(withFloatValues));
    let resumed = Date.now();
    for (const step of stepsOf(graph)) {
      if (signal !== undefined && Date.now() - resumed > MILLISECONDS_BETWEEN_PAUSES) {
        await new Promise((resume) => setTimeout(resume));
        resumed = Date.now();
      }
      throwIfAborted(signal, "The run");
      this.#step(step);
    }
    return this.#leave(graph);
  }

  readonly runBody = (body: Graph, inputs: readonly Value[]): Value[] => {
    // Only a branch has no inputs: every other body is one trip of a loop.
    if (inputs.length > 0) checkLimit(this.limits, "loopTrips", ++this.#trips, "the number of loop trips in this run");
    return this.#interpret(body, inputs);
  };

  readonly reserve = (bytes: number): void => {
    checkLimit(this.limits, "arenaBytes", this.#live.bytes + bytes, "the size in bytes of the live tensors");
  };

  #interpret(graph: Graph, inputs: readonly Value[]): Value[] {
    this.#enter(graph, inputs);
    for (const step of stepsOf(graph)) this.#step(step);
    return this.#leave(graph);
  }

  #enter(graph: Graph, inputs: readonly Value[]): void {
    for (const [i, input] of graph.inputs.entries()) this.#live.set(input, inputs[i]);
  }

  #step({ node, dead }: Step): void {
    if (node.fault !== undefined) throw node.fault;
    const inputs = node.inputs.map((input) => input && this.#live.get(input));
    const outputs = evaluateNode(node, inputs, this);
    for (const [i, output] of node.outputs.entries()) {
      const value = outputs[i];
      if (value !== undefined) this.#live.set(output, value);
    }
    for (const value of dead) this.#live.delete(value);
  }

  #leave(graph: Graph): Value[] {
    const outputs = graph.outputs.map((output) => this.#live.get(output));
    for (const input of graph.inputs) this.#live.delete(input);
    for (const output of graph.outputs) if (!graph.captures.includes(output)) this.#live.delete(output);
    return outputs;
  }
}

function withFloatValues(value: Value): Value {
  return mapTensors(value, asValues);
}
