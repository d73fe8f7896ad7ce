import type { Graph } from "../../graph/index.ts";
import { leaderOf, rankBackends } from "../auto/rank.ts";
import { sizeOf } from "../auto/work.ts";
import { dependsOnInputs } from "../compile/shape-inputs.ts";

/** The backend that `auto` would put first. It cannot change its mind later, so open dims favour an engine. */
export async function chooseOne(backends: readonly string[], graph: Graph): Promise<string> {
  const whyShapesChange = dependsOnInputs(graph) ? "the inputs may have many shapes" : undefined;
  const config = { backends, measure: false, threads: undefined };
  const leader = await leaderOf(await rankBackends(graph, config, sizeOf(graph, undefined), whyShapesChange));
  return backends.includes(leader) ? leader : backends[0];
}
