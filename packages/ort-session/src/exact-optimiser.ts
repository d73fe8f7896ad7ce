// Settings that keep the engine's optimiser from changing what a quantized graph means.
import { type Graph, type Node, weightBytes } from "@sardonyx/core/kit";
import { type Engine, withSessionEntries } from "./engine.ts";

/** As floats, these weights take four times as much. */
const MOST_BYTES_TO_DEQUANTIZE = 2 ** 27;

function dequantizesByteWeights({ op, inputs: [x] }: Node): boolean {
  return op === "DequantizeLinear" && x?.constant !== undefined && (x.dtype === "int8" || x.dtype === "uint8");
}

/** The engine's exact product of floats and bytes dequantizes the weights in every run. It is far quicker to do that once. */
function shouldDequantizeOnce(graph: Graph): boolean {
  const quantizing = graph.allNodes().filter((node) => node.is("QuantizeLinear", "DequantizeLinear"));
  return (
    quantizing.length > 0 && quantizing.every(dequantizesByteWeights) && weightBytes(graph) <= MOST_BYTES_TO_DEQUANTIZE
  );
}

/** By default the optimiser merges quantizations that follow one another, and rounds floats to int8 to meet quantized weights. */
export function withExactOptimiser(engine: Engine, graph: Graph): Engine {
  const unmerged = withSessionEntries(engine, { disable_double_qdq_remover: "1" });
  if (engine.mayRoundToInt8) return unmerged;
  const disable_quant_qdq = shouldDequantizeOnce(graph) ? "1" : "0";
  return withSessionEntries(unmerged, { qdq_matmulnbits_accuracy_level: "1", disable_quant_qdq });
}
