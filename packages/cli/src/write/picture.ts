import type { Graph } from "@sardonyx/core";
import { fail, messageOf } from "@sardonyx/core/kit";
import { extensionOf } from "../read/files.ts";

export const PICTURE_EXTENSIONS: readonly string[] = [".dot", ".gv", ".svg"];

const STYLE = {
  nodeAttributes: { fontname: "Helvetica", fontsize: 11 },
  edgeAttributes: { fontname: "Helvetica", fontsize: 9, fontcolor: "#666666" },
};

export async function drawGraph(graph: Graph, path: string): Promise<string> {
  if (extensionOf(path) !== ".svg") return graph.toDot();
  const graphviz = await (await import("@viz-js/viz")).instance();
  try {
    return graphviz.renderString(graph.toDot(), { format: "svg", ...STYLE });
  } catch (error) {
    return fail(
      "StdError",
      `The graph cannot be laid out: ${messageOf(error)}. Draw a part of it with --output, or save it as .dot.`,
      error,
    );
  }
}
