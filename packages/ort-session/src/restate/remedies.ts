import { type Graph, type Limits, lowerNodes, type Node, SardonyxError, transformGraph } from "@sardonyx/core/kit";
import { capOpset } from "./cap-opset.ts";
import { widenNode } from "./widen.ts";

type Remedy = (graph: Graph, isAffected: (node: Node) => boolean, limits: Limits) => Graph;

const widen: Remedy = (graph, isAffected, limits) =>
  transformGraph(graph, { limits, visit: (node, draft) => (isAffected(node) ? widenNode(node, draft) : undefined) });

/** The engine runs some operators as graphs of others, and names no node when one of those lacks a kernel. */
const widenRareDTypes: Remedy = (graph, _, limits) =>
  widen(graph, ({ inputs }) => /^(bfloat|int|uint)16$/.test(inputs[0]?.dtype ?? ""), limits);

const lower: Remedy = (graph, isAffected, limits) => lowerNodes(graph, isAffected, { limits });

/** StringNormalizer's default locale is seldom installed on a server. This one always is, and changes case alike. */
const usePlainLocale: Remedy = (graph, _, limits) =>
  transformGraph(graph, {
    limits,
    respecify(spec) {
      const locale = spec.op === "StringNormalizer" ? spec.attributes?.string("locale", "") : undefined;
      if (locale === undefined || !/^(en|$)/.test(locale)) return spec;
      return { ...spec, attributes: spec.attributes?.with([["locale", { type: "string", value: "C.UTF-8" }]]) };
    },
  });

/** A node as the engine's choice of kernel sees it. */
function kernelKey({ domain, op, inputs, outputs }: Node): string {
  return `${domain} ${op} ${[...inputs, ...outputs].map((value) => value?.dtype)}`;
}

function fingerprint(graph: Graph): string {
  return graph
    .allNodes()
    .map((node) => `${kernelKey(node)} ${node.opset} ${node.attributes.size}`)
    .join();
}

function remediesFor(message: string, blamed: Node | undefined): Remedy[] {
  const newest = /domain ai\.onnx is till opset (\d+)/.exec(message)?.[1];
  if (newest !== undefined) return [(graph, _, limits) => capOpset(graph, Number(newest), limits)];
  if (/locale/.test(message)) return [usePlainLocale];
  // The engine's kernels sometimes lag behind a version of an operator that only added a dtype.
  const version = Number(/implementation for \w+\((\d+)\)/.exec(message)?.[1] ?? 0);
  const stepBack: Remedy = (graph, _, limits) => capOpset(graph, version - 1, limits);
  if (blamed !== undefined) return [lower, widen, stepBack];
  return version > 0 ? [widenRareDTypes, lower, stepBack] : [lower];
}

/**
 * Another form of a graph that the engine refused with `message`, or nothing when there is none. Going by the engine's
 * own refusals leaves it every kernel that it has, in whichever version and provider.
 */
export function remedyRefusal(
  graph: Graph,
  message: string,
  blamed: Node | undefined,
  limits: Limits,
): Graph | undefined {
  const key = blamed && kernelKey(blamed);
  const isAffected = (node: Node): boolean => key === undefined || kernelKey(node) === key;
  const before = fingerprint(graph);
  for (const remedy of remediesFor(message, blamed)) {
    try {
      const changed = remedy(graph, isAffected, limits).pruned();
      if (fingerprint(changed) !== before) return changed;
    } catch (failure) {
      // The operator does not take the wider dtype, say. The engine's refusal is then the error to report.
      if (!(failure instanceof SardonyxError)) throw failure;
    }
  }
  return undefined;
}
