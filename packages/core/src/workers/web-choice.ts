import { dependsOnInputs } from "../compile/shape-inputs.ts";
import { leaderOf, orderingFor, rankBackends } from "../dispatch/auto/rank.ts";
import { workloadOf } from "../dispatch/auto/work.ts";
import type { Graph } from "../graph/index.ts";

/** The backend that `auto` would put first. It cannot change its mind later, so open dims favour an engine. */
export async function chooseOne(backends: readonly string[], graph: Graph): Promise<string> {
  const whyShapesChange = dependsOnInputs(graph) ? "the inputs may have many shapes" : undefined;
  const config = { backends, measure: false, threads: undefined };
  const order = (await orderingFor(config))(workloadOf(graph));
  const leader = await leaderOf(await rankBackends(graph, config, order, whyShapesChange));
  return backends.includes(leader) ? leader : backends[0];
}
