import type { Graph, GraphValue, Node } from "@sardonyx/core/kit";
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

function lackOfKernel(node: Node): string | undefined {
  const { attributes, inputs } = node;
  if (node.is("BatchNormalization") && attributes.flag("training_mode")) return "has no training mode";
  if (node.is("Resize") && attributes.flag("antialias")) return "has no antialiasing";
  if (node.is("Conv") && overlooksPads(node)) return "would overlook its pads";
  if (node.is("MaxPool") && node.outputNames[1]) return "gives no indices";
  if (
    node.is("Softmax") &&
    node.opset < 13 &&
    ![-1, (inputs[0]?.dims?.length ?? 0) - 1].includes(attributes.int("axis", 1))
  ) {
    return "cannot merge axes";
  }
  return undefined;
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
