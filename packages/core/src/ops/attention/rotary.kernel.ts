import { fail } from "../../errors/index.ts";
import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { filled } from "../doubles.ts";
import { broadcastStrides, numberData } from "../strided.ts";
import { mergeHeads, splitHeads } from "./heads.ts";

export function rotaryEmbedding(node: KernelContext): Tensor[] {
  const x = splitHeads(node.tensor(0), node.attributes.int("num_heads", 1));
  const [batch, heads, length, size] = x.dims;
  const [cos, sin] = [1, 2].map((i) => numberData(node.tensor(i)));
  const cacheDims = node.tensor(1).dims;
  const positions = node.optionalTensor(3);
  const [batchStride, tokenStride] = broadcastStrides(positions?.dims ?? cacheDims.slice(0, 2), 2);
  const pairs = (node.attributes.int("rotary_embedding_dim") || size) / 2;
  const [pairStep, partner] = node.attributes.flag("interleaved") ? [2, 1] : [1, pairs];
  const y = x.data.slice();
  for (let row = 0; row < batch * heads * length; row++) {
    const token = Math.floor(row / (heads * length)) * batchStride + (row % length) * tokenStride;
    const position = positions === undefined ? token : Number(positions.data[token]);
    if (positions !== undefined && (position < 0 || position >= cacheDims[0])) {
      fail("IndexOutOfRange", `the position ${position} is outside a cache of ${cacheDims[0]} positions.`);
    }
    for (let pair = 0; pair < pairs; pair++) {
      const [at, angle] = [row * size + pair * pairStep, position * pairs + pair];
      y[at] = cos[angle] * x.data[at] - sin[angle] * x.data[at + partner];
      y[at + partner] = sin[angle] * x.data[at] + cos[angle] * x.data[at + partner];
    }
  }
  return [filled(node.output(0), mergeHeads({ ...x, data: y }, node.tensor(0).dims.length))];
}
