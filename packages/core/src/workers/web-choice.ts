import { typicalWorkload } from "../dispatch/auto/by-size.ts";
import { orderingFor, rankBackends } from "../dispatch/auto/rank.ts";
import type { Graph } from "../graph/index.ts";

/** The backend that `auto` would put first. */
export async function chooseOne(backends: readonly string[], graph: Graph): Promise<string> {
  const config = { backends, measure: false, threads: undefined };
  const order = (await orderingFor(config))(typicalWorkload(graph));
  for (const { name, resolve } of (await rankBackends(graph, config, order, undefined)).candidates)
    if (backends.includes(name) && typeof (await resolve()) !== "string") return name;
  return backends[0];
}
