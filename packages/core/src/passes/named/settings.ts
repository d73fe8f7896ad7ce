import { fail, quote } from "../../errors/index.ts";
import type { Graph } from "../../graph/index.ts";
import { describeGiven } from "../../tensor/values/given.ts";

/** The entries of a graph attribute that steers a pass. An absent one has none. */
export function settingsOf(graph: Graph, attribute: string): Map<string, unknown> {
  const given = graph.attributes.get(attribute) ?? {};
  if (typeof given === "object" && !Array.isArray(given)) return new Map(Object.entries(given));
  const problem = `the graph attribute ${quote(attribute)} is ${describeGiven(given)}`;
  return fail("InvalidAttributeType", `${problem}, expected an object keyed by name.`);
}
