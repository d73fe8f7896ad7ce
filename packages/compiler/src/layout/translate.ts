import { describeNode, fail, type Graph, inContext, type Node, quoteIfOdd } from "@sardonyx/core/kit";
import type { View } from "../program/view.ts";
import type { Layout } from "./layout.ts";
import { translationOf } from "./translations.ts";

function translateNode(layout: Layout, node: Node): void {
  layout.node = node;
  try {
    const translation =
      translationOf(node) ??
      (() =>
        fail(
          "UnsupportedOperator",
          `The compiler has no kernel for ${quoteIfOdd(node.op)} with what is known of its inputs.`,
        ));
    const views = [layout.sizer?.translate(node, translation) ?? translation(layout, node)].flat();
    for (const [i, output] of node.outputs.entries()) {
      const view = views[i];
      if (view !== undefined) layout.bind(output, view);
    }
  } catch (error) {
    throw inContext(error, describeNode(node), "BackendError");
  }
}

/** Translates a graph's nodes, given a view of each of its inputs, and gives a view of each of its outputs. */
export function translateGraph(layout: Layout, graph: Graph, inputs: readonly View[]): View[] {
  const { node: owner } = layout;
  for (const [i, input] of graph.inputs.entries()) layout.bind(input, inputs[i]);
  for (const node of graph.nodes) {
    if (node.outputs.some(({ name, constant }) => name !== "" && constant === undefined)) translateNode(layout, node);
  }
  layout.node = owner;
  return graph.outputs.map((output) => layout.view(output));
}
