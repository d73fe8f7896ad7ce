// A bundler cannot drop a method. So Graph's larger ones call through this slot, which is filled by the functions that
// hand a graph to the program, and a page that only calls `loadModel` carries none of their code.
import { fail } from "../errors/index.ts";
import type { readAnnotations, writeAnnotations } from "./annotations.ts";
import type { Graph } from "./graph.ts";
import type { printDot, printGraph } from "./print.ts";
import type { selection } from "./select.ts";

export interface GraphTools {
  readonly readAnnotations: typeof readAnnotations;
  readonly writeAnnotations: typeof writeAnnotations;
  readonly printGraph: typeof printGraph;
  readonly printDot: typeof printDot;
  readonly selection: typeof selection;
  runPasses(graph: Graph, names: readonly string[]): Graph;
}

let provided: GraphTools | undefined;

export function provideGraphTools(tools: GraphTools): void {
  provided = tools;
}

export function hasGraphTools(): boolean {
  return provided !== undefined;
}

export function graphTools(): GraphTools {
  return (
    provided ?? fail("StdError", "The graph tools are not loaded. Call makeModelData(graph) once to bring them in.")
  );
}
