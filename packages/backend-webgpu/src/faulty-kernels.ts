import { type Graph, type GraphValue, type Node, numbersOf } from "@sardonyx/core/kit";
import type { Gpu } from "./platform.ts";

function valuesOf(node: Node): GraphValue[] {
  return [...node.inputs, ...node.outputs].filter((value) => value !== undefined);
}

/** The engine takes some convolutions for matrix products, and in deciding so it overlooks the pads at the ends. */
function overlooksPads({ attributes, inputs }: Node): boolean {
  const sizes = inputs[0]?.dims?.slice(2) ?? [];
  const kernel = inputs[1]?.dims?.slice(2) ?? [];
  const mayCoverInput = kernel.every((size, axis) => typeof sizes[axis] !== "number" || size === sizes[axis]);
  if (attributes.string("auto_pad", "NOTSET").startsWith("SAME")) {
    return kernel.some((size) => size !== 1) && mayCoverInput;
  }
  const pads = attributes.ints("pads", []);
  if (pads.findIndex((pad) => pad !== 0) < pads.length / 2) return false;
  return kernel.every((size) => size === 1) || mayCoverInput;
}

function mergesAxes({ opset, attributes, inputs }: Node): boolean {
  return opset < 13 && ![-1, (inputs[0]?.dims?.length ?? 0) - 1].includes(attributes.int("axis", 1));
}

function mayStepBackwards({ inputs: [, , , , steps] }: Node): boolean {
  return steps !== undefined && (numbersOf(steps)?.some((step) => step < 0) ?? true);
}

function hasRaggedBlocks({ inputs: [data], attributes }: Node): boolean {
  const size = data?.dims?.at(attributes.int("quantize_axis"));
  return typeof size !== "number" || size % attributes.int("block_size") !== 0;
}

function rotatesPartOfCache({ domain, inputs, attributes }: Node): boolean {
  const rotated = attributes.int("rotary_embedding_dim");
  return domain !== "" && rotated !== 0 && rotated / 2 !== inputs[2]?.dims?.at(-1);
}

type Lack = readonly [op: string, description: string, applies: (node: Node) => boolean];

// biome-ignore format: a table
const LACKS: readonly Lack[] = [
  ["BatchNormalization", "has no training mode", ({ attributes }) => attributes.flag("training_mode")],
  ["Conv", "would overlook its pads", overlooksPads],
  ["GatherBlockQuantized", "misreads a block that is cut short", hasRaggedBlocks],
  ["GroupQueryAttention", "ignores position_ids and softcap", ({ inputs, attributes }) => Boolean(inputs[9]) || attributes.float("softcap") !== 0],
  ["MaxPool", "gives no indices", ({ outputNames }) => Boolean(outputNames[1])],
  ["Pow", "rounds integers to floats", ({ inputs }) => inputs[0]?.dtype?.includes("int") ?? false],
  ["ReduceLogSumExp", "overflows", () => true],
  ["Resize", "has no antialiasing", ({ attributes }) => attributes.flag("antialias")],
  ["RotaryEmbedding", "misreads a cache that is wider than the rotation", rotatesPartOfCache],
  ["Slice", "misplaces some steps backwards", mayStepBackwards],
  ["Softmax", "cannot merge axes", mergesAxes],
];

function lackOfKernel(node: Node): string | undefined {
  return LACKS.find(([op, , applies]) => node.op === op && node.definition === undefined && applies(node))?.[1];
}

/** Why a node must stay off a GPU kernel that the engine would give it, if it must. */
export function whyNotOnGpu(node: Node, { hasFloat16 }: Pick<Gpu, "hasFloat16">): string | undefined {
  if (!hasFloat16 && valuesOf(node).some(({ dtype }) => dtype === "float16")) return "the adapter has no float16";
  // Some kernels refuse an empty value, and some crash the process. An empty weight only stands for an absent input.
  if (valuesOf(node).some(({ dims, isWeight }) => !isWeight && dims?.includes(0))) return "it has an empty value";
  const lack = lackOfKernel(node);
  return lack && `onnxruntime's GPU kernel for ${node.op} ${lack}`;
}

/** In NHWC, the engine reads input channels in threes when 3 divides their count and 4 does not, and is right only for 3. */
function isWrongChannelsLast(node: Node): boolean {
  if (!["Conv", "FusedConv"].includes(node.op) || node.attributes.int("group", 1) !== 1) return false;
  const [filters, channels] = node.inputs[1]?.dims ?? [];
  if (typeof filters !== "number" || typeof channels !== "number") return true;
  return filters % 4 === 0 && channels > 3 && channels % 3 === 0 && channels % 4 !== 0;
}

export function needsChannelsFirst(graph: Graph): boolean {
  return graph.allNodes().some(isWrongChannelsLast);
}
