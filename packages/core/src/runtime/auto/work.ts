import type { Graph, Node } from "../../graph/index.ts";
import { leastElements, multiplyAdds, traitsOf } from "../../ops/index.ts";

function workOf(node: Node): number {
  const [first, second, output] = [node.inputs[0], node.inputs[1], node.outputs[0]].map(leastElements);
  return multiplyAdds(node) ?? (traitsOf(node).hidesProducts ? Math.sqrt(first * second * output) : output);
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
  const work = nodes.reduce((total, node) => total + workOf(node), 0);
  if (work >= LEAST_GPU_WORK) return "very large";
  return work < workPerMicrosecondWon(threads) * (MICROSECONDS_PER_ENGINE_CALL + nodes.length) ? "small" : "large";
}
