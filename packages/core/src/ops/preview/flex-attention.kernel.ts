import { quote } from "../../errors/index.ts";
import { inputValue } from "../../graph/index.ts";
import {
  formatDims,
  formatType,
  isNarrowFloat,
  isTensor,
  roundToNarrowFloat,
  sameDims,
  type Tensor,
  typeOfValue,
} from "../../tensor/index.ts";
import { type Heads, multiplyHeads, softmaxRows, splitHeads, transposeHeads } from "../attention/heads.ts";
import { attentionDims } from "../attention/rules.ts";
import type { KernelContext } from "../definition.ts";
import { mismatch } from "../dims.ts";
import { filled } from "../doubles.ts";
import { numberData } from "../strided.ts";
import { modifierDType } from "./flex-attention.ts";

/** Passes the scores through one of the node's subgraphs, if it has that one, in place. */
function modify(node: KernelContext, modifier: string, { dims, data }: Heads): void {
  if (!node.attributes.has(modifier)) return;
  const given = filled(node.allocate(modifierDType(node.attributes, node.tensor(0).dtype), dims), data);
  if (isNarrowFloat(given.dtype)) roundToNarrowFloat(given.dtype, given.data as Float32Array);
  const [result] = node.runBody(modifier, [given]);
  if (!isTensor(result) || result.dtype !== given.dtype || !sameDims(result.dims, dims)) {
    mismatch(`${quote(modifier)} gave ${formatType(typeOfValue(result))}, expected ${given.dtype}${formatDims(dims)}.`);
  }
  data.set(numberData(result));
}

export function flexAttention(node: KernelContext): Tensor[] {
  // The shape rule of a node with subgraphs is not run again on the real inputs.
  attentionDims(
    ["Q", "K", "V"].map((name, i) => inputValue(name, typeOfValue(node.tensor(i)))),
    4,
    node.attributes,
  );
  const [query, key, value] = [0, 1, 2].map((i) => splitHeads(node.tensor(i), 1));
  const allocate = (dims: readonly number[]): Tensor => node.allocate("float64", dims);
  const scale = node.attributes.float("scale", 1 / Math.sqrt(query.dims[3]));
  const scores = multiplyHeads(query, key, allocate);
  for (let i = 0; i < scores.data.length; i++) scores.data[i] *= scale;
  modify(node, "score_mod", scores);
  softmaxRows(scores);
  modify(node, "prob_mod", scores);
  const y = multiplyHeads(scores, transposeHeads(value), allocate);
  return [filled(node.allocate(node.tensor(0).dtype, y.dims), y.data)];
}
