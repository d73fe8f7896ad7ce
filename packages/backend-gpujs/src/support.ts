import { dtypeInfo, isFloat, isInteger, type Node, type Repertoire } from "@sardonyx/core/kit";
import { translationOf } from "./operators/index.ts";

/** These would round integers, or need a division that truncates. */
const FLOATS_ONLY = "Div Pow MatMul ReduceSum ReduceMean ReduceProd".split(" ");

function refusalOfVariant(node: Node): string | undefined {
  const { attributes, inputs, outputs } = node;
  const isExact = isInteger(outputs[0].dtype);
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

export const repertoire: Repertoire = {
  backend: "gpujs",
  hasKernel: (node) => translationOf(node) !== undefined,
  holds: (dtype) => (isFloat(dtype) ? [16, 32].includes(dtypeInfo[dtype].bits) : dtype !== "string"),
  refusalOfVariant,
};
