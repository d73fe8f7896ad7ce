import { checkLimit, defaultLimits } from "../errors/index.ts";
import type { Graph, Node } from "../graph/index.ts";
import { inlineCall, inlineGraph, transformGraph } from "../ops/index.ts";
import { scalarOf } from "./match.ts";
import type { PassOptions, Rewrite } from "./rewrite.ts";

const isCall = (node: Node): boolean => node.definition !== undefined;

/** Replaces each call of a model's own function with its body, in subgraphs and in other functions too. */
export function inlineFunctions(graph: Graph, { limits = defaultLimits, lenient }: PassOptions = {}): Graph {
  let current = graph;
  let made = 0;
  for (let depth = 1; current.allNodes().some((node) => isCall(node) && node.fault === undefined); depth++) {
    checkLimit(limits, "nesting", depth, "The depth of calls within functions");
    current = transformGraph(current, {
      limits,
      lenient,
      visit(call, draft) {
        if (call.definition === undefined) return undefined;
        made += call.definition.body.allNodes().length;
        checkLimit(limits, "functionExpansion", made, "The number of nodes made by expanding functions");
        // The body must wait for whatever the call waits for.
        const waits = call.controlDependencies.length > 0;
        const inputs = waits ? call.inputs.map((input) => input && draft.op("Identity", [input])) : call.inputs;
        const outputs = inlineCall(draft, { ...call, inputs });
        return waits ? outputs.map((output) => draft.op("Identity", [output])) : outputs;
      },
    });
  }
  return current;
}

/** An If whose condition is constant becomes the branch that it takes. */
export const resolveIf: Rewrite = {
  name: "resolve-if",
  roots: ["If"],
  apply(node, draft) {
    const condition = scalarOf(node.inputs[0]);
    if (condition === undefined) return undefined;
    const branch = node.attributes.graph(condition === 0 ? "else_branch" : "then_branch").pruned();
    const { device } = node;
    return inlineGraph(draft, branch, [], device ? (spec) => ({ ...spec, device: spec.device ?? device }) : undefined);
  },
};
