import { quote, quoteIfOdd } from "../errors/index.ts";
import { Constant, formatType, tensorType } from "../tensor/index.ts";
import type { Attribute } from "./attributes.ts";
import type { Graph } from "./graph.ts";
import { type Node, nodeLabel, qualifiedOp } from "./node.ts";
import type { GraphValue } from "./value.ts";

const MOST_ITEMS_SHOWN = 16;

const printName = (name: string): string => (/^[\w./:~]{1,200}$/.test(name) ? name : quote(name));
const printValue = ({ name, type }: GraphValue): string => `${printName(name)}: ${formatType(type)}`;
const printNames = (values: readonly (GraphValue | undefined)[]): string =>
  values.map((value) => (value === undefined ? "_" : printName(value.name))).join(", ");

function printAttribute({ type, value }: Attribute, indent: string): string {
  const printItem = (item: unknown): string => {
    if (typeof item === "string") return quote(item);
    if (item instanceof Constant) return formatType(tensorType(item.dtype, item.dims));
    if (type.startsWith("graph")) return printGraph(item as Graph, indent);
    if (type.startsWith("float")) return `${Number((item as number).toPrecision(7))}`;
    return typeof item === "object" ? formatType(item as GraphValue["type"]) : `${item}`;
  };
  if (!Array.isArray(value)) return printItem(value);
  const shown = value.slice(0, MOST_ITEMS_SHOWN).map(printItem);
  return `[${shown.join(",")}${value.length > shown.length ? ",…" : ""}]`;
}

function printNode(node: Node, indent: string): string {
  const { attributes, device, controlDependencies } = node;
  const outputs = node.outputs.filter(({ name }) => name !== "").map(printValue);
  const stated = Array.from(attributes, ([name, value]) => ` ${quoteIfOdd(name)}=${printAttribute(value, indent)}`);
  const place = device === undefined ? "" : ` on ${quote(device)}`;
  const after = controlDependencies.map((earlier) => ` after ${printName(nodeLabel(earlier))}`);
  const call = `${quoteIfOdd(qualifiedOp(node))}(${printNames(node.inputs)})`;
  return `${outputs.join(", ")} = ${call}${stated.join("")}${place}${after.join("")}`;
}

export function printGraph(graph: Graph, indent = ""): string {
  const inner = `${indent}  `;
  const weights = indent === "" ? [...new Set([...graph.weights, ...graph.initializers])] : [];
  const lines = [
    ...weights.map((weight) => `weight ${printValue(weight)}`),
    ...graph.nodes.map((node) => printNode(node, inner)),
    `return ${printNames(graph.outputs)}`,
  ];
  const heading = `graph ${graph.name && printName(graph.name)}(${graph.inputs.map(printValue).join(", ")})`;
  return `${heading} {\n${lines.map((line) => `${inner}${line}\n`).join("")}${indent}}`;
}

/** The lines hold no control characters. Graphviz would read a backslash as an escape, and `&` as an entity. */
function dotLabel(...lines: readonly string[]): string {
  return `label="${lines.map((line) => line.replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")).join("\\n")}"`;
}

/** Vertices go by number, so that a name only ever appears inside a label. A subgraph is drawn as its owner. */
export function printDot(graph: Graph): string {
  const ids = new Map<Node | GraphValue, string>();
  const lines: string[] = [];
  const idOf = (thing: Node | GraphValue): string => ids.get(thing) ?? "outside";
  const vertex = (thing: Node | GraphValue, shape: string, ...label: string[]): void => {
    ids.set(thing, `n${ids.size}`);
    lines.push(`${idOf(thing)} [shape=${shape}, ${dotLabel(...label)}]`);
  };
  const edge = (value: GraphValue, to: string): void => {
    lines.push(`${idOf(value.producer ?? value)} -> ${to} [${dotLabel(formatType(value.type))}]`);
  };
  for (const input of graph.inputs) vertex(input, "ellipse", printName(input.name));
  for (const weight of graph.weights) vertex(weight, "note", printName(weight.name));
  for (const node of graph.nodes) {
    const place = node.device === undefined ? [] : [`on ${printName(node.device)}`];
    vertex(node, "box", quoteIfOdd(qualifiedOp(node)), printName(nodeLabel(node)), ...place);
    for (const value of node.reads()) edge(value, idOf(node));
    for (const earlier of node.controlDependencies) lines.push(`${idOf(earlier)} -> ${idOf(node)} [style=dashed]`);
  }
  for (const [i, output] of graph.outputs.entries()) {
    lines.push(`out${i} [shape=ellipse, peripheries=2, ${dotLabel(printName(output.name))}]`);
    edge(output, `out${i}`);
  }
  return `digraph {\n${lines.map((line) => `  ${line};\n`).join("")}}\n`;
}
