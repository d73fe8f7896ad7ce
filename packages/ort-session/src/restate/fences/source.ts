import type { GraphValue, Node } from "@sardonyx/core/kit";

/** The operators that the engine's optimiser drops, or moves others across, before it looks for a pattern. */
const TRANSPARENT =
  /^(Identity|Dropout|Cast|Transpose|Reshape|Flatten|Squeeze|Unsqueeze|Expand|Slice|MaxPool|Relu|Clip)$/;
const MOST_STEPS = 16;

/** The node of the operator `op` that makes `value`, directly or through transparent nodes. */
export function sourceOf(value: GraphValue | undefined, op: string): Node | undefined {
  let node = value?.producer;
  for (let steps = 0; node !== undefined && steps < MOST_STEPS; steps++) {
    if (node.op === op) return node;
    node = TRANSPARENT.test(node.op) ? node.inputs[0]?.producer : undefined;
  }
  return undefined;
}
