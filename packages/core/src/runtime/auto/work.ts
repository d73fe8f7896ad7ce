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

/** An engine spends about this long on a call, and a microsecond more on each node. */
const MICROSECONDS_PER_ENGINE_CALL = 30;
/** Below this many multiply-adds, a GPU's dispatches and the wait for its answer outweigh the arithmetic. */
const LEAST_GPU_WORK = 250_000_000;

/** A module of one function, which is valid only where WebAssembly has a fused multiply-add. */
const RELAXED_MADD_PROBE = [
  [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
  [1, 6, 1, 0x60, 1, 0x7b, 1, 0x7b], // One type: (v128) => v128.
  [3, 2, 1, 0], // One function of that type.
  [10, 13, 1, 11, 0, 0x20, 0, 0x20, 0, 0x20, 0, 0xfd, 0x85, 0x02, 0x0b], // f32x4.relaxed_madd(x, x, x)
].flat();

/** The multiply-adds over which a native engine's wider vectors, and its threads, win back one microsecond from jit. */
function workPerMicrosecondWon(threads: number | undefined): number {
  if (!globalThis.WebAssembly?.validate(Uint8Array.from(RELAXED_MADD_PROBE))) return 20_000;
  return threads === 1 ? 120_000 : 60_000;
}

export type GraphSize = "small" | "large" | "very large";

/** Judges by the multiply-adds of one run, counting one for each element that any other operator makes. */
export function sizeOf(graph: Graph, threads: number | undefined): GraphSize {
  const nodes = graph.allNodes();
  const work = nodes.reduce((total, node) => total + multiplyAdds(node), 0);
  if (work >= LEAST_GPU_WORK) return "very large";
  return work < workPerMicrosecondWon(threads) * (MICROSECONDS_PER_ENGINE_CALL + nodes.length) ? "small" : "large";
}
