// What a backend that implements the canonical operators needs: a verdict on a node, and the graph in those operators.
import { fail, type Limits, quoteIfOdd } from "../errors/index.ts";
import { describeNode, type Graph, type GraphValue, type Node } from "../graph/index.ts";
import { loadKernels } from "../ops/index.ts";
import { decompositionOf, foldsWithFixedDims, isRevised, lowerGraph, lowerNode, widenFloats } from "../passes/index.ts";
import { type DType, formatType, isFixed } from "../tensor/index.ts";
import type { Verdict } from "./backend.ts";

/** What a backend can run by itself. */
export interface Repertoire {
  readonly backend: string;
  hasKernel(node: Node): boolean;
  holds(dtype: DType): boolean;
  /** Why a node that has a kernel is still refused. */
  refusalOfVariant(node: Node): string | undefined;
  /** A compound operator that it would rather have whole than lowered. */
  keeps?(node: Node): boolean;
  /** A node that it sees to without a kernel, whatever its types. */
  handles?(node: Node): boolean;
  /** Its own rewrites, on the graph of float32 that is about to be lowered. */
  rewrite?(graph: Graph, limits: Limits): Graph;
}

/** Older opsets spell their operands as attributes, which lowering restates. */
const OLDEST_CANONICAL_OPSET = 11;

const valuesOf = (node: Node): GraphValue[] => [
  ...node.inputs.filter((input) => input !== undefined),
  ...node.outputs.filter(({ name }) => name !== ""),
];

export function isHeldBy({ holds }: Repertoire, { type, dtype }: GraphValue): boolean {
  if (type.kind !== "tensor") return type.kind === "unknown";
  return dtype === null || holds(dtype);
}

function refusalOf(repertoire: Repertoire, node: Node): string | undefined {
  const { backend } = repertoire;
  if (repertoire.handles?.(node)) return undefined;
  if (!repertoire.hasKernel(node)) return `${backend} has no kernel for ${quoteIfOdd(node.op)} in opset ${node.opset}`;
  const odd = valuesOf(node).find((value) => !isHeldBy(repertoire, value));
  return odd ? `${backend} cannot hold ${formatType(odd.type)}` : repertoire.refusalOfVariant(node);
}

/** Whether fixed dims, and the values of the inputs that decide a shape, may yet remove or decompose the node. */
function mayChange(repertoire: Repertoire, node: Node): boolean {
  if (node.outputs.every(foldsWithFixedDims)) return true;
  if (node.is("If")) return node.inputs.every((condition) => condition && foldsWithFixedDims(condition));
  const values = valuesOf(node);
  if (values.every(({ dims }) => isFixed(dims)) || !values.every((value) => isHeldBy(repertoire, value))) return false;
  return node.is("Range") || decompositionOf(node) !== undefined;
}

/** A build asks about a node several times, and lowering a compound one is slow. */
const accepted = new WeakMap<Node, Repertoire>();

export function verdictOn(repertoire: Repertoire, node: Node): Verdict {
  if (node.fault !== undefined || accepted.get(node) === repertoire) return { ok: true };
  const isWhole = repertoire.hasKernel(node) && node.opset >= OLDEST_CANONICAL_OPSET && !isRevised(node);
  const pieces = isWhole ? [node] : lowerNode(node, { keep: repertoire.keeps });
  const reason = pieces
    .map((piece) => (mayChange(repertoire, piece) ? undefined : refusalOf(repertoire, piece)))
    .find((each) => each !== undefined);
  if (reason !== undefined) return { ok: false, reason };
  accepted.set(node, repertoire);
  return { ok: true };
}

/** Lowers a graph to the canonical operators on float32, as far as what is known of it allows. */
export async function lowerFor(repertoire: Repertoire, graph: Graph, limits: Limits): Promise<Graph> {
  if (graph.allNodes().some((node) => node.is("DequantizeLinear") || node.domain === "com.microsoft"))
    await loadKernels([{ op: "DequantizeLinear" }]);
  const widened = widenFloats(graph, { limits });
  const rewritten = repertoire.rewrite?.(widened, limits) ?? widened;
  return lowerGraph(rewritten, { keep: repertoire.keeps, limits, dequantizeWeights: true });
}

/** Lowers a graph, and refuses what a verdict left to the benefit of the doubt. */
export async function canonicalize(repertoire: Repertoire, graph: Graph, limits: Limits): Promise<Graph> {
  const canonical = await lowerFor(repertoire, graph, limits);
  for (const node of canonical.allNodes()) {
    if (node.fault !== undefined || node.outputs[0].constant !== undefined) continue;
    const reason = refusalOf(repertoire, node);
    if (reason !== undefined) fail("UnsupportedOperator", `${describeNode(node)}: ${reason}.`);
  }
  return canonical;
}
