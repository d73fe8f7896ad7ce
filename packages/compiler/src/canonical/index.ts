import type { Verdict } from "@sardonyx/core";
import {
  decompositionOf,
  formatType,
  type Graph,
  type GraphValue,
  isFixed,
  isInteger,
  isRevised,
  type Limits,
  loadKernels,
  lowerGraph,
  lowerNode,
  type Node,
  quoteIfOdd,
  widenFloats,
} from "@sardonyx/core/internal";
import { isKept } from "../layout/compounds.ts";
import { isHeld } from "../layout/layout.ts";
import { isTranslated } from "../layout/translations.ts";
import { dressingOf } from "./dressing.ts";
import { withIntegerProducts } from "./integer-products.ts";

export async function canonicalize(graph: Graph, limits: Limits): Promise<Graph> {
  const dequantizations = graph
    .allNodes()
    .filter((node) => node.is("DequantizeLinear") || node.domain === "com.microsoft");
  if (dequantizations.length > 0) await loadKernels([{ op: "DequantizeLinear" }]);
  return lowerGraph(withIntegerProducts(widenFloats(graph, { limits }), limits), {
    keep: isKept,
    limits,
    dequantizeWeights: true,
  });
}

function fitsLanes({ type, dtype }: GraphValue): boolean {
  if (type.kind !== "tensor") return type.kind === "unknown";
  return dtype === null || isHeld(dtype);
}

function refusalOf(node: Node): string | undefined {
  if (node.outputs.length === 1 && dressingOf(node.outputs[0]) !== undefined) return undefined;
  const op = quoteIfOdd(node.op);
  // A decomposition may have been waiting for the sizes, which are known by the time of a compilation.
  const mayDecompose = decompositionOf(node) !== undefined && !node.reads().every(({ dims }) => isFixed(dims));
  if (!isTranslated(node) && !mayDecompose) return `jit has no kernel for ${op} in opset ${node.opset}`;
  const [first] = node.outputs;
  const odd = [...node.inputs, ...node.outputs].find(
    (value) => value !== undefined && value.name !== "" && !fitsLanes(value),
  );
  if (odd !== undefined) return `jit cannot hold ${formatType(odd.type)}`;
  if (
    node.is("Gemm") &&
    isInteger(first.dtype) &&
    !["alpha", "beta"].every((name) => Number.isInteger(node.attributes.float(name)))
  )
    return "jit scales integers only by whole numbers";
  if (node.is("Erf") && first.dtype === "float64") return "jit has no Erf on float64";
  return undefined;
}

export function verdictOn(node: Node): Verdict {
  if (node.fault !== undefined) return { ok: true };
  const pieces =
    isTranslated(node) && node.opset >= 11 && !isRevised(node) ? [node] : lowerNode(node, { keep: isKept });
  const reason = pieces.map(refusalOf).find((each) => each !== undefined);
  return reason === undefined ? { ok: true } : { ok: false, reason };
}
