import type { DType, Graph, GraphValue, Limits, Node, Verdict } from "@sardonyx/core";
import {
  decompositionOf,
  describeNode,
  describeValue,
  dtypeInfo,
  fail,
  foldsWithFixedDims,
  formatType,
  isFixed,
  isFloat,
  isInteger,
  loadKernels,
  lowerGraph,
  lowerNode,
  quoteIfOdd,
  widenFloats,
} from "@sardonyx/core/internal";
import { translationOf } from "./operators/index.ts";

/** These would round integers, or need a division that truncates. */
const FLOATS_ONLY = "Div Pow MatMul ReduceSum ReduceMean ReduceProd".split(" ");

function fitsTextures({ type, dtype }: GraphValue): boolean {
  if (type.kind !== "tensor") return type.kind === "unknown";
  if (dtype === null) return true;
  return isFloat(dtype) ? [16, 32].includes(dtypeInfo[dtype].bits) : dtype !== "string";
}

function refusalOfVariant(node: Node, dtype: DType | null): string | undefined {
  const { attributes, inputs, outputs } = node;
  const isExact = isInteger(dtype);
  if (isExact && node.is(...FLOATS_ONLY)) return `gpujs has ${node.op} only for floats`;
  if (isExact && node.is("Resize") && attributes.string("mode") !== "nearest") return "gpujs interpolates only floats";
  if (isExact && node.is("ReduceMax", "ReduceMin") && inputs[0]?.dims?.includes(0))
    return "gpujs cannot hold the result";
  if (node.is("MaxPool") && outputs[1]?.name) return "gpujs does not give MaxPool's indices";
  if (node.is("QuantizeLinear", "DequantizeLinear") && attributes.int("block_size", 0) > 0) {
    return "gpujs has no quantization by blocks";
  }
  return undefined;
}

function refusalOf(node: Node): string | undefined {
  if (translationOf(node) === undefined) return `gpujs has no kernel for ${quoteIfOdd(node.op)}`;
  const odd = [...node.reads(), ...node.outputs].find((value) => value.name !== "" && !fitsTextures(value));
  return odd ? `gpujs cannot hold ${formatType(odd.type)}` : refusalOfVariant(node, node.outputs[0].dtype);
}

/** Whether fixed dims, and the values of the inputs that decide a shape, may yet remove or decompose the node. */
function mayChange(node: Node): boolean {
  if (node.outputs.every(foldsWithFixedDims)) return true;
  if (node.is("If")) return node.inputs.every((condition) => condition && foldsWithFixedDims(condition));
  const values = [...node.reads(), ...node.outputs.filter(({ name }) => name !== "")];
  const isOpen = values.some(({ dims }) => !isFixed(dims));
  return isOpen && values.every(fitsTextures) && (node.is("Range") || decompositionOf(node) !== undefined);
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
  for (const node of canonical.nodes) {
    const reason = node.outputs[0].constant === undefined ? refusalOf(node) : undefined;
    if (reason !== undefined) fail("UnsupportedOperator", `${describeNode(node)}: ${reason}.`);
  }
  const odd = [...canonical.inputs, ...canonical.outputs].find((value) => !fitsTextures(value));
  return odd ? fail("UnsupportedOperator", `gpujs cannot hold ${describeValue(odd)}.`) : canonical;
}
