import {
  printDot,
  printGraph,
  provideGraphTools,
  readAnnotations,
  selection,
  writeAnnotations,
} from "../graph/index.ts";
import { runPasses } from "../passes/named/registry.ts";

/** Puts the code behind Graph's methods in place. Whatever hands a graph to the program calls this first. */
export function enableGraphTools(): void {
  provideGraphTools({ readAnnotations, writeAnnotations, printGraph, printDot, selection, runPasses });
}
