import type { Graph, GraphValue, Node } from "../../graph/index.ts";
import type { Dims } from "../../tensor/index.ts";

/** An open dimension counts as 1, so each figure here is a lower bound. */
function leastCount(dims: Dims | null | undefined): number {
  return dims?.reduce<number>((count, dim) => (typeof dim === "number" ? count * dim : count), 1) ?? 1;
}

const countOf = (value: GraphValue | undefined): number => leastCount(value?.dims);

function multiplyAdds({ op, inputs, outputs, attributes }: Node): number {
  const [data] = inputs;
  const weight = inputs[op.startsWith("QLinear") ? 3 : 1];
  const output = countOf(outputs[0]);
  if (op === "ConvTranspose") return countOf(data) * leastCount(weight?.dims?.slice(1));
  if (/Conv(Integer)?$/.test(op)) return Math.max(output * leastCount(weight?.dims?.slice(1)), countOf(weight));
  if (/MatMul|Gemm/.test(op)) {
    const inner = leastCount(attributes.flag("transA") ? data?.dims?.slice(0, 1) : data?.dims?.slice(-1));
    return Math.max(output * inner, countOf(weight));
  }
  if (/LSTM$|GRU|RNN/.test(op)) return leastCount(data?.dims?.slice(0, 2)) * (countOf(weight) + countOf(inputs[2]));
  if (/Attention|Einsum/.test(op)) return Math.sqrt(countOf(data) * countOf(weight) * output);
  return output;
}

/** Roughly the multiply-adds of one run, with one for each element that any other operator makes. */
function estimateWork(graph: Graph): number {
  return Math.round(graph.allNodes().reduce((total, node) => total + multiplyAdds(node), 0));
}

/** The multiply-adds over which an engine's wider vectors win back one microsecond from WebAssembly's. */
const WORK_PER_MICROSECOND_WON = 25_000;
/** An engine spends about this long on a call, and a microsecond more on each node. */
const MICROSECONDS_PER_ENGINE_CALL = 30;
/** Below this, a GPU's dispatches and the wait for its answer outweigh the arithmetic. */
const LEAST_GPU_WORK = 250_000_000;

export type GraphSize = "small" | "large" | "very large";

export function sizeOf(graph: Graph): GraphSize {
  const work = estimateWork(graph);
  if (work >= LEAST_GPU_WORK) return "very large";
  return work < WORK_PER_MICROSECOND_WON * (MICROSECONDS_PER_ENGINE_CALL + graph.nodes.length) ? "small" : "large";
}
