import { fail, quote, quoteAll, quoteIfOdd } from "../errors/index.ts";
import { type Graph, type Node, nodeLabel, qualifiedOp } from "../graph/index.ts";
import { newerOpsetAdvice } from "../ops/index.ts";
import type { ConfiguredBackend } from "./registry.ts";

const NODES_NAMED_PER_REASON = 3;

export interface Refusal {
  readonly node: Node;
  readonly reason: string;
}

/** What the backend refuses of a node: those in its subgraphs, or else the node itself. */
export function refusalsOf(node: Node, configured: ConfiguredBackend): Refusal[] {
  // A faulty node is in a branch that may never run. The backend decides on the node that owns the branch.
  const nested = node.attributes
    .subgraphs()
    .flatMap((body) => body.nodes.flatMap((inner) => (inner.fault === undefined ? refusalsOf(inner, configured) : [])));
  if (nested.length > 0) return nested;
  const verdict = configured.backend.supports(node, configured.config);
  return verdict.ok ? [] : [{ node, reason: verdict.reason }];
}

/** Throws one error that lists every refusal, with nodes of one operator and reason on one line. */
export function failUnsupported(who: string, refusals: readonly Refusal[]): never {
  const groups = new Map<string, string[]>();
  for (const { node, reason } of refusals) {
    const line = `${quoteIfOdd(qualifiedOp(node))}: ${reason}`;
    const labels = groups.get(line) ?? [];
    labels.push(nodeLabel(node));
    groups.set(line, labels);
  }
  const lines = Array.from(groups, ([line, labels]) => {
    const more = labels.length - NODES_NAMED_PER_REASON;
    return `\n  ${line} (at ${quoteAll(labels.slice(0, NODES_NAMED_PER_REASON))}${more > 0 ? ` and ${more} more` : ""})`;
  });
  const advice = newerOpsetAdvice(refusals.map(({ node }) => node));
  if (advice !== undefined) lines.push(`\n${advice}`);
  return fail("UnsupportedOperator", `${who} cannot run ${refusals.length} of the graph's nodes:${lines.join("")}`);
}

export function checkSupport(graph: Graph, configured: ConfiguredBackend): void {
  const refusals = graph.nodes.flatMap((node) => refusalsOf(node, configured));
  if (refusals.length > 0) failUnsupported(`The backend ${quote(configured.backend.name)}`, refusals);
}
