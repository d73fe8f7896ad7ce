import type { Limits } from "../../errors/index.ts";
import { Graph, type GraphValue, inputValue, type Node } from "../../graph/index.ts";
import { createNode, DEFAULT_OPSET } from "../../ops/index.ts";
import { tensorType } from "../../tensor/index.ts";
import { type Feed, isRefusal, Ledger } from "./ledger.ts";
import type { Length, Traced } from "./lengths.ts";
import type { IndexCheck } from "./padder.ts";
import { Tracer } from "./trace.ts";

/** A graph of fixed dims that serves many runs of one with open dims. */
export interface PaddedGraph {
  /** It takes the model's inputs and then the feeds, and gives the model's outputs and then the checks' extremes. */
  readonly graph: Graph;
  readonly ledger: Ledger;
  readonly inputs: readonly (readonly Length[])[];
  readonly outputs: readonly (readonly Length[])[];
  readonly feeds: readonly Feed[];
  readonly checks: readonly IndexCheck[];
}

export type DimsOfInputs = readonly (readonly number[])[];

/**
 * Gives the padded graph, or else the node that stands in its way. `bound` has a weight for each input that is pinned,
 * and a tensor of a known dtype for the others, whose dims are `now` and `most`.
 */
export function padGraph(
  open: Graph,
  bound: readonly GraphValue[],
  now: DimsOfInputs,
  most: DimsOfInputs,
  limits: Limits,
): PaddedGraph | Node {
  const ledger = new Ledger(limits);
  const tracer = new Tracer(ledger);
  const inputs: Traced[] = [];
  for (const [i, value] of bound.entries()) {
    const at = inputs.length;
    if (!value.isWeight) {
      const padded = inputValue(value.name, tensorType(value.dtype, most[at]));
      inputs.push({ value: padded, lengths: ledger.lengths(now[at], most[at]) });
    }
    tracer.bind(open.inputs[i], inputs[at] ?? tracer.traced(value));
  }
  for (const node of open.nodes) {
    try {
      tracer.trace(node);
    } catch (error) {
      if (isRefusal(error)) return node;
      throw error;
    }
  }
  const { checks } = tracer;
  const outputs = open.outputs.map(tracer.traced);
  const named = (value: GraphValue, name: string): GraphValue =>
    createNode({ op: "Identity", opset: DEFAULT_OPSET, inputs: [value], outputNames: [name] }, { limits }).outputs[0];
  const given = new Graph({
    inputs: inputs.map(({ value }) => value),
    outputs: [
      ...outputs.map(({ value }, i) => named(value, open.outputs[i].name)),
      ...checks.map(({ extremes }, i) => named(extremes, `padding~extremes${i}`)),
    ],
  });
  const feeds = ledger.feeds.filter(({ input }) => given.readers.has(input));
  return {
    graph: given.with({ inputs: [...given.inputs, ...feeds.map(({ input }) => input)] }),
    ledger,
    inputs: inputs.map(({ lengths }) => lengths),
    outputs: outputs.map(({ lengths }) => lengths),
    feeds,
    checks,
  };
}
