import type { Graph, GraphValue, Limits, Node, Verdict } from "@sardonyx/core";
import {
  decompositionOf,
  describeNode,
  fail,
  foldsWithFixedDims,
  formatType,
  isFixed,
  isInteger,
  loadKernels,
  lowerGraph,
  lowerNode,
  quoteIfOdd,
  widenFloats,
} from "@sardonyx/core/internal";
import { typeFor } from "./engine/transfer.ts";
import { translationOf } from "./operators/index.ts";

function fitsTensors({ type, dtype }: GraphValue): boolean {
  if (type.kind !== "tensor") return type.kind === "unknown";
  return dtype === null || typeFor(dtype) !== undefined;
}

const valuesOf = (node: Node): GraphValue[] => [...node.reads(), ...node.outputs.filter(({ name }) => name !== "")];

function refusalOfVariant(node: Node): string | undefined {
  const { attributes, inputs, outputs } = node;
  if (isInteger(outputs[0].dtype)) {
    if (node.is("Erf")) return "tfjs has Erf only for floats";
    if (node.is("Resize") && attributes.string("mode") !== "nearest") return "tfjs interpolates only floats";
    if (node.is("ReduceMax", "ReduceMin") && inputs[0]?.dims?.includes(0)) return "tfjs cannot hold the result";
  }
  if (node.is("MaxPool") && outputs[1]?.name) return "tfjs does not give MaxPool's indices";
  if (node.is("ScatterElements", "ScatterND") && attributes.string("reduction", "none") !== "none")
    return "tfjs scatters without reduction only";
  if (node.is("QuantizeLinear") && (inputs[1]?.dtype ?? "float32") !== "float32")
    return "tfjs quantizes only by float32 scales";
  if (node.is("QuantizeLinear") && attributes.int("precision", 0) > 1) return "tfjs divides only in float32";
  return undefined;
}

function refusalOf(node: Node): string | undefined {
  if (translationOf(node) === undefined) return `tfjs has no kernel for ${quoteIfOdd(node.op)}`;
  const odd = valuesOf(node).find((value) => !fitsTensors(value));
  return odd ? `tfjs cannot hold ${formatType(odd.type)}` : refusalOfVariant(node);
}

/** Whether fixed dims, and the values of the inputs that decide a shape, may yet remove or decompose the node. */
function mayChange(node: Node): boolean {
  if (node.outputs.every(foldsWithFixedDims)) return true;
  const values = valuesOf(node);
  const isOpen = values.some(({ dims }) => !isFixed(dims));
  return isOpen && values.every(fitsTensors) && (node.is("Range") || decompositionOf(node) !== undefined);
}

export function verdictOn(node: Node): Verdict {
  if (node.fault !== undefined) return { ok: true };
  const pieces = translationOf(node) !== undefined && node.opset >= 11 ? [node] : lowerNode(node);
  const reason = pieces.map((piece) => (mayChange(piece) ? undefined : refusalOf(piece))).find(Boolean);
  return reason === undefined ? { ok: true } : { ok: false, reason };
}

/** Lowers a graph to the canonical operators on float32, and refuses what was left to the benefit of the doubt. */
export async function canonicalize(graph: Graph, limits: Limits): Promise<Graph> {
  if (graph.allNodes().some((node) => node.is("DequantizeLinear") || node.domain === "com.microsoft")) {
    await loadKernels([{ op: "DequantizeLinear" }]);
  }
  const canonical = lowerGraph(widenFloats(graph, { limits }), { limits, dequantizeWeights: true });
  for (const node of canonical.allNodes()) {
    const reason = node.outputs[0].constant === undefined ? refusalOf(node) : undefined;
    if (reason !== undefined) fail("UnsupportedOperator", `${describeNode(node)}: ${reason}.`);
  }
  return canonical;
}
