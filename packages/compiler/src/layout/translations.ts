import { type Graph, type Node, operatorOf, qualifiedOp } from "@sardonyx/core/kit";
import { isCompound, isKept } from "./compounds.ts";
import { convolutions } from "./convolution.ts";
import { elementwise } from "./elementwise.ts";
import { indexing } from "./indexing.ts";
import type { Translation, Translations } from "./layout.ts";
import { movement } from "./movement.ts";
import { pools } from "./pools.ts";
import { products } from "./product.ts";
import { reductions } from "./reductions.ts";

const usualFamilies = [elementwise, movement, indexing, products, convolutions, pools, reductions];

/** A page fetches these only for a model that has one of their operators. */
const rareFamilies: readonly (readonly [
  ops: readonly string[],
  load: () => Promise<{ translations: Translations }>,
])[] = [
  [["If", "Loop", "Scan"], () => import("./control.ts")],
  [["RNN", "GRU", "LSTM"], () => import("./recurrent.ts")],
  [["TopK", "CumSum"], () => import("./sequential.ts")],
  [["ConvTranspose"], () => import("./transposed-convolution.ts")],
  [["Resize"], () => import("./resize.ts")],
  [["QuantizeLinear", "DequantizeLinear"], () => import("./quantization.ts")],
  [["ConvInteger", "MatMulInteger"], () => import("./integer-products.ts")],
  [["com.microsoft.MatMulNBits"], () => import("./packed-weights.ts")],
  [["ai.onnx.ml.TreeEnsemble", "ai.onnx.ml.TreeEnsembleRegressor"], () => import("./forest.ts")],
];

const translations = new Map(usualFamilies.flatMap((family) => Object.entries(family)));

export function isTranslated(node: Node): boolean {
  const op = qualifiedOp(node);
  const isKnown = translations.has(op) || rareFamilies.some(([ops]) => ops.includes(op));
  return isKnown && operatorOf(node) !== undefined && (isKept(node) || !isCompound(node));
}

export async function loadTranslations(graph: Graph): Promise<void> {
  const used = new Set(graph.allNodes().map(qualifiedOp));
  const wanted = rareFamilies.filter(([ops]) => ops.some((op) => used.has(op) && !translations.has(op)));
  for (const family of await Promise.all(wanted.map(([, load]) => load())))
    for (const [op, translation] of Object.entries(family.translations)) translations.set(op, translation);
}

/** `loadTranslations` must have seen the node. */
export function translationOf(node: Node): Translation | undefined {
  return isTranslated(node) ? translations.get(qualifiedOp(node)) : undefined;
}
