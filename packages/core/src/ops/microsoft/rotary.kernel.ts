import { type Tensor, tensorOf } from "../../tensor/index.ts";
import { rotaryEmbedding as standardRotary } from "../attention/rotary.kernel.ts";
import type { KernelContext } from "../definition.ts";
import { range } from "../dims.ts";
import { divideDim } from "../operand-checks.ts";
import { delegate } from "./delegate.kernel.ts";
import { isOn, rotatedCount } from "./settings.ts";

export interface Rotation {
  readonly cos: Tensor;
  readonly sin: Tensor;
  /** Of `[batch, length]`, or a single offset from which the tokens count. */
  readonly positions: Tensor;
  readonly interleaved: boolean;
}

/** Rotates as many leading elements of each head as the caches have angles for. */
export function rotate(
  node: KernelContext,
  x: Tensor,
  heads: number,
  { cos, sin, positions, interleaved }: Rotation,
): Tensor {
  const size = x.dims.length === 4 ? x.dims[3] : Number(divideDim(x.dims[2], heads, "the last axis", "heads"));
  const rotated = rotatedCount(node.attributes, size, cos.dims[1]);
  const length = x.dims[x.dims.length - 2];
  const tokens =
    positions.data.length === 1 ? tensorOf("int64", [length], range(length, Number(positions.data[0]))) : positions;
  const attributes = { num_heads: heads, rotary_embedding_dim: rotated, interleaved };
  return delegate(node, standardRotary, [x, cos, sin, tokens], [x.dims], attributes)[0];
}

/** As in onnxruntime, `scale` changes nothing, since the caches have it already, and nor does `is_packed_batching`. */
export function rotaryEmbedding(node: KernelContext): Tensor[] {
  const [x, positions, cos, sin] = [0, 1, 2, 3].map((index) => node.tensor(index));
  const impliedHeads = (): number =>
    Number(divideDim(x.dims[2], 2 * cos.dims[1], "the last axis", "elements of a head"));
  const heads = x.dims.length === 4 ? x.dims[1] : node.attributes.int("num_heads", 0) || impliedHeads();
  return [
    {
      ...rotate(node, x, heads, { cos, sin, positions, interleaved: isOn(node.attributes, "interleaved") }),
      dtype: x.dtype,
    },
  ];
}
