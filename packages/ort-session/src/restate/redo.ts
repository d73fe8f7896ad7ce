import type { Attribute, Draft, GraphValue, Node, NodeSpec } from "@sardonyx/core/kit";

/** Adds the same node, in its own opset, on other inputs. Each of `changes` sets an attribute or removes it. */
export function redo(
  draft: Draft,
  node: Node,
  inputs: NodeSpec["inputs"],
  changes: Readonly<Record<string, Attribute | undefined>> = {},
): readonly GraphValue[] {
  const outputNames = node.outputNames.map((name) => name && draft.freshName());
  return draft.add({ ...node, inputs, outputNames, attributes: node.attributes.with(Object.entries(changes)) }).outputs;
}

/** Lets the nodes that follow use what `opset` brought. The rest of the graph is raised to match, so ask for little. */
export function needOpset(draft: Draft, opset: number): void {
  draft.opset = Math.max(draft.opset, opset);
}
