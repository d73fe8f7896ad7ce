// A graph as a picture. Weights and Constant nodes are left out, which `graph.toDot()` would draw.
import { type Graph as Drawing, instance } from "@viz-js/viz";
import type { Graph, GraphValue, Node } from "sardonyx";
import { plural } from "../format.ts";

export interface Picture {
  readonly svg: string;
  /** Where the first input lies, as a share of the width. */
  readonly start: number;
}

type Look = Record<string, string | number>;

const LONGEST_LINE = 40;
/** In rows. Graphviz routes an edge through every row that it crosses, and many long ones take it minutes. */
const LONGEST_EDGE = 12;

const PORT: Look = { fillcolor: "#3a322d", fontcolor: "white" };
const WEIGHTED: Look = { fillcolor: "#f6d5c9" };
const STUB: Look = { style: "rounded,dashed", fontsize: 9 };
const STYLE: Drawing = {
  // The limits bound the search for a tidy layout.
  graphAttributes: { ranksep: 0.25, nodesep: 0.2, pad: 0.15, nslimit: 2, mclimit: 0.5 },
  nodeAttributes: {
    shape: "box",
    style: "rounded,filled",
    fillcolor: "#f6f3f0",
    color: "#b9aea5",
    height: 0.28,
    fontname: "Helvetica",
    fontsize: 11,
  },
  edgeAttributes: { color: "#8a7f76", arrowsize: 0.5 },
};

/** Graphviz reads a backslash as an escape and `&` as an entity, and SVG cannot hold a control character. */
function labelOf(...lines: readonly string[]): string {
  const shorten = (line: string): string => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line);
  const escaped = (line: string): string =>
    line.replace(/\p{C}/gu, "\uFFFD").replaceAll("\\", "\\\\").replaceAll("&", "&amp;");
  return lines.flatMap((line) => escaped(shorten(line)) || []).join("\\n");
}

const sizeOf = (value: GraphValue | undefined): string => value?.dims?.map((dim) => dim ?? "?").join("×") ?? "";
const holdsWeights = (value: GraphValue): boolean =>
  (value.isWeight || value.producer?.is("Constant") === true) && (value.dims?.length ?? 0) > 1;
const portOf = (value: GraphValue): Look => ({ ...PORT, label: labelOf(value.name, sizeOf(value)) });

function boxOf(node: Node): Look {
  const inside = node.attributes.subgraphs().reduce((sum, body) => sum + body.allNodes().length, 0);
  const label = labelOf(node.op, inside > 0 ? `${plural(inside, "node")} inside` : "", sizeOf(node.outputs[0]));
  return { label, ...(node.reads().some(holdsWeights) && WEIGHTED) };
}

function drawingOf(graph: Graph): Drawing {
  const nodes: NonNullable<Drawing["nodes"]> = [];
  const edges: NonNullable<Drawing["edges"]> = [];
  // Vertices go by number, so that a name only ever appears inside a label.
  const addVertex = (attributes: Look): string => `${nodes.push({ name: `${nodes.length}`, attributes }) - 1}`;
  const placed = new Map<Node | GraphValue, { name: string; row: number; isRead: boolean }>();
  function place(thing: Node | GraphValue, look: Look, reads: readonly GraphValue[]): void {
    const sources = [...new Set(reads)].flatMap((value) => {
      const source = placed.get(value.producer ?? value);
      return source ? [{ value, source }] : [];
    });
    const row = 1 + sources.reduce((lowest, { source }) => Math.max(lowest, source.row), 0);
    const head = addVertex(look);
    for (const { value, source } of sources) {
      // A far reader gets a stub with the value's name. The first keeps its edge, which draws the source near.
      const isFar = source.isRead && row - source.row > LONGEST_EDGE;
      edges.push({ tail: isFar ? addVertex({ ...STUB, label: labelOf(value.name) }) : source.name, head });
      source.isRead = true;
    }
    placed.set(thing, { name: head, row, isRead: false });
  }
  for (const input of graph.inputs) place(input, portOf(input), []);
  for (const node of graph.nodes) if (!node.is("Constant")) place(node, boxOf(node), node.reads());
  for (const output of graph.outputs) place(output, portOf(output), [output]);
  return { ...STYLE, nodes, edges };
}

export async function drawGraph(graph: Graph): Promise<Picture> {
  const { output, errors } = (await instance()).renderFormats(drawingOf(graph), ["svg", "plain"]);
  if (output === undefined) throw new Error(errors[0]?.message);
  // Graphviz's plain format starts with the lines `graph <scale> <width> …` and `node <name> <x> …`.
  const [width, x] = output.plain.split("\n", 2).map((line) => Number(line.split(" ")[2]));
  return { svg: output.svg, start: x / width };
}
