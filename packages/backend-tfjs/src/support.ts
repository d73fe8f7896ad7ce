import { isInteger, type Node, type Repertoire } from "@sardonyx/core/kit";
import { typeFor } from "./engine/transfer.ts";
import { translationOf } from "./operators/index.ts";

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

export const repertoire: Repertoire = {
  backend: "tfjs",
  hasKernel: (node) => translationOf(node) !== undefined,
  holds: (dtype) => typeFor(dtype) !== undefined,
  refusalOfVariant,
};
