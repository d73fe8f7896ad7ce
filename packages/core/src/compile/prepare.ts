import type { CompileContext } from "../backends/backend.ts";
import { throwIfAborted } from "../errors/index.ts";
import { loadWeights } from "../files/weights.ts";
import type { Graph } from "../graph/index.ts";
import { loadKernels, transformGraph } from "../ops/index.ts";
import { constantNodes, loadLowerings, optimizeGraph } from "../passes/index.ts";

/** Optimises an inferred graph, having fetched the code that folding and a backend's lowering will want. */
export async function optimizeForRun(graph: Graph, { limits, signal }: CompileContext): Promise<Graph> {
  await loadKernels(constantNodes(graph));
  throwIfAborted(signal, "The build");
  const optimized = optimizeGraph(graph, { limits });
  await loadLowerings(optimized.allNodes());
  return optimized;
}

/** Makes a table's graph what `Backend.compile` expects: optimised, with its weights at hand. */
export async function prepareGraph(graph: Graph, context: CompileContext): Promise<Graph> {
  const wasReadable = graph.weights.every(({ constant }) => constant?.isReadable);
  await loadWeights(graph, context.signal);
  // Shape rules could not see into weights that were still to be downloaded.
  const inferred = wasReadable ? graph : transformGraph(graph, { limits: context.limits, respecify: (spec) => spec });
  return optimizeForRun(inferred, context);
}
