import { isBigInteger, type Tensor } from "../../tensor/index.ts";
import type { Kernel, KernelContext } from "../definition.ts";
import { mismatch, range } from "../dims.ts";
import type { Slots } from "../strided.ts";

/** Fills the output, whose dtype may be any number's, with a function of each flat index. */
function generate(node: KernelContext, valueAt: (index: number) => number): Tensor[] {
  const output = node.output(0);
  const slots: Slots = output.data;
  const isBig = isBigInteger(output.dtype);
  for (let i = 0; i < slots.length; i++) slots[i] = isBig ? BigInt(Math.trunc(valueAt(i)) || 0) : valueAt(i);
  return [output];
}

/** A window that sums the harmonics of a cosine with these weights. */
export function cosineWindow(weights: readonly number[]): Kernel {
  return (node) => {
    const period = node.outputDims(0)[0] - (node.attributes.flag("periodic") ? 0 : 1);
    return generate(node, (i) =>
      weights.reduce((sum, weight, harmonic) => sum + weight * Math.cos((2 * Math.PI * harmonic * i) / period), 0),
    );
  };
}

const toMel = (hertz: number): number => 2595 * Math.log10(1 + hertz / 700);
const toHertz = (mel: number): number => 700 * (10 ** (mel / 2595) - 1);

export function melWeightMatrix(node: KernelContext): Tensor[] {
  const [bands, length, rate, lowest, highest] = range(5).map((i) => Number(node.tensor(i).data[0]));
  const binOf = (hertz: number): number => Math.floor(((length + 1) * hertz) / rate);
  if (!(lowest >= 0 && lowest <= highest && binOf(highest) <= length / 2)) {
    mismatch(`its band is ${lowest} to ${highest} Hz, expected one within 0 to ${rate / 2} Hz.`);
  }
  // ONNX divides the span among the edges, not the gaps between them, so the last edge stops short of `highest`.
  const step = (toMel(highest) - toMel(lowest)) / (bands + 2);
  const edges = range(bands + 2).map((i) => binOf(toHertz(toMel(lowest) + i * step)));
  return generate(node, (index) => {
    const [bin, band] = [Math.floor(index / bands), index % bands];
    const [left, peak, right] = [edges[band], edges[band + 1], edges[band + 2]];
    if (bin === peak) return 1;
    if (bin <= left || bin >= right) return 0;
    return bin < peak ? (bin - left) / (peak - left) : (right - bin) / (right - peak);
  });
}
