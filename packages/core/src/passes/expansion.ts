import { SardonyxError } from "../errors/index.ts";
import type { GraphValue, Node } from "../graph/index.ts";
import type { Draft } from "../ops/index.ts";
import { isNarrowFloat } from "../tensor/index.ts";
import { Composer, Declined } from "./composer.ts";
import { asResults, type Replacement } from "./rewrite.ts";

/**
 * Writes a node in terms of others, or declines through `need`. An optional input that is left out is `undefined` in
 * `inputs`, as one past the end of any array is.
 */
export type Expansion = (g: Composer, inputs: readonly GraphValue[], node: Node) => NonNullable<Replacement>;
/** By operator, with its domain in front unless that is ai.onnx. */
export type Expansions = Readonly<Record<string, Expansion>>;

export interface Expanded {
  readonly draft: Pick<Draft, "nodes" | "weights">;
  readonly results: readonly (GraphValue | undefined)[];
}

/** Computes in float32 what comes in a narrower float, so that only the result is rounded. */
export function inFloat32(expansions: Expansions): Expansions {
  const widened =
    (expansion: Expansion): Expansion =>
    (g, inputs, node) => {
      const wide = inputs.map((input) => (input && isNarrowFloat(input.dtype) ? g.cast(input, "float32") : input));
      return asResults(expansion(g, wide, node)).map((result, i) => {
        const dtype = node.outputs[i]?.dtype;
        return result && dtype ? g.cast(result, dtype) : result;
      });
    };
  return Object.fromEntries(Object.entries(expansions).map(([op, expansion]) => [op, widened(expansion)]));
}

/** Runs an expansion in a draft of its own. It declines too if the table refuses what it makes, as for an odd dtype. */
export function tryExpansion(expansion: Expansion, node: Node, opset: number, outer: Draft): Expanded | undefined {
  const draft = new Composer({ opset, origin: node, limits: outer.limits });
  try {
    const results = asResults(expansion(draft, node.inputs as readonly GraphValue[], node));
    const isComplete = node.outputNames.every((name, i) => name === "" || results[i] !== undefined);
    return isComplete ? { draft, results: node.outputNames.map((_, i) => results[i]) } : undefined;
  } catch (error) {
    if (error instanceof Declined || error instanceof SardonyxError) return undefined;
    throw error;
  }
}

export function adopt(outer: Draft, nodes: readonly Node[], weights: readonly GraphValue[]): void {
  for (const node of nodes) outer.nodes.push(node);
  for (const weight of weights) outer.weights.push(weight);
}

export function inDomain(domain: string, expansions: Expansions): Expansions {
  return Object.fromEntries(Object.entries(expansions).map(([op, expansion]) => [`${domain}.${op}`, expansion]));
}
