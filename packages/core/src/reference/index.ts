import type { Backend, CompileContext, Executable, JsonObject, Verdict } from "../backends/backend.ts";
import { parseConfigFields } from "../backends/config.ts";
import { quoteAll } from "../errors/index.ts";
import { type Graph, type Node, qualifiedOp } from "../graph/index.ts";
import { loadKernels, operatorOf } from "../ops/index.ts";
import { widenFloats } from "../passes/index.ts";
import { Run } from "./run.ts";

/** A node with a fault never reaches its kernel, so it needs none. */
function lacksKernel(node: Node): boolean {
  const operator = operatorOf(node);
  return node.fault === undefined && operator?.kernel === undefined && typeof operator?.family?.kernels !== "function";
}

function supports(node: Node): Verdict {
  const nested = node.attributes.subgraphs().flatMap((body) => body.allNodes());
  const missing = [node].concat(nested).filter(lacksKernel);
  if (missing.length === 0) return { ok: true };
  const names = new Set(missing.map((each) => `${qualifiedOp(each)}-${each.opset}`));
  return { ok: false, reason: `there is no kernel for ${quoteAll(names)}` };
}

async function compile(given: Graph, _config: JsonObject, { limits, signal }: CompileContext): Promise<Executable> {
  for (const { constant } of given.weights) if (constant?.isReadable === false) await constant.deferred?.load(signal);
  const graph = widenFloats(given, { limits });
  await loadKernels(graph.allNodes());
  return {
    run: (inputs, context) => new Run(limits).graphUntilAborted(graph, inputs, context.signal),
    runSync: (inputs) => new Run(limits).graph(graph, inputs),
    dispose() {},
  };
}

/** Interprets a graph with the operator table's own kernels. Every other backend is checked against this one. */
export const referenceBackend: Backend<JsonObject> = {
  name: "reference",
  apiVersion: 1,
  needsFixedShapes: false,
  availability: async () => ({ ok: true }),
  parseConfig: (json) => parseConfigFields("reference", json, {}),
  supports,
  compile,
};
