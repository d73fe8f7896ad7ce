import type { Graph } from "../../graph/index.ts";

/** A step that `graph.applyPasses` runs by name. */
export interface Pass {
  readonly name: string;
  /** The graph attributes that must be set before it runs. */
  readonly needs?: readonly string[] | undefined;
  /** The graph attributes that it sets. */
  readonly provides?: readonly string[] | undefined;
  run(graph: Graph): Graph;
}
