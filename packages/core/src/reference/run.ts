import { checkLimit, type Limits, throwIfAborted } from "../errors/index.ts";
import type { Graph, Node } from "../graph/index.ts";
import { type BodyCalls, type Evaluation, nodeError, startNode } from "../ops/index.ts";
import { asValues, isTensor, mapTensors, type Value } from "../tensor/index.ts";
import { LiveValues } from "./live-values.ts";
import { scheduleOf } from "./schedule.ts";

/** How long a run that can be aborted works before it lets the event loop deliver the signal. */
const MILLISECONDS_BETWEEN_PAUSES = 20;

/** Work that yields wherever it may be paused or given up. */
type Work = Generator<void, Value[], void>;

function finish(work: Work): Value[] {
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}

function withFloatValues(value: Value): Value {
  return mapTensors(value, asValues);
}

/** One run of a graph. Values are told apart by identity, so subgraphs need no scopes of their own. */
export class Run implements Evaluation {
  readonly limits: Limits;
  readonly namedSizes: Map<string, number> = new Map();
  readonly #live = new LiveValues();
  #trips = 0;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  graph(graph: Graph, inputs: readonly Value[]): Value[] {
    return finish(this.#begin(graph, inputs));
  }

  async graphUntilAborted(graph: Graph, inputs: readonly Value[], signal: AbortSignal | undefined): Promise<Value[]> {
    const work = this.#begin(graph, inputs);
    if (signal === undefined) return finish(work);
    for (let resumed = Date.now(); ; ) {
      throwIfAborted(signal, "The run");
      const step = work.next();
      if (step.done) return step.value;
      if (Date.now() - resumed <= MILLISECONDS_BETWEEN_PAUSES) continue;
      await new Promise((resume) => setTimeout(resume));
      resumed = Date.now();
    }
  }

  readonly runBody = (body: Graph, inputs: readonly Value[]): Value[] => finish(this.#interpret(body, inputs));

  readonly reserve = (bytes: number): void => {
    checkLimit(this.limits, "arenaBytes", this.#live.bytes + bytes, "the size in bytes of the live tensors");
  };

  #begin(graph: Graph, inputs: readonly Value[]): Work {
    for (const [i, input] of inputs.entries()) {
      graph.inputs[i].dims?.forEach((dim, axis) => {
        if (typeof dim === "string" && isTensor(input)) this.namedSizes.set(dim, input.dims[axis]);
      });
    }
    return this.#interpret(graph, inputs.map(withFloatValues));
  }

  *#interpret(graph: Graph, inputs: readonly Value[]): Work {
    const live = this.#live;
    const { steps, remaining } = scheduleOf(graph);
    for (const [i, input] of graph.inputs.entries()) live.set(input, inputs[i]);
    for (const { node, dead } of steps) {
      if (node.fault !== undefined) throw node.fault;
      const values = node.inputs.map((input) => input && live.get(input));
      const started = startNode(node, values, this);
      const outputs = "next" in started ? yield* this.#runBodies(node, started) : started;
      for (const [i, output] of node.outputs.entries()) {
        const value = outputs[i];
        if (value !== undefined) live.set(output, value);
      }
      for (const value of dead) live.delete(value);
      yield;
    }
    const outputs = graph.outputs.map((output) => live.get(output));
    for (const value of remaining) live.delete(value);
    return outputs;
  }

  *#runBodies(node: Node, calls: BodyCalls): Work {
    const isLoop = !node.is("If");
    try {
      let call = calls.next();
      while (!call.done) {
        if (isLoop) checkLimit(this.limits, "loopTrips", ++this.#trips, "the number of loop trips in this run");
        call = calls.next(yield* this.#interpret(call.value.body, call.value.inputs));
        yield;
      }
      return call.value;
    } catch (error) {
      throw nodeError(error, node);
    }
  }
}
