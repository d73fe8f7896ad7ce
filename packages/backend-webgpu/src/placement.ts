import {
  type CompileContext,
  describeNode,
  type Graph,
  type GraphValue,
  lowerNode,
  lowerNodes,
  type Node,
  nodeLabel,
  type Placement,
  qualifiedOp,
  quoteIfOdd,
} from "@sardonyx/core/kit";
import { NAME } from "./config.ts";
import { whyNotOnGpu } from "./faulty-kernels.ts";
import { hasGpuKernel } from "./kernel-probe.ts";
import type { SessionPlan } from "./session.ts";

/** The nodes of a graph that go to the engine's CPU kernels, each with the reason. */
export type CpuNodes = ReadonlyMap<Node, string>;

const ON_CPU = `${NAME}/cpu`;

/** Their GPU kernels take a shape from the CPU, and give data. */
const SHAPE_READERS = ["ConstantOfShape", "Expand", "Range", "Reshape", "Slice", "Tile"];

async function whyOnCpu(node: Node, plan: SessionPlan, context: CompileContext): Promise<string | undefined> {
  const bodies = node.attributes.subgraphs();
  if (bodies.length > 0 && !node.is("If")) return "the CPU drives the loop, though its body may run on the GPU";
  for (const body of bodies) {
    const [first] = await findCpuNodes(body, plan, context);
    if (first !== undefined) return `a branch holds the ${describeNode(first[0])}, and ${first[1]}`;
  }
  if (bodies.length > 0 || node.fault !== undefined || node.is("Constant")) return undefined;
  const reason = whyNotOnGpu(node, plan.gpu);
  if (reason !== undefined || (await hasGpuKernel(node, plan, context))) return reason;
  const dtypes = new Set([...node.inputs, ...node.outputs].flatMap((value) => value?.dtype ?? []));
  return `onnxruntime has no GPU kernel for this ${quoteIfOdd(qualifiedOp(node))} of ${[...dtypes].join(" and ") || "such values"}`;
}

/** The engine keeps arithmetic on shapes beside the CPU, where shapes are read. */
function computesShape(node: Node, shapes: ReadonlySet<GraphValue | undefined>): boolean {
  const reads = node.reads();
  if (node.is("ConstantOfShape", "Range") || (node.is(...SHAPE_READERS) && !shapes.has(node.inputs[0]))) return false;
  return reads.some((value) => shapes.has(value)) && reads.every((value) => shapes.has(value) || value.isWeight);
}

export async function findCpuNodes(graph: Graph, plan: SessionPlan, context: CompileContext): Promise<CpuNodes> {
  const reasons = new Map<Node, string>();
  const shapes = new Set<GraphValue>();
  for (const node of graph.nodes) {
    const isArithmetic = computesShape(node, shapes);
    if (isArithmetic || node.is("Shape")) for (const output of node.outputs) shapes.add(output);
    const reason = isArithmetic
      ? "it computes a shape, which fixing the inputs' dims would fold"
      : await whyOnCpu(node, plan, context);
    if (reason !== undefined) reasons.set(node, reason);
  }
  return reasons;
}

/** Lowers each node that has no GPU kernel itself, where all that it becomes has one. */
export async function lowerOntoGpu(graph: Graph, plan: SessionPlan, context: CompileContext): Promise<Graph> {
  const { limits } = context;
  const isOnGpu = async (node: Node): Promise<boolean> => (await whyOnCpu(node, plan, context)) === undefined;
  const chosen = new Set<Node>();
  for (const node of graph.allNodes()) {
    if (node.attributes.subgraphs().length > 0 || (await isOnGpu(node))) continue;
    chosen.add(node);
    for (const part of lowerNode(node, { limits })) {
      if (await isOnGpu(part)) continue;
      chosen.delete(node);
      break;
    }
  }
  return lowerNodes(graph, (node) => chosen.has(node), { limits });
}

/** A node that was restated goes by the label of the original, which counts as on the CPU if any part of it is. */
export function placementOf(original: Graph, cpuNodes: CpuNodes): Placement[] {
  const reasons = new Map(Array.from(cpuNodes, ([node, reason]) => [nodeLabel(node), reason]));
  const labels = new Set(original.nodes.map(nodeLabel));
  const added = [...reasons.keys()].filter((label) => !labels.has(label));
  return [...original.nodes.map(nodeLabel), ...added].map((node) => {
    const reason = reasons.get(node);
    return reason === undefined ? { node, backend: NAME } : { node, backend: ON_CPU, reason };
  });
}
